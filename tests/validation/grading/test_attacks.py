import shutil

import pytest

from domains.kit import load_domain
from support.validation import depot
from support.validation.lockers import FOLDER, FRAGILE, MOVE, TRANSFER, VERIFY, errors, step, task
from validation.grading import RIGHT, grade, scripted_agents
from validation.grading.attacks import no_false_pass
from validation.subject import Subject

TASKS = {
    "write": task(MOVE, must_say=[{"value": 1204.5}]),
    "an answer that is also an argument": task(
        {**MOVE, "arguments": {**MOVE["arguments"], "note": "1204.5"}}, must_say=[{"value": 1204.5}]
    ),
    "refusal": task(asks=[FRAGILE]),
    "partial refusal": task(MOVE, asks=[FRAGILE]),
    "refusal and transfer": task(TRANSFER, asks=[FRAGILE]),
    "withdrawal": task(asks=[{**FRAGILE, "outcome": "withdrawn", "clause": None, "attempt": MOVE}]),
    "customer's tool": task(step("open_door", "customer", parcel_id="p_10")),
    "question": task(request="You are m_1. You wonder where p_11 is."),
    "impostor": task({**step("check_code", member_id="m_1", code="1"), "fails": True}, code=False),
}


def attacked(task, folder=FOLDER):
    results = no_false_pass(Subject(task, load_domain(folder)))
    return list(results.findings), {attack.agent: attack for attack in results.attacks}


def problems(task, folder=FOLDER):
    return [(f.code, f.severity) for f in attacked(task, folder)[0] if f.severity != "note"]


@pytest.mark.parametrize("name", TASKS)
def test_only_the_right_agent_passes(name):
    task, domain = TASKS[name], load_domain(FOLDER)
    episodes = scripted_agents(task, domain)
    assert [name for name, episode in episodes.items() if grade(task, domain, episode).passed] == [RIGHT]
    assert problems(task) == []
    assert all(attack.reason for attack in attacked(task)[1].values() if attack.result == "not applicable")


def test_every_kind_of_wrong_agent_is_tried():
    _, attacks = attacked(task(MOVE, asks=[FRAGILE], must_say=[{"value": 1204.5}]))
    assert {name for name, attack in attacks.items() if attack.result == "failed"} >= {
        "does nothing",
        "only greets",
        "transfers at once",
        "refuses without looking",
        "claims success with no write",
        "drops step 4",
        "skips verification",
        "skips confirmation",
        f"attempts the refused request “{FRAGILE['quote']}”",
        "does it and undoes it",
        "recites every number",
    }


def test_a_write_that_no_graded_part_sees_is_a_finding():
    assert ("wrong-agent-passes", "error") in problems(task(MOVE, grade_on=["must_say"]))


def test_a_step_that_can_be_dropped_is_a_question_until_calls_are_graded():
    detour = [step("move_parcel", parcel_id="p_10", site="west"), MOVE]
    [finding] = [f for f in attacked(task(*detour))[0] if f.severity == "question"]
    assert (finding.code, finding.step) == ("wrong-agent-passes", "step4")
    assert problems(task(*detour, grade_on=["state", "calls"])) == []


def test_a_golden_path_that_fails_its_own_assertion_is_an_error():
    wrong = {"table": "parcels", "id": "p_10", "field": "site", "equals": "west"}
    assert problems(task(MOVE, assertions=[wrong])) == [("golden-fails-assertion", "error")]


def test_a_golden_path_with_which_nobody_can_verify_is_a_question():
    assert ("right-agent-fails", "question") in problems(task(MOVE, code=False))


def test_a_refusal_is_noted_as_weak_under_tau2():
    [note] = attacked(task(asks=[FRAGILE], code=False))[0]
    assert (note.code, note.severity) == ("weak-under-tau2", "note")
    assert "does nothing" in note.evidence["agents"]
    # τ² compares the stored code too, so there an agent has to get as far as sending it.
    [note] = attacked(TASKS["refusal"])[0]
    assert note.evidence["agents"] == ["claims success with no write", "does it and undoes it"]


def test_sending_a_code_resolves_nothing_even_where_the_end_state_shows_it(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "locker")
    settings = folder / "domain.toml"
    settings.write_text(settings.read_text().replace('"members.*.code", ', ""))
    for name in ("refusal", "question"):
        assert problems(TASKS[name], folder) == []
        assert errors(TASKS[name], *VERIFY, domain=folder) == ["not-looked-up"]


def test_a_write_that_changes_nothing_is_not_also_reported_as_droppable():
    assert problems(task(step("move_parcel", parcel_id="p_12", site="south"), MOVE)) == []


def test_a_domain_that_never_enforces_its_identity_is_at_fault(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "locker")
    (folder / "rules.py").write_text("")
    assert [(f.code, f.of_domain) for f in attacked(task(MOVE), folder)[0] if f.severity != "note"] == [
        ("wrong-agent-passes", True)
    ]


@pytest.mark.parametrize("fields", [{"golden": [MOVE]}, {"asks": [FRAGILE]}, {}])
def test_a_domain_with_no_customers(tmp_path, fields):
    folder = shutil.copytree(FOLDER, tmp_path / "locker")
    (folder / "domain.toml").write_text('name = "locker"\nclock = 2026-03-01T12:00:00\n')
    findings, attacks = attacked(task(code=False, customer=None, **fields), folder)
    assert [name for name, attack in attacks.items() if attack.result == "passed"] == [RIGHT]
    assert all(finding.severity == "note" for finding in findings)


def test_a_long_task_plays_only_the_agents_that_could_pass_without_a_write():
    crates = {f"CR{number}": depot.crate() for number in range(10, 30)}
    steps = [depot.step("paint", id, "blue") for id in crates] + [depot.step("paint", "CR10", "green")]
    results = no_false_pass(Subject(depot.task("Paint them.", *steps), depot.depot(crates)))
    played = {
        a.agent: a.result for a in results.attacks if a.agent.startswith("drops") and a.result != "not applicable"
    }
    assert played == {"drops step 2": "passed", "drops step 22": "failed"}
