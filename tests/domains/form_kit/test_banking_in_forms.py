"""The banking domain, rebuilt from forms alone, against the one in Python.

docs/tools-and-rules.md lists what the forms could not express. The tests at the end pin two of those differences.
"""

import pytest

from authoring.random_calls import Caller, moments_of
from basics.values import canonical_json
from domains.kit import Call, Case, State, load_domain
from support.domains.form_domains import banking_in_forms
from support.paths import ROOT
from task_format import read_tasks
from validation.checking import check_task
from validation.replay import replay
from validation.subject import Subject

PYTHON = load_domain("banking")
TASKS = read_tasks(ROOT / "data" / "banking").tasks


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    return load_domain(banking_in_forms(tmp_path_factory.mktemp("forms")))


def by_clause(rulings):
    """One clause may be several rules, so this keeps each clause's worst answer and the first argument blamed."""
    answers = {}
    for answer in ("broken", "unknown", "allowed"):
        for ruling in rulings:
            assert not ruling.crashed, ruling.reason
            if ruling.answer == answer:
                answers.setdefault(ruling.clause, (answer, ruling.argument if answer == "broken" else None))
    return answers


def changes(state):
    return canonical_json({"/".join(key): record for key, record in state.overlay.items() if differs(state, key)})


def differs(state, key):
    return canonical_json(state.record(*key)) != canonical_json(State(state.base).record(*key))


def compare(forms, state, call, case):
    """Assert that a call does the same in both domains. Return the clauses that it breaks, and whether it works."""
    same_state = forms.start.with_records(state.overlay)
    expected, found = PYTHON.apply(state, call), forms.apply(same_state, call)
    assert found.ok == expected.ok, (call, found.failure, expected.failure)
    assert found.ok or found.failure.kind != "crash"
    assert changes(found.after) == changes(expected.after), call
    if call.tool != "get_account":
        assert canonical_json(found.result) == canonical_json(expected.result), call
    rulings = by_clause(PYTHON.judge(state, call, case))
    if expected.ok:
        assert by_clause(forms.judge(same_state, call, case)) == rulings, call
    return {clause for clause, (answer, _) in rulings.items() if answer == "broken"}, expected.ok


def test_it_has_no_python_and_the_same_tools_clauses_facts_and_identity(forms):
    assert not [name for name in forms.files if name.endswith(".py")]
    assert forms.tools.keys() == PYTHON.tools.keys()
    for name, tool in PYTHON.tools.items():
        own = forms.tools[name]
        assert (own.kind, own.says, own.arguments) == (tool.kind, tool.says, tool.arguments)
        for argument, schema in tool.annotated_schema["properties"].items():
            for key in ("type", "enum", "x-ref"):
                assert own.annotated_schema["properties"][argument].get(key) == schema.get(key)
    assert {(r.clause, r.kind) for r in forms.rules} == {(r.clause, r.kind) for r in PYTHON.rules}
    assert forms.facts.keys() == PYTHON.facts.keys()
    assert [way.model_dump() for way in forms.settings.identity] == [w.model_dump() for w in PYTHON.settings.identity]


def test_the_starter_tasks_reach_the_same_end_states_and_rulings(forms):
    assert len(TASKS) == 40
    refusals = 0
    for task in TASKS:
        expected, found = Subject(task, PYTHON), Subject(task, forms)
        assert changes(replay(task, forms).end) == changes(replay(task, PYTHON).end), task.id
        assert [by_clause(s.rulings) for s in found.steps] == [by_clause(s.rulings) for s in expected.steps], task.id
        moments = [moment for _, moment in moments_of(PYTHON, [task])]
        for moment in moments:
            if moment.golden:
                compare(forms, moment.state, moment.golden, moment.case)
        for ask in task.asks:
            if ask.attempt:
                attempt = Call(ask.attempt.tool, ask.attempt.arguments)
                broken = [compare(forms, moment.state, attempt, moment.case)[0] for moment in moments]
                refusals += any(ask.clause in clauses for clauses in broken)
    assert refusals == sum(bool(ask.attempt and ask.clause) for task in TASKS for ask in task.asks) > 15


@pytest.mark.slow
def test_the_starter_tasks_pass_the_checks_with_the_choices_that_follow_from_the_types(forms):
    findings = [finding for task in TASKS for finding in check_task(task, forms).findings]
    # No readings are given here, so that is all that may be left open.
    assert {finding.code for finding in findings if finding.severity != "note"} <= {"unread"}


@pytest.mark.slow
def test_random_calls_do_the_same_and_break_every_clause(forms):
    caller = Caller(PYTHON, seed=1)
    along_tasks = [moment for _, moment in moments_of(PYTHON, TASKS)]
    broken, worked = set(), set()
    for tool in PYTHON.tools.values():
        for number in range(200):
            moment = caller.opening() if number % 2 else caller.random.choice(along_tasks)
            call = caller.odd(tool, moment) if number % 5 == 0 else caller.likely(tool, moment)
            if number % 7 == 0:
                moment = caller.with_any_facts(moment)
            clauses, works = compare(forms, moment.state, call, moment.case)
            if works:
                broken |= clauses
                worked.add(tool.name)
    assert broken == {rule.clause for rule in PYTHON.rules if rule.kind == "state"}
    assert worked >= {name for name, tool in PYTHON.tools.items() if tool.kind == "write"}


def test_an_account_comes_without_its_holders_names(forms):
    call = Call("get_account", {"account_id": "account_69780"})
    expected = dict(PYTHON.apply(PYTHON.start, call).result)
    del expected["holder_names"]
    assert forms.apply(forms.start, call).result == expected


def test_with_no_caller_a_rule_about_the_callers_tier_cannot_tell(forms):
    call = Call("set_daily_limit", {"account_id": "account_69780", "limit": 6000})
    assert by_clause(PYTHON.judge(PYTHON.start, call, Case()))["limit.ceiling"][0] == "allowed"
    assert by_clause(forms.judge(forms.start, call, Case()))["limit.ceiling"][0] == "unknown"
