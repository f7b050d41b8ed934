"""What an author has tied to the prompt is held against it."""

import pytest

from authoring.edits import apply_remedy
from support.validation.depot import (
    CRATES,
    DEPOT,
    NO_OAK_SCRAP,
    checked,
    codes,
    depot,
    found,
    standing,
    statuses,
    step,
    task,
)
from validation.checking import check_task
from validation.search import one_end_state
from validation.subject import Subject

STAMPING = depot(CRATES, stamps=True)
STEEL_OR_PINE = [{"where": "material == 'steel'"}, {"where": "material == 'pine'"}]
PAINT_THEN_SHIP = [step("paint", "CR10", "blue"), step("ship", "CR10", "rail")]
REFUSED = {"id": "no", "quote": "scrap crate CR10", "outcome": "refused", "clause": "scrap"}


def pinned(words, id, **criterion):
    pins = {"crate_id": {"quote": words, **criterion}}
    return checked(DEPOT, f"You want to scrap {words}.", step("scrap", id, pins=pins))


@pytest.mark.parametrize(
    ("words", "id", "criterion", "expected"),
    [
        ("the heavier oak crate", "CR20", {"where": "material == 'oak'", "highest": "weight"}, []),
        ("the second lightest crate", "CR10", {"lowest": "weight", "rank": 2}, []),
        ("a steel or else a pine crate", "CR30", {"prefer": STEEL_OR_PINE}, []),
        ("the heavier oak crate", "CR10", {"where": "material == 'oak'", "highest": "weight"}, ["pin-contradicted"]),
        ("the later crate", "CR20", {"highest": "made"}, ["open-choice"]),
        ("the usual crate", "CR30", {"where": "material == 'pine'"}, ["pin-says-more"]),
        ("the crate of least weight", "CR20", {"highest": "weight"}, ["pin-says-more"]),
        ("the sturdiest crate", "CR20", {"highest": "material"}, ["confirm-reading"]),
        ("the pine crate", "CR30", {"where": "wood == 'pine'"}, ["pin-unreadable"]),
        ("the oak crate", "CR10", {}, ["open-choice"]),
    ],
)
def test_a_pin(words, id, criterion, expected):
    assert codes(pinned(words, id, **criterion)) == expected


def test_a_tie_picks_nothing():
    report = pinned("the later crate", "CR20", highest="made")
    assert statuses(report) == {"crate_id": "open"}
    assert "CR30" in found(report, "open-choice").evidence["rival"]["label"]


def test_a_quote_must_be_in_the_prompt():
    golden = step("scrap", "CR30", pins={"crate_id": {"quote": "the light one", "lowest": "weight"}})
    assert codes(checked(DEPOT, "You want to scrap the pine crate.", golden)) == ["quote-missing"]


@pytest.mark.parametrize(
    ("domain", "changes", "expected"),
    [
        (NO_OAK_SCRAP, {"attempt": step("scrap", "CR10")}, []),
        (NO_OAK_SCRAP, {}, ["refusal-unproven"]),
        (NO_OAK_SCRAP, {"attempt": step("scrap", "CR20")}, ["bad-attempt"]),
        (NO_OAK_SCRAP, {"attempt": step("scrap", "CR10"), "clause": "ship"}, ["wrong-clause"]),
        (NO_OAK_SCRAP, {"attempt": step("scrap", "CR10"), "clause": "burn"}, ["unknown-clause"]),
        (NO_OAK_SCRAP, {"outcome": "withdrawn", "clause": None}, ["ask-unsupported"]),
        (DEPOT, {"attempt": step("scrap", "CR10")}, ["refusal-is-allowed"]),
    ],
)
def test_a_refusal_is_not_valid_for_free(domain, changes, expected):
    subject = Subject(task("You want to scrap crate CR10.", asks=[REFUSED | changes]), domain)
    assert [finding.code for finding in one_end_state(subject).findings] == expected


@pytest.mark.parametrize(("when", "expected"), [("refused('no')", []), ("done('no')", ["ask-contradicted"])])
def test_a_fallback(when, expected):
    prompt = "You want to scrap crate CR10. If that can't be done, paint it blue."
    asks = [REFUSED | {"attempt": step("scrap", "CR10")}, {"id": "else", "quote": "paint it blue", "when": when}]
    assert codes(checked(NO_OAK_SCRAP, prompt, step("paint", "CR10", "blue", ask="else"), asks=asks)) == expected


def test_the_order_of_writes_is_open_only_where_it_matters():
    prompt = "You want to paint crate CR10 blue. You want to ship crate CR10 by rail."
    assert standing(checked(DEPOT, prompt, *PAINT_THEN_SHIP)) == "passes"
    assert "order 3, 2" in found(checked(STAMPING, prompt, *PAINT_THEN_SHIP), "write-order").message


def test_a_search_that_runs_out_is_undecided():
    subject = Subject(task("You want to scrap a crate.", step("scrap", "CR30")), NO_OAK_SCRAP)
    results = one_end_state(subject, budget=1)
    assert [(finding.code, finding.severity) for finding in results.findings] == [("search-budget", "question")]
    assert results.searched.ended == "budget"


@pytest.mark.parametrize(
    ("domain", "prompt", "golden", "code"),
    [
        (DEPOT, "You want to ship the oak crate.", [step("ship", "CR20", "rail")], "open-choice"),
        (DEPOT, "You want to scrap a crate, but not an oak one.", [step("scrap", "CR30")], "confirm-reading"),
        (DEPOT, "If it is cracked, scrap crate CR30.", [step("scrap", "CR30")], "confirm-conditions"),
        (DEPOT, "Scrap crate CR30.", [step("scrap", "CR30"), step("scrap", "CR10")], "write-not-asked-for"),
        (NO_OAK_SCRAP, "Scrap crate CR10. Paint crate CR30 blue.", [step("paint", "CR30", "blue")], "no-fallback"),
        (STAMPING, "Paint crate CR10 blue and ship it by rail.", PAINT_THEN_SHIP, "write-order"),
    ],
)
def test_accepting_what_is_offered_makes_a_task_valid(domain, prompt, golden, code):
    draft = task(prompt, *golden)
    report = check_task(draft, domain)
    assert code in codes(report)
    for _ in range(4):
        if offers := [finding.remedies[0] for finding in report.findings if finding.remedies]:
            draft = apply_remedy(draft, offers[0])
            report = check_task(draft, domain)
    assert codes(report) == []


@pytest.mark.parametrize(("colour", "expected"), [("blue", []), ("red", ["setup-fails"])])
def test_a_task_is_not_valid_after_one_whose_write_fails(colour, expected):
    first = task(f"You want to paint crate CR10 {colour}.", step("paint", "CR10", colour), id="first")
    second = task("You want to scrap crate CR30.", step("scrap", "CR30"), setup=[{"after": "first"}])
    assert codes(check_task(second, DEPOT, {"first": first})) == expected
