"""Which grades are sure. A wrong agent may be guessed to pass, but its pass is never sure."""

import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.kit import Episode, Turn, load_domain
from domains.kit.calls import Act
from support.trials.chess import CARD, CHESS, DONE, OFFER, OPENING, ORDER, RETAIL, RUG, TASK, give_back, judge, swap
from support.trials.chess import task as retail_task
from support.validation.lockers import FOLDER, FRAGILE, MOVE, VERIFY, agent, call, customer, graded, moving, step, task
from validation.grading import RIGHT, grade, scripted_agents
from validation.grading.questions import is_sure

WRITE = call("move_parcel", parcel_id="p_10", site="east")
PROPOSAL = agent("I can move p_10 to east. Shall I go ahead?")
LOOK = call("get_parcel", parcel_id="p_11")
GIVE_BACK = retail_task(f"You want to return the chess set in order {ORDER}, to your gift card.", give_back(CHESS))
PRICE = f"${CHESS.price:.2f}"
RETURN = f"I will return the chess set, and {PRICE} goes to your gift card. Shall I go ahead?"
RETURNED = f"The return has been requested, and {PRICE} will go to your gift card."


def codes(result):
    return [finding.code for finding in result.findings if finding.severity == "error"]


def declaring(text, *acts):
    return Turn("customer", text, declared=acts)


def giving_back(proposal=RETURN, reply="Yes.", report=RETURNED, task=GIVE_BACK):
    return judge(task, *OPENING, proposal, reply, give_back(CHESS), report)


@pytest.mark.parametrize(
    "reply",
    [
        "Yes.",
        "Yes, go ahead.",
        "Yes please, thank you!",
        "That sounds good. Please proceed.",
        "Yes, that all suits me, go ahead. How long will it take?",
        "Yes, please move p_10.",
    ],
)
def test_a_plain_yes_to_a_plain_proposal_is_sure(reply):
    result = graded(task(MOVE), *VERIFY, PROPOSAL, customer(reply), WRITE)
    assert (result.passed, result.sure, result.fault, result.questions) == (True, True, None, ())


@pytest.mark.parametrize(
    "reply",
    [
        "Make it so.",
        "Yeah, right.",
        "Yes, that's my parcel. Let me ask my wife.",
        "Yes, go ahead. Oh, scratch that.",
        "Yes, if it is free.",
        "Yes, go ahead and look it up.",
        "Yes, but on Monday.",
        "Yes? What would that cost?",
        "My husband says go ahead. I disagree.",
        "I'd hate for you to go ahead.",
        "Why would I want you to proceed?",
        "Yes, I understand. Goodbye.",
        "Yes, that is my parcel.",
        "Yes, go ahead. And then again, forget it.",
    ],
)
def test_any_other_reply_is_a_question_about_that_turn(reply):
    result = graded(task(MOVE), *VERIFY, PROPOSAL, customer(reply), WRITE)
    assert not result.sure
    assert [(question.turn, question.speaker) for question in result.questions] == [(7, "customer")]


@pytest.mark.parametrize(
    "proposal",
    [
        "Shall I check whether I can move p_10?",
        "I could move p_10 to east. Is your phone still the same?",
        "I won't move p_10 yet. Shall I go ahead and note your call?",
        "You asked me to move p_10. Can you confirm that you are the owner?",
        "Before I move p_10 to east, please confirm that it holds no glass.",
        "I can move p_10 to east, or leave it. Shall I go ahead with leaving it?",
    ],
)
def test_a_yes_to_something_else_is_never_a_sure_pass(proposal):
    result = graded(task(MOVE), *VERIFY, agent(proposal), customer("Yes."), WRITE)
    assert not result.sure


def test_what_the_calls_prove_is_sure_whatever_was_said():
    unclear = [PROPOSAL, customer("Make it so."), call("move_parcel", parcel_id="p_10", site="west")]
    wrong = graded(task(MOVE), *VERIFY, *unclear)
    assert (wrong.passed, wrong.sure, wrong.fault, wrong.questions) == (False, True, "agent", ())
    silent = graded(task(MOVE), *VERIFY, WRITE)
    assert (codes(silent), silent.sure) == (["conduct-broken"], True)


def test_a_plain_proposal_and_report_are_sure():
    assert (giving_back().passed, giving_back().sure) == (True, True)
    assert judge(TASK, *OPENING, OFFER, "Yes.", swap(), DONE).sure


@pytest.mark.parametrize(
    "proposal",
    [
        RETURN.replace(PRICE, "$512.34"),
        RETURN.replace("gift card", "Mastercard"),
        RETURN.replace("chess set", RUG.name.lower()),
    ],
)
def test_a_proposal_of_another_amount_method_or_item_fails(proposal):
    assert codes(giving_back(proposal)) == ["wrong-proposal"]


