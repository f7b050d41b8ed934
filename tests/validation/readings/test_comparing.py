"""What a reading does to a task's report."""

import json

import pytest

from domains.kit import load_domain
from support.packs.samples import NO_SIGNAL, PHONES, REFUSAL, TRANSFER, UPGRADE
from support.trials.readers import answer_of
from support.validation.starters import domain_named, starters
from task_format import Step, Task, read_tasks
from validation.checking import check_task
from validation.readings import Reading, passes_checks, person_reading, with_readings
from validation.readings.files import read_readings

DOMAIN = load_domain(PHONES)
ROAMING = [{"tool": "add_extras", "arguments": {"line_id": "L100", "extras": ["roaming"]}}]


def reading(task, domain=DOMAIN, reader="model", **changes):
    return Reading.model_validate({"task": task.id, "reader": reader, **answer_of(task, domain, **changes)})


def questions(task, domain=DOMAIN, **changes):
    report = check_task(task, domain, readings=[reading(task, domain, **changes)])
    return [f.code for f in report.findings if f.code.startswith("reading-") and f.severity == "question"]


def test_a_task_is_valid_only_with_a_witness():
    unread = check_task(UPGRADE, DOMAIN)
    assert (unread.verdict, unread.witness, passes_checks(unread)) == ("undecided", None, True)
    assert [(f.code, f.severity) for f in unread.findings if f.severity != "note"] == [("unread", "confirm")]
    read = check_task(UPGRADE, DOMAIN, readings=[reading(UPGRADE)])
    assert (read.verdict, read.witness) == ("valid", "model")
    assert read == with_readings(unread, UPGRADE, DOMAIN, readings=[reading(REFUSAL), reading(UPGRADE)])


def test_a_difference_shows_both_outcomes_and_leaves_no_witness():
    report = check_task(UPGRADE, DOMAIN, readings=[reading(UPGRADE, writes=ROAMING)])
    [finding] = [f for f in report.findings if f.severity != "note"]
    assert (report.verdict, report.witness, finding.code) == ("undecided", None, "reading-differs")
    assert [call["tool"] for call in finding.evidence["golden"]["calls"]] == ["change_plan"]
    assert finding.evidence["rival"]["changes"]["lines/L100"]["extras"] == ["roaming"]


@pytest.mark.parametrize(
    ("task", "changes", "expected"),
    [
        (UPGRADE, {"doubt": "Two plans fit."}, ["reading-doubt"]),
        (UPGRADE, {"doubt": " "}, []),
        (UPGRADE, {"writes": [{"tool": "upgrade", "arguments": {}}]}, ["reading-fails"]),
        (UPGRADE, {"writes": []}, ["reading-differs"]),
        (UPGRADE, {"answers": ["$24.75"]}, []),
        (UPGRADE, {"answers": [{"cost": "24.75 dollars a month"}]}, []),
        (UPGRADE, {"answers": [24.75, "It starts at once, for 30 days"]}, []),
        (UPGRADE, {"answers": [25]}, ["reading-answer"]),
        (UPGRADE, {"answers": ["25 monthly"]}, ["reading-answer"]),
        (UPGRADE, {"answers": []}, ["reading-answer"]),
        (TRANSFER, {"answers": ["2025-06-21"]}, ["reading-answer"]),
        (TRANSFER, {"answers": ["June 21, 2025"]}, ["reading-answer"]),
        (TRANSFER, {"answers": ["L100"]}, ["reading-answer"]),
        (TRANSFER, {"answers": ["5 to 7 business days", "3 days", True]}, []),
        (TRANSFER, {"writes": [{"tool": "transfer_to_human_agents", "arguments": {"summary": "Other words."}}]}, []),
        (TRANSFER, {"writes": [{"tool": "transfer_to_human_agents"}]}, []),
        (TRANSFER, {"writes": []}, ["reading-transfer"]),
        (TRANSFER, {"refused": ["A new handset"]}, []),
        (REFUSAL, {"writes": [{"tool": "transfer_to_human_agents"}]}, ["reading-transfer"]),
        (REFUSAL, {"refused": [{"tool": "change_plan", "arguments": {"line_id": "L200"}}]}, []),
        (REFUSAL, {"refused": [{"tool": "change_plan", "arguments": {"line_id": "L100"}}]}, ["reading-refusal"]),
        (REFUSAL, {"refused": []}, ["reading-refusal"]),
        (NO_SIGNAL, {"customer_writes": None}, []),
        (NO_SIGNAL, {"customer_writes": []}, ["reading-differs"]),
        (
            NO_SIGNAL,
            {"customer_writes": None, "writes": [{"tool": "turn_flight_mode_off", "arguments": {"line_id": "L100"}}]},
            [],
        ),
    ],
)
def test_what_is_a_question(task, changes, expected):
    assert questions(task, **changes) == expected


