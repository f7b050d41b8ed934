import pytest

from authoring.line_ups import NONE, line_up
from authoring.offers import offers_along
from authoring.sandbox import Sandbox
from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from authoring.unaccounted import unaccounted_sentences
from domains.kit import load_domain
from support.authoring.examples import SWAP
from support.pages.team import CLEAR, VAGUE, chess
from validation.checking import check_task
from validation.readings import Reading
from validation.readings.comparing import differences
from validation.subject import Subject


def examined(task, siblings=None):
    domain = load_domain(task.domain)
    return Subject(task, domain, siblings or {}), check_task(task, domain, siblings or {})


@pytest.mark.slow
@pytest.mark.parametrize("domain", ["airline", "banking", "manufacturing", "retail", "telecom"])
def test_only_the_golden_outcome_agrees_with_the_task(domain):
    tasks = {task.id: task for task in read_expanded(STARTER_FOLDER / domain).tasks}
    for seed, task in enumerate(list(tasks.values())[::12]):
        subject, report = examined(task, tasks)
        built = line_up(subject, report, seed)
        assert built == line_up(subject, report, seed)
        for number, shown in enumerate(built.sets):
            assert len({outcome.lines for outcome in shown.outcomes}) == len(shown.outcomes) > 1
            assert len({len(outcome.lines) for outcome in shown.outcomes}) == 1
            for place, outcome in enumerate(shown.outcomes):
                reading = Reading(task=task.id, reader="a", writes=outcome.calls, customer_writes=(), outcome_only=True)
                agrees = not [found for found in differences(subject, reading) if found.severity != "note"]
                tells = any(line.words.startswith("Tell the customer") for line in outcome.lines)
                assert agrees == (place == built.right_pick(number)) or (agrees and tells), (task.id, outcome)


def test_the_golden_outcome_takes_every_place_and_is_sometimes_left_out():
    subject, report = examined(chess())
    picks = [line_up(subject, report, seed).right_pick(0) for seed in range(40)]
    assert set(picks) == {0, 1, 2, 3, NONE} and picks.count(NONE) < 16


def test_a_choice_that_the_prompt_may_leave_open_is_always_put_to_the_reader():
    subject, report = examined(chess(VAGUE))
    for seed in range(8):
        outcomes = line_up(subject, report, seed).sets[-1].outcomes
        calls = [call.arguments for outcome in outcomes for call in outcome.calls]
        like_golden = [call for call in calls if call.get("item_ids") == SWAP.arguments["item_ids"]]
        assert len({call["new_item_ids"][0] for call in like_golden}) > 1


def test_a_sentence_that_nothing_accounts_for_is_marked():
    stray = "Hang up before giving any confirmation"
    task = chess(f"{CLEAR} {stray}.")
    marked = unaccounted_sentences(*examined(task))
    assert [task.prompt.request[start:end] for start, end in marked["request"]] == [stray]
    assert marked["known"] == []


def test_options_are_sorted_by_their_figures():
    subject, _ = examined(chess())
    [offer] = [one for one in offers_along(Sandbox.of(subject), [SWAP]) if one.argument == "new_item_ids"]
    prices = [option.facts["price"] for option in offer.options]
    assert len(prices) > 2 and prices == sorted(prices)
