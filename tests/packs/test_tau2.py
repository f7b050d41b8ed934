"""The files of the export for τ²-bench, and its warnings. `test_in_tau2.py` runs it in τ²-bench itself."""

import json

import pytest

from basics.errors import InputError
from domains.kit import load_domain
from packs.exporting import export_pack
from support.packs.samples import TRANSFER, UPGRADE, built, call, shop_tasks, small_shop, task
from support.tau2_bridge.pythons import wrap_kennel
from task_format import Task, read_tasks
from task_format.tau2 import from_tau2, to_tau2
from validation.replay import replay


def warnings_of(export, id):
    return " ".join(warning.message for warning in export.warnings if warning.task == id)


def test_the_layout_replays_to_the_packs_end_states(mixed_pack, phones, tmp_path):
    export = export_pack(mixed_pack, "tau2", [phones])
    export.write(tmp_path)
    for folder, name, code in (("retail", "tau2-retail", "tau2-retail"), ("phones", "phones", phones.folder)):
        domain = load_domain(code, tmp_path / folder / "db.json")
        loaded = read_tasks(tmp_path / folder / "tasks.json", name)
        assert not loaded.errors and {one.id for one in loaded.tasks} == mixed_pack.siblings(name).keys()
        for one in loaded.tasks:
            assert replay(one, domain).changes == mixed_pack.expected[name, one.id]
        splits = json.loads((tmp_path / folder / "split_tasks.json").read_text())
        assert sorted(splits.pop("base")) == sorted(id for ids in splits.values() for id in ids)
    assert not any("fails." in warning.message for warning in export.warnings if warning.task != "any-extra")
    assert "An agent that skips confirmation passes." in warnings_of(export, "cancel-pending")
    assert "An agent that does nothing passes." in warnings_of(export, "cancel-delivered")
    assert "does nothing" not in warnings_of(export, "cancel-pending")
    assert "An assertion with a condition" in warnings_of(export, "any-extra")
    assert "assertion" not in warnings_of(export, "no-signal")
    assert "skips the handoff" not in warnings_of(export, "transfer")
    assert "does nothing" not in warnings_of(export, "no-signal") + warnings_of(export, "any-extra")


def test_a_task_that_needs_the_model_judge_is_warned_of(phones):
    value = to_tau2(UPGRADE)
    value["evaluation_criteria"] |= {"nl_assertions": ["The agent is polite."], "reward_basis": ["DB", "NL_ASSERTION"]}
    export = export_pack(built([from_tau2(value, "phones"), TRANSFER]).pack, "tau2", [phones])
    assert "model judge" in warnings_of(export, "upgrade") and "judge" not in warnings_of(export, "transfer")


def test_a_start_that_deletes_a_record_is_left_out_of_the_plain_files(phones):
    odd = task("odd", "Add roaming.", [call("add_extras", line_id="L100", extras=["roaming"])])
    odd = Task.model_validate(
        {**odd.to_json(), "setup": [{"patch": {"lines": {"L200": None}, "users": {"ben": None}}}]}
    )
    export = export_pack(built([UPGRADE, odd]).pack, "tau2", [phones])
    assert "Left out of the plain files only" in warnings_of(export, "odd")
    assert [one["id"] for one in json.loads(export.files["phones/tasks.json"])] == ["upgrade"]


@pytest.mark.slow
def test_a_wrapped_domain_that_reads_the_clock_is_warned_of(tmp_path, own_helpers):
    wrapped = wrap_kennel(tmp_path / "kennel")
    pack = built(wrapped.tasks, wrapped.domain).pack
    export = export_pack(pack, "tau2", [wrapped.domain])
    with pytest.raises(InputError, match="run only inside τ²-bench"):
        export_pack(pack, "tolokaforge", [wrapped.domain])
    assert "reads the clock" in warnings_of(export, "book")
    assert ("kennel", "queue") in pack.splits and "clock" not in warnings_of(export, "queue")


def test_our_retail_is_tried_under_the_tools_of_tau2(tmp_path):
    shop = small_shop(tmp_path)
    export = export_pack(built(shop_tasks(shop), shop).pack, "tau2")
    assert "retail/tasks.json" in export.files
    assert not any("golden" in warning.message or "can't start" in warning.message for warning in export.warnings)


def test_tasks_that_came_from_tau2_go_back_as_they_were(shared):
    folder = shared / "tau2" / "retail"
    domain, tasks = load_domain("tau2-retail", folder / "db.json"), read_tasks(folder / "tasks.json").tasks[:4]
    export = export_pack(built(tasks, domain).pack, "tau2")
    originals = {one["id"]: one for one in json.loads((folder / "tasks.json").read_text())}
    written = json.loads(export.files["retail/tasks.json"])
    assert written and all(one == originals[one["id"]] for one in written)
    assert json.loads(export.files["retail/db.json"]) == json.loads((folder / "db.json").read_text())


def test_airline_14_is_warned_of_for_the_order_of_its_gift_cards(shared):
    folder = shared / "tau2" / "airline"
    [one] = [one for one in read_tasks(folder / "tasks.json", "airline").tasks if one.id == "14"]
    said = warnings_of(export_pack(built([one], load_domain("airline", folder / "db.json")).pack, "tau2"), "14")
    assert "Under the stricter comparison: Listing the same payment_methods of book_reservation in another" in said
