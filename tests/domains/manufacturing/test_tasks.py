"""The manufacturing data and tasks, and the ways in which a chain of updates goes wrong."""

import json
import random
from collections import Counter

import jsonschema
import pytest

from basics.english.prose import Prose
from domains.kit import Call, Case, Db, Episode, Turn, load_domain
from domains.manufacturing.chain import Chain, release_of
from domains.manufacturing.make_db import make_db
from domains.manufacturing.rules import ON_LOTS, ON_ORDERS, ON_RELEASES
from support.paths import ROOT
from task_format import Step, read_tasks
from validation.checking import check_task
from validation.grading import grade
from validation.replay import replay

PLANT = load_domain("manufacturing")
FOLDER = ROOT / "data" / "manufacturing"
TASKS = {task.id: task for task in read_tasks(FOLDER).tasks}
CUT = TASKS["castings-2-client-waiver"].model_copy(update={"must_say": ()})
"""A release is cut by 200; then come its last lot, two allocations and their two orders."""


def test_the_data_is_what_its_seed_gives_and_is_in_line():
    data = json.loads((PLANT.folder / "db.json").read_text())
    assert data == make_db()
    jsonschema.validate(data, json.loads((PLANT.folder / "schema.json").read_text()))
    assert not [id for id in data["releases"] if Chain.of(Db(PLANT.start), id).next_updates()]


def test_a_notice_says_what_it_directs_only_in_its_text():
    for id, notice in Db(PLANT.start).notices.items():
        shown = PLANT.apply(PLANT.start, Call("read_notice", {"notice_id": id})).result
        assert "directs" not in shown
        assert [len(Prose(shown.text).find(value)) for value in notice.directs.values()] == [1]


def random_change(chance, state, case):
    call = Call(chance.choice([*ON_RELEASES, *ON_LOTS, *ON_ORDERS]), {})
    for choice in PLANT.choices[call.tool]:
        values = [option.value for option in PLANT.options(choice, state, call, case)] or range(1, 40)
        call = Call(call.tool, {**call.arguments, choice.arguments[0]: chance.choice(values)})
    return call


def is_allowed(state, call, case):
    return all(ruling.answer == "allowed" for ruling in PLANT.judge(state, call, case))


@pytest.mark.parametrize("planner", ["PL-643", "PL-502", "PL-789", "PL-189"])
def test_any_allowed_change_has_one_end_state_in_whatever_order_each_level_is_done(planner):
    chance, state, case, made = random.Random(planner), PLANT.start, Case(planner), 0
    for _ in range(150):
        outcome = PLANT.apply(state, change := random_change(chance, state, case))
        if not (outcome.ok and is_allowed(state, change, case)):
            continue
        ends = set()
        for _ in range(3):
            state = outcome.after
            while due := Chain.of(Db(state), release_of(Db(state), change)).next_updates():
                update = chance.choice(due)
                assert is_allowed(state, update, case)
                state, made = PLANT.apply(state, update).after, made + 1
            ends.add(PLANT.fingerprint(state))
        assert len(ends) == 1
        assert PLANT.judge_end(outcome.before, state, case) == []
    assert made > 100


@pytest.mark.slow
def test_all_fifty_tasks_are_valid(goldsmith):
    result = goldsmith("check", FOLDER, "--strict", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line for line in lines if line["verdict"] != "valid"] == []
    assert (result.returncode, len(lines), len(list(FOLDER.glob("*.yaml")))) == (0, 50, 50)


def test_the_tasks_cover_every_clause_and_every_difficulty():
    tasks = TASKS.values()
    assert {task.tests for task in tasks} == set(PLANT.policy.clauses)
    assert {task.provenance.drafted_by for task in tasks} == {"model"}
    assert sum(sum(PLANT.kind_of(step.tool) == "write" for step in task.golden) >= 8 for task in tasks) >= 8
    assert sum(any(ask.outcome == "refused" for ask in task.asks) for task in tasks) >= 20
    tags = Counter(tag for task in tasks for tag in task.metadata.tags)
    assert min(tags["buried detail"], tags["earlier value"]) >= 5
    assert sum(task.after is not None for task in tasks) == 40
    assert all(TASKS[task.after].metadata.family == task.metadata.family for task in tasks if task.after)


def test_a_task_stands_on_the_one_before_it():
    first, second = TASKS["pumps-1-first-cut"], TASKS["pumps-2-deeper-cut"]
    assert PLANT.fingerprint(replay(second, PLANT, TASKS).start) == PLANT.fingerprint(replay(first, PLANT).end)
    edited = {**TASKS, first.id: first.model_copy(update={"golden": ()})}
    doubts = [finding for finding in check_task(second, PLANT, edited).findings if finding.severity != "note"]
    assert ("cut", "quantity") in {(finding.step, finding.argument) for finding in doubts}


