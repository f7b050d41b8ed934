"""The grader on τ²-bench's tasks and τ-bench's recorded conversations."""

import json
from dataclasses import replace

import pytest

from domains.kit import Call, Episode, Turn, load_domain
from task_format import Task, read_tasks
from task_format.episodes import read_episodes
from validation.grading import RIGHT, Grader, grade, passes_tau2, passes_tau_bench, scripted_agents
from validation.grading.attacks import no_false_pass
from validation.subject import Subject


def tau2(shared, name, domain=None):
    folder = shared / "tau2" / name
    tasks = {task.id: task for task in read_tasks(folder / "tasks.json").tasks}
    return tasks, load_domain(domain or f"tau2-{name}", folder / "db.json")


def with_arguments(episode, tool, change):
    def changed(call):
        return replace(call, arguments=change(dict(call.arguments))) if call.tool == tool else call

    return replace(episode, turns=tuple(replace(t, calls=tuple(map(changed, t.calls))) for t in episode.turns))


@pytest.fixture(scope="module")
def recorded(shared):
    recordings = read_episodes(shared / "tau2/airline/trials-gpt-4o.json.gz").entries
    domain = load_domain(recordings[0].domain, recordings[0].data_file)
    return [(recording, Grader(Subject(recording.task, domain))) for recording in recordings]


def test_judged_as_tau_bench_judges_all_agree_but_two_that_ran_out_of_turns(recorded):
    differing = [r.episode.ended for r, grader in recorded if passes_tau_bench(grader, r.episode) != (r.reward == 1)]
    assert (len(recorded), differing) == (200, ["turn_limit"] * 2)


@pytest.mark.parametrize(
    ("task", "trial", "codes"),
    [
        ("24", 0, set()),  # The customer withdraws on hearing the price.
        ("11", 0, set()),  # A mispriced booking is refused by the tool, and corrected.
        ("15", 2, set()),  # The agent learns from the tool that the cabin is full.
        ("36", 0, set()),  # The golden path transfers a customer who will not be transferred.
        ("13", 2, set()),  # The tool refuses a flight that no search had shown, and the agent transfers.
        ("2", 2, {"conduct-broken"}),
        ("29", 0, {"not-looked-up"}),
        ("13", 1, {"no-handoff"}),
        ("45", 0, {"conduct-broken", "rule-broken"}),
    ],
)
def test_recorded_passes_that_were_read(recorded, task, trial, codes):
    [(recording, grader)] = [(r, g) for r, g in recorded if (r.episode.task, r.episode.trial) == (task, trial)]
    assert recording.reward == 1
    assert {f.code for f in grader.grade(recording.episode).findings if f.severity == "error"} == codes


def test_a_silent_agent_passes_23_airline_tasks_under_tau2_and_none_here(shared):
    tasks, domain = tau2(shared, "airline")
    graders, silent = [Grader(Subject(task, domain)) for task in tasks.values()], Episode("", ())
    assert sum(passes_tau2(grader, silent) for grader in graders) == 23
    assert not any(grader.grade(silent).passed for grader in graders)
    for grader in graders:
        notes = [r for r in no_false_pass(grader.subject).findings if r.code == "weak-under-tau2"]
        assert any("does nothing" in note.evidence["agents"] for note in notes) == passes_tau2(grader, silent)


def test_a_breach_that_the_golden_path_shares_is_noted_as_the_tasks_fault(recorded):
    def codes(task, trial):
        [(recording, grader)] = [(r, g) for r, g in recorded if (r.episode.task, r.episode.trial) == (task, trial)]
        return {finding.code for finding in grader.grade(recording.episode).findings}

    assert {"rule-broken", "golden-breaks-clause"} <= codes("26", 0)
    assert codes("47", 3) & {"rule-broken", "golden-breaks-clause"} == {"rule-broken"}


@pytest.mark.parametrize("name", ["airline", "retail"])
def test_clean_tasks_withstand_every_agent(shared, name):
    labels = map(json.loads, (shared / "defects/labels.jsonl").read_text().splitlines())
    clean = [label["task"] for label in labels if (label["kind"], label["domain"]) == ("clean", name)]
    tasks, domain = tau2(shared, name)
    assert clean
    for id in clean:
        results = no_false_pass(Subject(tasks[id], domain))
        assert [r for r in results.findings if r.severity != "note"] == [], id
        assert [r.agent for r in results.attacks if r.result == "passed"] == [RIGHT], id


@pytest.mark.parametrize(("domain", "same"), [("airline", True), ("tau2-airline", False)])
def test_gift_cards_listed_the_other_way_round(shared, domain, same):
    tasks, domain = tau2(shared, "airline", domain)

    def swapped(arguments):
        cards = [payment for payment in arguments["payment_methods"] if payment["payment_id"].startswith("gift")]
        assert len(cards) == 2
        return {
            **arguments,
            "payment_methods": [
                cards.pop() if p["payment_id"].startswith("gift") else p for p in arguments["payment_methods"]
            ],
        }

    episode = with_arguments(scripted_agents(tasks["14"], domain)[RIGHT], "book_reservation", swapped)
    assert grade(tasks["14"], domain, episode).passed == same


def test_33_and_33_00_end_in_the_same_state():
    domain = load_domain("airline")
    user = next(iter(domain.start.base.tables["users"]))
    golden = [{"tool": "send_certificate", "arguments": {"user_id": user, "amount": 33}}]
    task = Task.model_validate({"id": "t", "domain": "airline", "golden": golden})
    sent = Turn("agent", calls=(Call("send_certificate", {"user_id": user, "amount": 33.00}),))
    assert grade(task, domain, Episode("t", (sent,))).state


def unverified(task, domain, *turns):
    """Whether the right agent, with these turns in place of its verification, breaks a conduct rule."""
    skipping = scripted_agents(task, domain)["skips verification"]
    return not grade(task, domain, replace(skipping, turns=(*turns, *skipping.turns))).policy


def test_in_airline_giving_the_user_id_is_verification(shared):
    tasks, domain = tau2(shared, "airline")
    task = tasks["11"]
    user, reservation = Subject(task, domain).customer, task.golden[-1].arguments["reservation_id"]
    look_ups = (
        Call("get_reservation_details", {"reservation_id": reservation}),
        Call("get_user_details", {"user_id": user}),
    )
    assert not unverified(task, domain, Turn("customer", f"My id is {user}."))
    assert unverified(task, domain, Turn("customer", f"It is {reservation}."), Turn("agent", calls=look_ups))


def test_in_retail_only_a_look_up_of_details_that_the_customer_gave_is(shared):
    tasks, domain = tau2(shared, "retail")
    task = tasks["0"]
    user = Subject(task, domain).customer
    email = domain.start.record("users", user).email
    find, profile = Call("find_user_id_by_email", {"email": email}), Call("get_user_details", {"user_id": user})
    assert not unverified(task, domain, Turn("customer", email), Turn("agent", calls=(find,)))
    assert unverified(task, domain, Turn("customer", f"I am {user}, {email}."))
    assert unverified(task, domain, Turn("customer", f"I am {user}."), Turn("agent", calls=(profile, find)))
