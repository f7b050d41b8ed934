"""The options that the airline offers, and the words by which a prompt picks among them."""

import pytest

from domains.airline.itineraries import route_problem
from domains.kit import Call, Case, Db, load_domain
from support.paths import ROOT
from task_format import read_tasks
from validation.checking import check_task

AIRLINE = load_domain("airline")
[BAGS] = read_tasks(ROOT / "data" / "airline" / "bags-one-past-the-allowance.yaml").tasks
"""The reservation has 3 bags, and the golden path makes it 5."""


@pytest.mark.parametrize("flight_type", ["one_way", "round_trip"])
def test_a_booking_with_no_flights_yet_is_offered_trips_on_every_day_of_sale(flight_type):
    choice = next(choice for choice in AIRLINE.choices["book_reservation"] if choice.arguments == ("flights",))
    wanted = {"origin": "ATL", "destination": "ORD", "flight_type": flight_type, "cabin": "economy"}
    options = AIRLINE.options(choice, AIRLINE.start, Call("book_reservation", wanted), Case(BAGS.customer))
    assert {option.facts["date"] for option in options} == {f"2024-05-{day}" for day in range(16, 27)}
    assert {route_problem(Db(AIRLINE.start), option.value, "ATL", "ORD", flight_type) for option in options} == {""}


@pytest.mark.parametrize(
    ("words", "valid"),
    [
        ("check five suitcases altogether", True),
        ("check 5 checked bags in total", True),
        ("change the baggage to 5 bags", True),
        ("add 2 bags", True),
        ("check 4 bags in all", False),
        ("add 5 bags", False),
    ],
)
def test_a_total_of_bags_is_told_from_a_number_to_add(words, valid):
    [ask] = BAGS.asks
    prompt = BAGS.prompt.model_copy(update={"request": BAGS.prompt.request.replace(ask.quote, words)})
    task = BAGS.model_copy(update={"prompt": prompt, "asks": (ask.model_copy(update={"quote": words}),)})
    findings = check_task(task, AIRLINE).findings
    doubts = [finding.argument for finding in findings if finding.severity != "note" and finding.code != "unread"]
    assert doubts == ([] if valid else ["total_baggages"])
