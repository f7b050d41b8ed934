import json
import os
import subprocess
import sys

import pytest

from basics.errors import InputError
from domains.kit import load_domain
from packs import Options, SignOff, TrialSummary, build_pack, diff_packs
from packs.manifest import parse_splits, splits_text
from packs.pack import sha256
from support.packs.samples import EXTRAS, FORBIDDEN, PHONES, REFUSAL, TASKS, UPGRADE, built, entries, reworded
from task_format import Task


def test_the_same_revisions_give_the_same_bytes_in_any_order_and_process():
    pack = built().pack
    respelt = [Task.model_validate(json.loads(json.dumps(task.to_json(), sort_keys=True))) for task in TASKS[::-1]]
    assert built(respelt).pack.content == pack.content
    code = "from support.packs.samples import *; print(sha256(built().pack.content))"
    elsewhere = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    run = subprocess.run([sys.executable, "-c", code], env=elsewhere, cwd=PHONES.parents[2], capture_output=True)
    assert run.stdout.decode().strip() == sha256(pack.content), run.stderr


def test_a_pack_holds_its_domain_end_states_and_evidence(phones):
    trials = [TrialSummary(agent="some-model", graded=4, passed=3)]
    pack = build_pack("sample", entries(trials=trials), {"phones": phones}).pack
    assert pack.files["domains/phones/tools.py"] == (PHONES / "tools.py").read_bytes()
    assert pack.expected["phones", "upgrade"]["lines/L100"]["plan"] == "plus"
    assert pack.expected["phones", "refusal"] == {}
    evidence = pack.evidence["phones", "upgrade"]
    assert (evidence.report.searched.ended, evidence.sign_offs[0].stage) == ("complete", "peer review")
    assert evidence.trials == tuple(trials)
    assert "| some-model |  | 15 of 20 | 0 | 5 |" in pack.card
    assert pack.manifest.files.keys() == pack.files.keys() - {"manifest.json"}


def test_the_card_is_frank_and_shows_text_as_typed(phones):
    options = Options(licence="CC BY 4.0", description="<b>![x](y)")
    pack = build_pack("sample", entries(self_reviewed=True), {"phones": phones}, options=options).pack
    for words in ("Self-reviewed: 5 of 5", "Model-drafted: 5 of 5", "CC BY 4.0", pack.manifest.canary):
        assert words in pack.card
    assert r"\<b\>\!\[x\](y)" in pack.card
    assert "No rule grades these clauses: tone.polite." in pack.card
    assert "Self-reviewed" not in built().pack.card


def test_pseudonyms_leave_a_reviewers_name_in_no_file(phones):
    signed = [SignOff(stage="peer", reviewer="zorro"), SignOff(stage="expert", reviewer="quill", comment="Zorro erred")]
    pack = build_pack("sample", entries(sign_offs=signed), {"phones": phones}, options=Options(pseudonymous=True)).pack
    assert not any(name in pack.content.lower() for name in (b"zorro", b"quill", b"tester"))
    second = pack.evidence["phones", "upgrade"].sign_offs[1]
    assert (second.reviewer, second.comment) == ("Reviewer 2", "Reviewer 1 erred")


def test_what_is_unfit_is_left_out_with_the_reason(phones):
    offered = entries()
    metadata = UPGRADE.metadata.model_copy(update={"faulty_on_purpose": "A lesson."})
    offered[0] = offered[0].model_copy(update={"task": UPGRADE.model_copy(update={"metadata": metadata})})
    offered[3] = offered[3].model_copy(update={"report": offered[3].report.model_copy(update={"changes": {"x/y": 1}})})
    offered[2] = entries([FORBIDDEN])[0]
    result = build_pack("sample", offered, {"phones": phones})
    reasons = {out.task: out.reason for out in result.left_out}
    assert [task.id for task in result.pack.tasks] == ["transfer"]
    assert reasons["upgrade"] == "It is faulty on purpose."
    assert reasons[EXTRAS.id] == "It starts after task upgrade, which is not in the pack."
    assert reasons["no-signal"] == "Its end state is no longer the one that was checked."
    assert reasons["refusal"].startswith("Nobody has settled this finding")


RETITLED = UPGRADE.model_copy(update={"metadata": UPGRADE.metadata.model_copy(update={"title": "Plus"})})
DISCREET = Task.model_validate({**REFUSAL.to_json(), "must_not_say": [{"value": "4410"}]})


@pytest.mark.parametrize(
    ("tasks", "version", "scores", "changes"),
    [
        ([UPGRADE, REFUSAL], "1.0.0", "comparable", []),
        ([RETITLED, REFUSAL], "1.0.1", "comparable", [("upgrade", "changed", ("metadata",))]),
        ([UPGRADE, REFUSAL, EXTRAS], "1.1.0", "comparable on the shared tasks", [(EXTRAS.id, "added", ())]),
        ([reworded(UPGRADE), REFUSAL], "2.0.0", "not comparable", [("upgrade", "changed", ("prompt",))]),
        ([UPGRADE, DISCREET], "2.0.0", "not comparable", [("refusal", "changed", ("must-not-say values",))]),
        ([UPGRADE], "2.0.0", "not comparable", [("refusal", "withdrawn", ())]),
    ],
)
def test_the_version_follows_from_what_changed(tasks, version, scores, changes):
    old = built([UPGRADE, REFUSAL]).pack
    new = built(tasks, previous=old).pack
    difference = diff_packs(old, new)
    assert (new.manifest.version, difference.proposed_version, difference.scores) == (version, version, scores)
    assert [(change.task, change.change, change.parts) for change in difference.tasks] == changes
    assert new.manifest.canary == old.manifest.canary
    assert (new.content == old.content) == (not changes)


def test_a_change_to_the_domain_ends_comparability(tmp_path):
    for file in PHONES.glob("*.*"):
        (tmp_path / file.name).write_bytes(file.read_bytes().replace(b"Be polite.", b"Be curt."))
    difference = built(domain=load_domain(tmp_path), previous=built().pack).difference
    assert (difference.domains, difference.proposed_version) == ({"phones": ("phones/policy.md",)}, "2.0.0")


def test_a_version_that_understates_the_change_is_refused():
    with pytest.raises(InputError, match=r"1 task withdrawn.* Use 2\.0\.0 or higher"):
        built([UPGRADE], previous=built([UPGRADE, REFUSAL]).pack, version="1.1.0")


@pytest.mark.parametrize("text", ["train=80, test=20", "Train: 80%; test 20 %", "train = 80,test=20,"])
def test_splits_are_read_as_people_write_them(text):
    assert splits_text(parse_splits(text)) == "train=80, test=20"


@pytest.mark.parametrize("text", ["", "test=0", "a=1,a=2", "all", "../x", "test=many"])
def test_bad_splits_are_refused(text):
    with pytest.raises(InputError, match="split"):
        parse_splits(text)
