"""Word matching may ask, but gives no error, and none of its fixes makes a task valid."""

from random import Random

import pytest

from authoring.edits import apply_remedy, edited
from authoring.templates import read_expanded
from domains.kit import load_domain
from support.authoring.examples import CHESS, FIND, LOOK, ORDER, RETAIL, SWAP, task
from support.paths import ROOT
from support.validation.check_cases import call, findings, library
from support.validation.depot import DEPOT, checked, codes, found, step
from task_format import Ask, Prompt
from validation.checking import check_task
from validation.readings import person_reading
from validation.subject import Subject


def unmarked(starter):
    """The task without anything that quotes its prompt or states a fact."""
    golden = tuple(edited(each, pins={}, ask=None) for each in starter.golden)
    must_say = tuple(edited(each, quote="") for each in starter.must_say)
    return edited(starter, golden=golden, must_say=must_say, must_not_say=(), asks=(), facts=())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["retail", "airline", "banking", "manufacturing"])
def test_no_prompt_gives_a_sound_golden_path_an_error(name):
    starters = [unmarked(starter) for starter in read_expanded(ROOT / "data" / name).tasks]
    siblings, random = {starter.id: starter for starter in starters}, Random(0)
    for starter in random.sample(starters, 15):
        swapped = edited(starter, prompt=random.choice(starters).prompt)
        report = check_task(swapped, load_domain(name), siblings)
        errors = [f.code for f in report.findings if f.severity == "error" and f.code != "wrong-agent-passes"]
        assert errors == [], starter.id


def test_an_id_that_the_prompt_contradicts_is_a_question():
    finding = found(checked(DEPOT, "You want to scrap crate CR20.", step("scrap", "CR10")), "prompt-points-elsewhere")
    assert (finding.severity, finding.from_words) == ("question", True)


def test_a_readers_fact_takes_the_place_of_a_guess_but_not_of_a_stated_one():
    renewing = task(call("renew", loan_id="L7001"), prompt={"request": "You have the flu."}, customer="M100")
    assert Subject(renewing, library()).case.facts == {"reason": "ill"}
    assert Subject(renewing, library(), facts={"reason": "busy", "mood": "sad"}).case.facts == {"reason": "busy"}
    stated = task(prompt={"request": "Renew."}, facts=[{"name": "reason", "value": "ill"}])
    assert Subject(stated, library(), facts={"reason": "busy"}).case.facts == {"reason": "ill"}


def test_a_refusal_that_turns_on_a_guessed_fact_is_a_question_until_the_fact_is_stated():
    attempt = {"tool": "renew", "arguments": {"loan_id": "L7001"}}
    refused = {"id": "no", "quote": "Renew", "outcome": "refused", "clause": "renew.reason", "attempt": attempt}
    fields = {"prompt": {"request": "Your card is C-5501. You have the flu. Renew."}, "asks": [refused]}
    for facts, expected in (([], ("question", True)), ([{"name": "reason", "value": "ill"}], ("error", False))):
        marked = task(call("get_loan", loan_id="L7001"), customer="M100", facts=facts, **fields)
        finding = found(check_task(marked, library()), "refusal-is-allowed")
        assert (finding.severity, finding.from_words) == expected


def test_nobody_negates_a_hint_at_a_fact():
    [finding] = findings(library(), "Your card is C-5501. Nobody is ill. Renew.", call("renew", loan_id="L7001"))
    assert (finding.code, finding.from_words) == ("clause-in-doubt", True)


def test_a_fix_replaces_the_words_that_it_contradicts_and_leaves_the_task_unread():
    methods = RETAIL.start.record("users", task().customer).payment_methods.values()
    card = next(method for method in methods if method.source == "credit_card")
    words = f"{card.brand.title()} ending in {card.last_four}"
    request = f"Exchange the {CHESS.name} in {ORDER} for the cheapest one, paying with your {words}."
    wrong = task(FIND, LOOK, SWAP, prompt={"known": task().prompt.known, "request": request})
    wrong = edited(wrong, asks=(Ask(id="swap", quote=request),))
    readings = [person_reading(wrong, RETAIL, name="tester")]
    [remedy] = found(check_task(wrong, RETAIL), "prompt-points-elsewhere").remedies
    mended = apply_remedy(wrong, remedy)
    assert mended.prompt == Prompt(known=wrong.prompt.known, request=request.replace(words, "PayPal"))
    assert mended.asks[0].quote == mended.prompt.request
    report = check_task(mended, RETAIL, readings=readings)
    assert (codes(report), report.verdict, report.witness) == ([], "undecided", None)


def test_no_sentence_is_offered_that_the_prompt_denies():
    prompt = "Scrap crate CR30. You do not want to paint anything."
    report = checked(DEPOT, prompt, step("scrap", "CR30"), step("paint", "CR10", "blue"))
    assert found(report, "write-not-asked-for").remedies == ()