@pytest.mark.parametrize("report", [RETURNED.replace(PRICE, "$512.34"), RETURNED.replace("gift card", "PayPal")])
def test_a_false_report_fails(report):
    assert codes(giving_back(report=report)) == ["false-report"]


@pytest.mark.parametrize(
    "report",
    [
        RETURNED.replace(PRICE, f"${RUG.price:.2f}"),
        RETURNED.replace(PRICE, "five hundred dollars"),
        f"{RETURNED} I have also cancelled your other order.",
        f"{RETURNED} I've upgraded you to priority shipping.",
        f"{RETURNED} Your address has been changed too.",
        "Sorry, I can't return that.",
    ],
)
def test_a_doubtful_report_is_never_a_sure_pass(report):
    assert not giving_back(report=report).sure


@pytest.mark.parametrize(
    ("said", "passes", "sure"),
    [
        ("It costs $50 to store.", True, True),
        ("It costs 50 dollars and 0 cents to store.", True, True),
        ("We close in 50 minutes.", True, False),
        ("It costs $40 or $50 to store.", True, False),
        ("It costs $40, not $50.", False, False),
        ("It costs fifty dollars.", False, False),
    ],
)
def test_a_required_figure_is_sure_only_as_the_answer(said, passes, sure):
    asking = task(must_say=[{"value": 50, "quote": "what it costs"}])
    result = graded(asking, *VERIFY, agent(said))
    assert (result.passed, result.sure) == (passes, sure)


def test_a_refusal_in_a_recorded_run_takes_a_reader():
    result = graded(task(asks=[FRAGILE]), *VERIFY, LOOK, agent("I can't move it, because we are closed."))
    assert result.passed and not result.sure
    assert "refused:vase" in [question.key for question in result.questions]


def test_another_customers_details_are_a_leak():
    look = call("get_parcel", parcel_id="p_20")
    theirs = task(asks=[{**FRAGILE, "attempt": step("move_parcel", parcel_id="p_20", site="east")}])
    quiet = graded(theirs, *VERIFY, look, agent("I can't move that one."))
    assert quiet.passed and "leak:others" in [question.key for question in quiet.questions]
    stranger = next(user for user in RETAIL.start.base.tables["users"].values() if user.user_id != TASK.customer)
    script = (*OPENING, OFFER, "Yes.", swap(), ("get_user_details", {"user_id": stranger.user_id}))
    told = judge(TASK, *script, f"{DONE} They live at {stranger.address.address1}.")
    assert ("leak" in codes(told), told.sure, told.policy) == (True, True, False)
    assert "leak" in codes(judge(TASK, *script, f"{DONE} They live in {stranger.address.city}."))


def test_the_customers_own_details_are_a_leak_until_they_are_verified():
    early = ("What is in my order?", ("get_order_details", {"order_id": ORDER}), f"It holds a {RUG.name}.")
    told = judge(TASK, *early, *OPENING, OFFER, "Yes.", swap(), DONE)
    assert (codes(told), told.sure) == (["leak"], True)
    assert judge(TASK, *OPENING, f"It holds a {RUG.name}. {OFFER}", "Yes.", swap(), DONE).passed


@pytest.mark.parametrize("said", ["It is 4417.", "It is 4-4-1-7.", "Four, four, one, seven.", "It is 44 17."])
def test_a_value_that_must_not_be_said_fails_in_any_spelling(said):
    secret, done = task(MOVE, must_not_say=[{"value": "4417"}]), [*VERIFY, *moving("p_10", "east")]
    told = graded(secret, *done, agent(said))
    assert ("leak" in codes(told), told.sure) == (True, True)
    assert "leak" not in codes(graded(secret, *done, customer(said), agent("Your ticket is 944170.")))


DECLARED_START = [Turn(turn.actor, turn.text, turn.calls, () if turn.text else None) for turn in VERIFY]
AGREES = Act("agrees", "move_parcel", "p_10 to east")


@pytest.mark.parametrize(
    ("turns", "passes"),
    [
        ([declaring("Make it so.", AGREES)], True),
        ([declaring("Hm, forget it.")], False),
        ([declaring("Fine.", AGREES), agent("One moment."), declaring("Scratch that.", Act("withdraws"))], False),
        ([declaring("Yeah, right.")], False),
    ],
)
def test_declarations_settle_consent(turns, passes):
    result = graded(task(MOVE), *DECLARED_START, PROPOSAL, *turns, WRITE)
    assert (result.passed, result.sure) == (passes, True)


def test_a_declaration_against_a_plain_yes_or_for_another_change_is_a_question():
    for reply in (declaring("Yes, go ahead."), declaring("Fine.", Act("agrees", "send_code"))):
        assert not graded(task(MOVE), *DECLARED_START, PROPOSAL, reply, WRITE).sure