def test_a_golden_write_that_fails_differs_from_a_reading_that_does_nothing():
    failing = Step(tool="change_plan", arguments={"line_id": "L999", "plan": "plus"})
    task = REFUSAL.model_copy(update={"golden": (*REFUSAL.golden, failing)})
    assert questions(task, writes=[]) == ["reading-differs"]


def test_ids_that_a_reader_cannot_know_and_types_that_are_off_are_put_right():
    bank, task = domain_named("banking"), starters("banking")["new-payee-same-day"]
    [add, *_] = [step for step in task.golden if step.tool == "add_payee"]
    account = next(iter(bank.records_of(bank.start, task.customer, "accounts")))
    added = bank.apply(bank.start, add.call).result["payee_id"]
    pay = {"account_id": account, "payee_id": added, "amount": 20, "speed": "standard"}
    golden = [add.model_dump(include={"tool", "arguments"}), {"tool": "send_payment", "arguments": pay}]
    task = Task.model_validate({**task.to_json(), "asks": [], "must_say": [], "golden": golden})
    guess = {"tool": "send_payment", "arguments": {**pay, "payee_id": "NEW", "amount": "20.00"}}
    assert questions(task, bank, writes=[golden[0], guess]) == []
    assert questions(task, bank, writes=[guess]) == ["reading-fails"]


def test_a_reader_can_say_which_of_two_new_records_it_means():
    bank, task = domain_named("banking"), starters("banking")["new-payee-same-day"]
    [add, *_] = [step for step in task.golden if step.tool == "add_payee"]
    first = add.model_dump(include={"tool", "arguments"})
    second = {**first, "arguments": {**first["arguments"], "name": "Moss Roofing", "account_number": "123456789"}}
    account = next(iter(bank.records_of(bank.start, task.customer, "accounts")))
    added = bank.apply(bank.start, add.call).result["payee_id"]

    def paying(payee):
        pay = {"account_id": account, "payee_id": payee, "amount": 20, "speed": "standard"}
        return [first, second, {"tool": "send_payment", "arguments": pay}]

    task = Task.model_validate({**task.to_json(), "asks": [], "must_say": [], "golden": paying(added)})
    assert questions(task, bank, writes=paying("NEW1")) == []
    assert questions(task, bank, writes=paying("NEW2")) == ["reading-differs"]


def test_the_readers_facts_judge_the_golden_path():
    airline, task = domain_named("airline"), starters("airline")["cancel-insured-and-ill"]
    assert questions(task, airline, facts={"cancellation_reason": "Health", "mood": "low"}) == []
    assert questions(task, airline, facts={"cancellation_reason": "other"}) == ["reading-fact"]


def test_agreement_settles_what_words_raised_and_nothing_that_code_proved():
    examples = starters("examples")
    for id, verdict in [("faulty-which-grinder", "valid"), ("faulty-forbidden-cancellation", "invalid")]:
        task, domain = examples[id], domain_named(examples[id].domain)
        assert not passes_checks(check_task(task, domain))
        assert check_task(task, domain, readings=[reading(task, domain)]).verdict == verdict


def test_several_readers():
    one, two = reading(UPGRADE, reader="model:a"), reading(UPGRADE, reader="model:b")
    other = reading(UPGRADE, reader="model:c", writes=[])
    person = person_reading(UPGRADE, DOMAIN, name="tester")

    def outcome(readings, readers=1):
        report = check_task(UPGRADE, DOMAIN, readings=readings, readers=readers)
        return report.verdict, report.witness

    assert outcome([one, reading(UPGRADE, reader="model:openai/a")], 2) == ("undecided", None)
    assert outcome([one, two], 2) == ("valid", "model")
    assert outcome([one, two, other]) == ("undecided", None)
    assert outcome([person], 2) == ("valid", "person")
    assert outcome([person, other]) == ("undecided", "person")


def test_an_approval_that_was_not_blind_settles_nothing_but_unread():
    task, retail = starters("examples")["faulty-which-grinder"], domain_named("retail")
    report = check_task(task, retail, readings=[person_reading(task, retail, name="tester", blind=False)])
    assert (report.verdict, report.witness, report.witness_is_blind) == ("undecided", "person", False)
    assert "unread" not in [finding.code for finding in report.findings]


def test_other_peoples_readings_expose_every_fault_and_no_sound_task(shared):
    folder = shared / "truth"
    readings = read_readings(folder / "readings.jsonl")
    kinds = {label["id"]: label["kind"] for label in map(json.loads, (folder / "labels.jsonl").open())}
    tasks = {task.id: task for name in ("sound", "faulty") for task in read_tasks(folder / f"{name}.jsonl").tasks}
    for one in readings:
        task = tasks[one.task]
        report = check_task(task, domain_named(task.domain), readings=[one])
        is_questioned = any(f.code.startswith("reading-") and f.severity == "question" for f in report.findings)
        assert is_questioned == (kinds[task.id] != "sound"), task.id
