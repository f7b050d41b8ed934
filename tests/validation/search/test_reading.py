"""How the words of a prompt settle a decision, or fail to."""

import pytest

from support.validation.depot import DEPOT, NO_OAK_SCRAP, checked, codes, crate, depot, found, standing, statuses, step


@pytest.mark.parametrize(
    ("prompt", "id", "status"),
    [
        ("You want to scrap crate CR10.", "CR10", "stated"),
        ("Scrap the pine crate, please.", "CR30", "stated"),
        ("You want the pine crate scrapped.", "CR30", "stated"),
        ("You want to scrap the oak crate with the lowest weight.", "CR10", "stated"),
        ("You want to scrap the oldest crate.", "CR10", "stated"),
        ("You want to scrap the oak crate.", "CR10", "open"),
        ("You want to scrap the newest crate.", "CR20", "open"),
        ("You want to scrap the pine crate.", "CR10", "open"),
        ("You want to scrap crate CR20.", "CR10", "open"),
        ("You want to scrap a crate, but not an oak one.", "CR30", "proposed"),
        ("If it is cracked, you want to scrap the pine crate.", "CR30", "proposed"),
    ],
)
def test_a_record(prompt, id, status):
    report = checked(DEPOT, prompt, step("scrap", id))
    assert statuses(report) == {"crate_id": status}
    assert standing(report) == {"stated": "passes"}.get(status, "undecided")


def test_a_value_with_no_legal_rival_is_forced():
    report = checked(NO_OAK_SCRAP, "You want to scrap a crate.", step("scrap", "CR30"))
    assert (standing(report), statuses(report)) == ("passes", {"crate_id": "forced"})


def test_a_stated_value_comes_with_its_words():
    report = checked(DEPOT, "Please ship the Pine crate by barge.", step("ship", "CR30", "barge"))
    assert [decision.quotes for decision in report.decisions] == [("Pine",), ("barge",)]


def test_an_open_choice_shows_both_sides():
    finding = found(checked(DEPOT, "You want to ship crate CR10.", step("ship", "CR10", "rail")), "open-choice")
    assert (finding.tool, finding.argument) == ("ship", "carrier")
    assert finding.evidence["golden"]["changes"]["crates/CR10"]["carrier"] == "rail"
    assert finding.evidence["rival"]["changes"]["crates/CR10"]["carrier"] == "barge"
    assert finding.evidence["rival"]["calls"][0]["arguments"] == {"crate_id": "CR10", "carrier": "barge"}


def test_the_words_of_another_request_settle_nothing_alone():
    prompt = "You want to ship crate CR10. You want to ship crate CR30 by barge."
    report = checked(DEPOT, prompt, step("ship", "CR10", "barge"), step("ship", "CR30", "barge"))
    assert codes(report) == ["confirm-reading"]


def test_all_takes_in_every_record_that_fits():
    prompt = "You want to paint all your oak crates blue."
    assert standing(checked(DEPOT, prompt, step("paint", "CR10", "blue"), step("paint", "CR20", "blue"))) == "passes"
    assert "request-unanswered" in codes(checked(DEPOT, prompt, step("paint", "CR10", "blue")))


@pytest.mark.parametrize(
    "aside",
    [
        "You painted the shed yesterday.",
        "You are tired after painting the shed.",
        "The paint smells.",
        "You do not want to paint anything.",
        "You have nothing to ship today.",
        "Your brother will ship his own things.",
        "You ended up painting the shed.",
        "You apologise more than you need to. Be kind.",
    ],
)
def test_a_verb_that_asks_for_nothing(aside):
    assert standing(checked(DEPOT, f"{aside} You want to scrap crate CR30.", step("scrap", "CR30"))) == "passes"


@pytest.mark.parametrize(
    "request_",
    [
        "You also want to paint crate CR10 blue.",
        "Then paint crate CR10 blue.",
        "Can you paint crate CR10 blue?",
        "You insist on painting crate CR10 blue.",
        "You want crate CR10 painted blue.",
    ],
)
def test_a_request_with_no_write(request_):
    report = checked(DEPOT, f"You want to scrap crate CR30. {request_}", step("scrap", "CR30"))
    assert found(report, "request-unanswered").tool == "paint"


def test_a_write_that_nothing_asks_for():
    report = checked(DEPOT, "You want to scrap crate CR30.", step("scrap", "CR30"), step("paint", "CR10", "blue"))
    assert found(report, "write-not-asked-for").tool == "paint"


def test_goldsmith_proposes_the_asks():
    prompt = "You want to scrap crate CR10 and paint crate CR30 blue, whatever happens."
    asks = checked(NO_OAK_SCRAP, prompt, step("paint", "CR30", "blue")).proposed_asks
    assert [(ask.quote, ask.outcome, ask.clause) for ask in asks] == [
        ("You want to scrap crate CR10", "refused", "scrap"),
        ("paint crate CR30 blue, whatever happens", "done", None),
    ]
    assert asks[0].attempt.arguments == {"crate_id": "CR10"}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("Then ask them to escalate.", []),
        ("", ["confirm-transfer"]),
        ("You never want them to escalate.", ["transfer-declined"]),
    ],
)
def test_a_transfer_needs_a_reason(more, expected):
    assert codes(checked(NO_OAK_SCRAP, f"You want to scrap crate CR10. {more}", {"tool": "escalate"})) == expected


def test_numbers_that_begin_alike_are_not_taken_for_each_other():
    domain = depot({"CR10": crate(made="918-555-0114"), "CR20": crate(made="918-555-0115")})
    prompt = "You want to scrap the crate marked 918-555-0114."
    assert standing(checked(domain, prompt, step("scrap", "CR10"))) == "passes"
    assert "write-not-asked-for" in codes(checked(domain, prompt, step("scrap", "CR10"), step("scrap", "CR20")))
