"""The kennel, wrapped from the stand-in for τ²-bench and from the real one."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from domains.kit import Call, Episode, Turn, changed_records
from domains.tau2_bridge import wrapping_of
from domains.tau2_bridge.connection import close_connections
from support.tau2_bridge.pythons import KENNEL, wrap_kennel
from task_format import Patch, read_tasks
from task_format.tau2 import from_tau2, to_tau2
from validation.checking import check_task
from validation.grading import grade
from validation.replay import replay, start_state

VERIFY = Call("verify", {"client_id": "C1", "pin": "1234"})
BOOK = Call("book_stay", {"dog": 7, "first_day": "2099-05-01"})


@pytest.fixture(scope="module", params=["stand-in", pytest.param("real", marks=pytest.mark.slow)])
def wrapped(request, tmp_path_factory):
    close_connections()
    return wrap_kennel(tmp_path_factory.mktemp("wrapped") / "kennel", real=request.param == "real")


@pytest.fixture
def kennel(wrapped):
    return wrapped.domain


@pytest.fixture
def tasks(kennel):
    return {task.id: task for task in read_tasks(kennel.folder / "tasks").tasks}


def after(domain, *calls):
    outcome = domain.apply(domain.start, calls[0])
    for call in calls[1:]:
        outcome = domain.apply(outcome.after, call)
    return outcome


def test_it_brings_the_policy_data_tools_and_tasks(wrapped, kennel, tasks):
    assert len(kennel.policy.clauses) == 2
    assert list(kennel.start.base.tables) == ["clients", "dogs", "stays", "queue", "agent_data", "customer_data"]
    assert (kennel.settings.customers, kennel.settings.tables["dogs"].owner) == ("clients", "client_id")
    kinds = [kennel.kind_of(name) for name in ("get_client", "verify", "transfer_to_human_agents", "set_food")]
    assert kinds == ["read", "write", "handoff", "setup"]
    assert sorted(tasks) == ["book", "door", "join", "queue"]
    assert wrapped.left_out == ["Task no-scenario: τ²-bench itself refuses it."]
    assert (wrapped.tried.failing, wrapped.tried.unrepeatable) == ([], ["book"])


def test_no_file_of_the_domain_names_this_machine(kennel):
    for content in kennel.files.values():
        assert not any(path.encode() in content for path in (sys.prefix, "bin/python", str(KENNEL)))


def test_every_way_of_reading_the_clock_gives_the_domains(kennel):
    assert after(kennel, Call("tell_the_time")).result == ["2031-03-04"] * 2 + ["2031-03-04 09:30"] * 5
    assert after(kennel, VERIFY, BOOK).result["booked_at"] == "2031-03-04T09:30:00"


def test_random_ids_are_the_same_whatever_else_was_called(kennel):
    first = after(kennel, VERIFY, BOOK)
    other = after(kennel, Call("move_to_front", {"id": "W2"}), VERIFY, Call("get_client", {"client_id": "C2"}), BOOK)
    assert other.result == first.result
    assert kennel.apply(first.after, BOOK).result["stay_id"] != first.result["stay_id"]


def test_what_a_toolkit_remembers_belongs_to_one_state(kennel):
    verified = after(kennel, VERIFY).after
    assert kennel.fingerprint(verified) == kennel.fingerprint(kennel.start)
    assert kennel.apply(kennel.start, BOOK).failure.message == "The client is not verified"
    assert kennel.apply(verified, BOOK).ok


def test_what_a_module_or_a_class_remembers_belongs_to_one_state(kennel):
    ticket = Call("take_ticket")
    later = kennel.apply(kennel.start, Call("skip_days", {"days": 3}), setup=True).after
    assert kennel.apply(later, ticket).result == {"tickets": [1], "days_ahead": 3}
    assert after(kennel, ticket, ticket).result == {"tickets": [1, 2], "days_ahead": 0}
    assert after(kennel, VERIFY, ticket).result == {"tickets": [1], "days_ahead": 0}


def test_a_toolkits_own_index_still_leads_into_the_database(kennel):
    after(kennel, VERIFY, BOOK)
    changed = after(kennel, Call("change_pin", {"name": "Omar Reyes", "pin": "1111"})).after
    assert changed.record("clients", "C2")["pin"] == "1111"


def test_a_refusal_keeps_what_the_tool_had_changed(kennel):
    outcome = after(kennel, VERIFY, Call("book_stay", {"dog": 7, "first_day": "2031-03-03"}))
    assert outcome.failure.message == "That day has passed"
    assert changed_records(outcome.after) == {"agent_data/takings": {"_value": 5}}


def test_an_error_that_is_returned_is_a_refusal(kennel):
    assert after(kennel, Call("verify", {"client_id": "C1", "pin": "0"})).failure.message == "That is not the PIN."


def test_effects_are_carried_to_the_customers_database(kennel):
    assert after(kennel, VERIFY, BOOK).after.record("customer_data", "messages") == {"_value": ["Stay on 2099-05-01"]}


def test_each_side_has_its_own_tool_of_a_shared_name(kennel):
    assert after(kennel, Call("check_in", {}, "customer")).result == "Sent."
    assert after(kennel, Call("check_in", {"dog": 7})).result == "Checked in."
    assert [tool.name for tool in kennel.tools_of("customer")] == ["check_in"]


def test_only_an_argument_that_always_names_a_record_gets_choices(kennel):
    assert kennel.tools["verify"].annotated_schema["properties"]["client_id"]["x-ref"] == "clients"
    assert "x-ref" not in kennel.tools["register_client"].annotated_schema["properties"]["client_id"]


def test_a_look_up_tells_which_records_it_showed(kennel):
    assert after(kennel, Call("get_client", {"client_id": "C2"})).read == {("clients", "C2")}


def test_an_argument_of_the_wrong_type_is_named(kennel):
    assert kennel.tools["book_stay"].misfit({"dog": "seven", "first_day": "2099-05-01"}).argument == "dog"


def test_the_order_of_a_list_is_graded(kennel, tasks):
    task = tasks["queue"].model_copy(update={"assertions": ()})
    moves = Episode("queue", (Turn("agent", "Done.", (task.golden[0].call,)),))
    assert grade(task, kennel, moves).state
    assert not grade(task, kennel, Episode("queue", (Turn("agent", "No."),))).state


def test_no_sound_task_is_called_invalid_or_idle(kennel, tasks):
    for task in tasks.values():
        report = check_task(task, kennel)
        assert report.verdict != "invalid", report.findings
        assert "idle-write" not in [finding.code for finding in report.findings]


def test_keys_that_tau2_drops_are_still_found(kennel, tasks):
    findings = [finding for finding in check_task(tasks["queue"], kennel).findings if finding.code == "ignored-key"]
    assert [(f.severity, *f.location.values) for f in findings] == [
        ("question", "user_scenario.personna"),
        ("note", "evaluation_criteria.db_check"),
    ]


def test_tasks_go_back_as_they_came(kennel, tasks):
    for value in json.loads((KENNEL / "tasks.json").read_text("utf-8"))[:-1]:
        assert to_tau2(tasks[value["id"]], kennel) == value


def test_a_patch_reaches_tau2_and_goes_back_in_its_shape(kennel, tasks):
    patch = Patch(patch={"queue": {"W1": {"dog": 7}}, "clients": {"C1": {"pin": "5555"}}})
    task = tasks["door"].model_copy(update={"setup": (patch,)})
    assert kennel.apply(start_state(task, kennel), Call("verify", {"client_id": "C1", "pin": "5555"})).ok
    value = to_tau2(task, kennel)
    [action] = value["initial_state"]["initialization_actions"]
    assert action["arguments"]["update_data"]["bookings"] == {"queue": [{"id": "W1", "dog": 7}, {"id": "W2", "dog": 7}]}
    assert changed_records(replay(from_tau2(value, kennel), kennel).end) == changed_records(replay(task, kennel).end)


def test_a_patch_that_tau2s_model_refuses_is_explained(kennel):
    state = kennel.start.with_records({("clients", "C9"): {"name": "Nobody"}})
    assert "clients.C9.client_id: Field required" in kennel.apply(state, VERIFY).failure.message
    assert kennel.apply(kennel.start, VERIFY).ok


def test_data_edited_in_goldsmith_is_what_the_tools_see(kennel, tmp_path):
    data = json.loads(kennel.files["db.json"])
    data["clients"]["C1"]["name"] = "Ida Stone"
    (tmp_path / "db.json").write_text(json.dumps(data))
    edited, look = replace(kennel, data_file=tmp_path / "db.json"), Call("get_client", {"client_id": "C1"})
    assert (after(edited, look).result["name"], after(kennel, look).result["name"]) == ("Ida Stone", "Ida Marsh")
    assert [wrapping_of(kennel).has_own_data(domain) for domain in (kennel, edited)] == [False, True]


def test_threads_do_not_see_each_others_calls(kennel):
    def own_pin_works(number):
        pin = f"{number:04}"
        change = Call("change_pin", {"name": "Ida Marsh", "pin": pin})
        outcome = after(kennel, change, Call("verify", {"client_id": "C1", "pin": pin}), BOOK)
        return outcome.ok and outcome.after.record("agent_data", "takings") == {"_value": 5}

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(own_pin_works, range(40)))
