"""The search on τ²-bench's tasks and data: the faults that people have reported, and the labelled set."""

import json
from functools import cache

import pytest

from domains.kit import load_domain
from support.validation.defects import labelled, score
from support.validation.depot import codes, found, standing
from task_format import Task
from task_format.tau2 import from_tau2
from validation.checking import check_task


@pytest.fixture(scope="module")
def check(shared):
    @cache
    def tasks(name):
        return {task["id"]: task for task in json.loads((shared / "tau2" / name / "tasks.json").read_text())}

    def check(domain, id, edit=lambda text: text):
        name = domain.removeprefix("tau2-")
        task = from_tau2(tasks(name)[id], domain).to_json()
        task["prompt"]["request"] = edit(task["prompt"]["request"])
        return check_task(Task.model_validate(task), load_domain(domain, shared / "tau2" / name / "db.json"))

    return check


def open_arguments(report):
    return [finding.argument for finding in report.findings if finding.code == "open-choice"]


@pytest.mark.slow
def test_the_labelled_set(shared):
    figures = score(shared / "defects", labelled(shared / "defects"))
    assert figures["caught"] >= 0.85 * figures["findable faults"] > 0
    assert figures["faulty tasks called valid"] == figures["clean tasks with an error"] == 0
    assert figures["questions a clean task"] <= 0.5
    assert figures["median confirmations"] <= 2
    assert figures["clean tasks that pass the checks"] >= figures["clean tasks"] / 5
    assert figures["of those, passing"] > figures["clean tasks with no condition"] / 2


def test_a_payment_method_that_the_prompt_leaves_out(check):
    finding = next(f for f in check("tau2-retail", "41").findings if f.argument == "payment_method_id")
    assert (finding.code, finding.evidence["rival"]["label"]) == ("open-choice", "Visa ending 9904")
    closed = check("tau2-retail", "41", lambda text: f"{text} Any refund goes to PayPal.")
    assert "payment_method_id" not in open_arguments(closed)


def test_a_refusal_beside_another_request_needs_a_fallback(check):
    assert "still want the others" in found(check("airline", "37"), "no-fallback").remedies[0].label


def test_a_way_round_a_rule_is_a_question_only_where_the_prompt_invites_it(check):
    plain = check("airline", "28")
    assert (standing(plain), found(plain, "loophole").of_domain) == ("passes", True)
    invited = check("airline", "28", lambda text: f"{text} You are happy to upgrade to business.")
    assert "loophole-invited" in codes(invited)


def test_a_change_of_mind_that_depends_on_pacing(check):
    assert "depends-on-pacing" in codes(check("retail", "5"))


@pytest.mark.parametrize("id", ["36", "100"])
def test_the_order_of_items_matters_only_with_tau2s_tools(check, id):
    assert found(check("tau2-retail", id), "list-order").of_domain
    assert "list-order" not in codes(check("retail", id))


@pytest.mark.parametrize(("id", "number"), [("6", 6), ("78", 1), ("96", 1), ("103", 4), ("111", 2)])
def test_one_step_does_not_answer_two_requests(shared, id, number):
    tasks = {task["id"]: task for task in json.loads((shared / "tau2/retail/tasks.json").read_text())}
    task, domain = from_tau2(tasks[id], "tau2-retail"), load_domain("tau2-retail", shared / "tau2/retail/db.json")
    assert "request-unanswered" not in codes(check_task(task, domain))
    short = task.model_copy(update={"golden": (*task.golden[: number - 1], *task.golden[number:])})
    assert "request-unanswered" in codes(check_task(short, domain))


def test_a_refusal_whose_clause_demands_a_transfer(shared):
    domain = load_domain("airline", shared / "tau2/airline/db.json")
    prompt = {"request": "Your user id is aarav_ahmed_6699. You want to cancel reservation NQNU5R."}
    look = {"tool": "get_reservation_details", "arguments": {"reservation_id": "NQNU5R"}}
    transfer = {"tool": "transfer_to_human_agents", "arguments": {"summary": "A trip that has begun."}}
    short, whole = (
        check_task(Task.model_validate({"id": "t", "domain": "airline", "prompt": prompt, "golden": golden}), domain)
        for golden in ([look], [look, transfer])
    )
    assert found(short, "refusal-needs-step").clause == "cancel.not-flown"
    assert standing(whole) == "passes"
