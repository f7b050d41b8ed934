"""Readings and witnesses in packs."""

from domains.kit import load_domain
from packs import Entry, Options, build_pack, verify_pack
from packs.manifest import CARD
from support.packs.samples import NO_SIGNAL, PHONES, REFUSAL, TRANSFER, UPGRADE
from support.trials.readers import answer_of
from validation.checking import check_task
from validation.readings import Reading, person_reading, stamped

DOMAIN = load_domain(PHONES)
BY_MODEL = Reading.model_validate({"task": UPGRADE.id, "reader": "model:small", **answer_of(UPGRADE, DOMAIN)})


def entry(task, *readings):
    return Entry(task=task, report=check_task(task, DOMAIN, readings=readings), readings=readings)


def test_a_pack_says_which_witness_each_task_has_and_verifies_with_it():
    entries = [
        entry(UPGRADE, stamped(BY_MODEL, UPGRADE, DOMAIN)),
        entry(NO_SIGNAL, person_reading(NO_SIGNAL, DOMAIN, name="tester")),
        entry(TRANSFER, person_reading(TRANSFER, DOMAIN, name="tester", blind=False)),
        entry(REFUSAL),
    ]
    pack = build_pack("sample", entries, {"phones": DOMAIN}, options=Options(pseudonymous=True)).pack
    witnesses = {id: evidence.report.witness for (_, id), evidence in pack.evidence.items()}
    assert witnesses == {"upgrade": "model", "no-signal": "person", "transfer": "person", "refusal": None}
    assert pack.evidence["phones", "upgrade"].readings == entries[0].readings
    card = pack.files[CARD].decode()
    for kind in ("model's blind reading (small)", "person's blind reading", "not blind", "None: the checks alone"):
        assert f"{kind} | 1 |" in card
    assert not any(b"tester" in content for content in pack.files.values())
    assert verify_pack(pack, [DOMAIN], recheck=True).result == "verified"


def test_a_models_witness_with_no_reading_behind_it_fails():
    claimed = entry(UPGRADE, BY_MODEL).model_copy(update={"readings": ()})
    verification = verify_pack(build_pack("sample", [claimed], {"phones": DOMAIN}).pack, [DOMAIN])
    assert verification.result == "failed" and "no model's reading" in verification.problems[0]