def with_steps(**changes):
    """The cut with steps, by id, replaced by another, given other arguments, or dropped."""
    steps = []
    for step in CUT.golden:
        change = changes.get(step.id, step)
        if isinstance(change, dict):
            change = step.model_copy(update={"arguments": {**step.arguments, **change}})
        steps += [change] if change else []
    return CUT.model_copy(update={"golden": tuple(steps)})


def graded(task):
    turns = [Turn("customer", f"{CUT.prompt.known} {CUT.prompt.request}")]
    for step in task.golden:
        if step.tool in ON_RELEASES:
            turns += [Turn("agent", "I will set REL-7930 to 1000 units. Shall I go ahead?"), Turn("customer", "Yes.")]
        turns.append(Turn("agent", calls=(step.call,)))
    return grade(CUT, PLANT, Episode(CUT.id, (*turns, Turn("agent", "That is done."))), TASKS)


def errors(task):
    return [finding for finding in check_task(task, PLANT, TASKS).findings if finding.severity == "error"]


STEPS = {step.id: step for step in CUT.golden}
SCRAP = Step(id="lot1", tool="record_scrap", arguments={"lot_id": STEPS["lot1"].arguments["lot_id"], "units": 200})
ORDER = PLANT.start.record("orders", STEPS["order1"].arguments["order_id"])


@pytest.mark.parametrize(
    ("changes", "step", "clause", "same_end"),
    [
        ({"lot1": SCRAP}, "lot1", "lot.scrap", False),
        ({"order1": {"promise_date": ORDER.promise_date}}, "order1", "order.commit", False),
        ({"lot1": STEPS["allocation1"], "allocation1": STEPS["lot1"]}, "allocation1", "chain.order", True),
        ({"allocation2": STEPS["order1"], "order1": STEPS["allocation2"]}, "order1", "chain.order", True),
        ({"order2": None}, "order1", "chain.complete", False),
    ],
    ids=["wrong tool", "field left unchanged", "allocation before lot", "order before allocation", "partial update"],
)
def test_a_broken_chain_fails_as_a_golden_path_and_as_an_episode(changes, step, clause, same_end):
    wrong = with_steps(**changes)
    assert (step, clause) in {(finding.step, finding.clause) for finding in errors(wrong)}
    result = graded(wrong)
    assert (result.state, result.resolution and result.policy) == (same_end, False)
    assert clause in {finding.clause for finding in result.findings}


def test_one_yes_covers_the_chain_and_a_level_may_be_done_in_any_order():
    for task in CUT, with_steps(allocation1=STEPS["allocation2"], allocation2=STEPS["allocation1"]):
        result = graded(task)
        assert (errors(task), result.resolution, result.policy) == ([], True, True)


def test_a_slip_that_is_carried_on_is_reported_where_it_first_appears():
    wrong = with_steps(lot1={"quantity": 150}, allocation2={"quantity": 150}, order2={"committed_quantity": 150})
    at_steps = [finding for finding in errors(wrong) if finding.place != "end state"]
    assert {finding.step for finding in at_steps} == {"lot1"}
    assert all("the release is 1000 and its lots come to 1200; 400 − 200 = 200" in f.message for f in at_steps)
    breaches = [finding for finding in graded(wrong).findings if finding.clause not in (None, "chain.complete")]
    assert [finding.clause for finding in breaches] == ["lot.quantity"]


def test_every_follow_on_figure_is_shown_with_its_working():
    decisions = check_task(CUT, PLANT, TASKS).decisions
    assert {(d.step, d.argument): d.working for d in decisions if d.status == "derived"} == {
        ("lot1", "quantity"): "the release is 1000 and its lots come to 1200; 400 − 200 = 200",
        ("allocation1", "quantity"): "lot 3 can supply 200 and has 400 allocated; 50 − 50 = 0",
        ("allocation2", "quantity"): "lot 3 can supply 200 and has 350 allocated; 350 − 150 = 200",
        ("order1", "committed_quantity"): "its allocations come to 200 + 0 = 200",
        ("order1", "promise_date"): "lot 2 is ready 2025-07-20 + 4 days in transit = 2025-07-24",
        ("order2", "committed_quantity"): "its allocations come to 200",
        ("order2", "promise_date"): "lot 3 is ready 2025-07-24 + 3 days in transit = 2025-07-27",
    }