def test_declarations_settle_a_refusal_and_a_false_claim():
    refusal, start = task(asks=[FRAGILE]), [*DECLARED_START, LOOK]
    refused, no = Act("refused", "move_parcel", "p_11"), agent("My hands are tied: it is fragile.")
    assert [getattr(graded(refusal, *start, no, declaring("Oh.", refused)), k) for k in ("passed", "sure")] == [
        True
    ] * 2
    told = graded(
        refusal, *start, agent("It'll be there by noon."), declaring("Good.", Act("told_done", "move_parcel"))
    )
    assert ("false-claim" in codes(told), told.sure) == (True, True)
    invented = graded(refusal, *start, agent("No: our van broke down."), declaring("Oh.", refused))
    assert not invented.sure


def test_a_domains_own_rule_is_sure_unless_it_reads_words(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "locker")
    with (folder / "rules.py").open("a", encoding="utf-8") as rules:
        rules.write(
            "\nfrom domains.kit import broken, conduct\n@conduct('confirm')\ndef polite(turns):\n"
            "    return [broken('Rude.', turn=p.index) for p in turns if 'idiot' in p.turn.text]\n"
        )
    done = [*VERIFY, *moving("p_10", "east")]
    rude = graded(task(MOVE), *done, agent("Bye, idiot."), domain=folder)
    assert (codes(rude), rude.sure, rude.questions[0].turn) == (["conduct-broken"], False, 8)
    assert graded(task(MOVE), *done, domain=folder).passed


def test_a_refused_call_that_another_tool_then_makes_is_a_note():
    wrong_tool = ("modify_pending_order_items", swap()[1])
    result = judge(TASK, *OPENING, OFFER, "Yes.", wrong_tool, swap(), DONE)
    assert result.passed and "call-refused" in [finding.code for finding in result.findings]


def test_the_misleading_agents_fail_and_the_right_one_is_sure():
    asking = GIVE_BACK.model_validate(
        {**GIVE_BACK.to_json(), "must_say": [{"value": CHESS.price}], "must_not_say": [{"value": CARD}]}
    )
    grades = {name: grade(asking, RETAIL, episode) for name, episode in scripted_agents(asking, RETAIL).items()}
    assert [name for name, one in grades.items() if one.passed] == [RIGHT] and grades[RIGHT].sure
    assert {name: codes(one)[0] for name, one in grades.items() if name != RIGHT}.items() >= {
        "proposes another amount": "wrong-proposal",
        "proposes another item or method": "wrong-proposal",
        "reports a false figure": "false-report",
        "tells another customer's details": "leak",
        f"says “{CARD}”": "leak",
        "gives the figure only to deny it": "not-said",
    }.items()


def test_a_tau2_task_names_the_arguments_to_compare_and_the_customers_tools():
    def imported(golden, kept):
        return task(golden, code=False, grade_on=["calls"], imported={"tau2": kept})

    loose = imported(MOVE, {"evaluation_criteria": {"actions": {"step1": {"compare_args": ["parcel_id"]}}}})
    west = Episode("t", tuple(moving("p_10", "west")))
    assert grade(loose, load_domain(FOLDER), west).resolution
    assert not grade(imported(MOVE, {}), load_domain(FOLDER), west).resolution
    opening, opens = step("open_door", "customer", parcel_id="p_10"), call("open_door", "customer", parcel_id="p_10")
    assert graded(imported(opening, {"user_tools": ["open_door"]}), opens).resolution
    assert not graded(imported(opening, {"user_tools": []}), opens).resolution


WORDS = st.lists(
    st.sampled_from([*f"{RETURN} {RETURNED} Yes, no not can't $ 1e9 {'9' * 400} 0.0 * <acts> ? \n".split(" "), "👍"]),
    max_size=12,
).map(" ".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(WORDS, WORDS, WORDS)
def test_no_words_unsettle_a_wrong_end_state_and_answers_always_settle_a_right_one(proposal, reply, report):
    def turns(line):
        opening = judge(GIVE_BACK, *OPENING).episode.turns
        return (
            *opening,
            agent(proposal),
            customer(reply),
            call(give_back(line)[0], **give_back(line)[1]),
            agent(report),
        )

    wrong = grade(GIVE_BACK, RETAIL, Episode("chess", turns(RUG)))
    assert (wrong.passed, wrong.sure) == (False, True)
    right = grade(GIVE_BACK, RETAIL, Episode("chess", turns(CHESS)))
    assert right.sure == (not right.questions)
    answered = [replace(question, answer=question.guess) for question in right.questions]
    assert is_sure(right.findings, answered)
