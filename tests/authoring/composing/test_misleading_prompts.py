"""Prompts from which a right agent could reach another end state, in a domain that invites each such fault."""

import json
from dataclasses import replace

import pytest

from authoring.composing import Unprovable, Wish, compose, wishes_of
from authoring.composing.sampling import askable_tools
from authoring.composing.survey import survey
from authoring.generating import Plan
from basics.errors import InputError
from domains.kit import Call, load_domain
from validation.checking import check_task

SETTINGS = """
name = "theatre"
clock = 2025-11-20T10:00:00
customers = "patrons"
tables = { patrons = {}, shows = {}, tickets = { owner = "patron_id" } }
"""
POLICY = """
- [refund] Only a misprinted ticket is refunded.
- [group] Refunds of group tickets go to a supervisor.
- [debt] A patron who owes money can't add seats.
- [other] Transfer any other matter.
"""
TOOLS = """
from typing import Annotated
from goldsmith import Ref, tool, transfer_to_human_agents

Patron, Ticket = Annotated[str, Ref("patrons")], Annotated[str, Ref("tickets")]

@tool("read")
def list_tickets(db, patron_id: Patron):
    tickets = db.tickets.where(patron_id=patron_id).items()
    return {id: {name: value for name, value in one.items() if name != "channel"} for id, one in tickets}

@tool("read")
def get_patron(db, patron_id: Patron):
    return db.patrons[patron_id]

@tool("read")
def get_show(db, show_id: Annotated[str, Ref("shows")]):
    return db.shows[show_id]

@tool("write")
def refund_ticket(db, ticket_id: Ticket):
    db.tickets.edit(ticket_id).refunded = True

@tool("write")
def increase_ticket(db, ticket_id: Ticket, seats: int):
    db.tickets.edit(ticket_id).seats = seats

@tool("write")
def adjust_points(db, patron_id: Patron, points: int):
    db.patrons.edit(patron_id).points += points

@tool("write")
def pay_debt(db, patron_id: Patron, amount: int):
    '''Pay off a debt. Amounts are in cents.'''
    db.patrons.edit(patron_id).owed -= amount
    return {"balance": db.patrons[patron_id].owed}

@tool("write")
def set_note(db, ticket_id: Ticket, note: str, urgent: bool = False):
    db.tickets.edit(ticket_id).note = [note, urgent]
"""
RULES = """
from goldsmith import FactKind, require, rule

MISPRINTED = FactKind("misprinted", "Was the ticket misprinted?", {True: ["misprinted"]}, silent=False)

@rule("refund", on="refund_ticket")
def misprinted(case):
    return require(case.fact("misprinted"), "It was not misprinted.")

@rule("group", on="refund_ticket", instead="transfer_to_human_agents")
def not_for_a_group(db, ticket_id):
    return require(db.tickets[ticket_id].seats < 10, "It is for a group.")

@rule("debt", on="increase_ticket")
def no_debt(db, case):
    return require(db.patrons[case.customer].owed == 0, "They owe money.")
"""
SHOWS = {"S10": {"title": "Hamlet"}, "S20": {"title": "Hamlet for Kids"}, "S30": {"title": "Cats"}}
TICKETS = {
    "T100": {"patron_id": "P1", "channel": "kiosk", "show_id": "S10", "starts": "2025-12-01T14:00:00", "seats": 2},
    "T200": {"patron_id": "P1", "channel": "web", "show_id": "S20", "starts": "2025-12-01T19:30:00", "seats": 2},
    "T300": {"patron_id": "P1", "channel": "phone", "show_id": "S30", "starts": "2025-12-09T19:30:00", "seats": 12},
    "T400": {"patron_id": "P2", "channel": "web", "show_id": "S30", "starts": "2025-12-09T19:30:00", "seats": 2},
}
PATRONS = {"P1": {"name": "Ana Ruiz", "owed": 0, "points": 40}, "P2": {"name": "Ben Lind", "owed": 2500, "points": 9}}
MISPRINTED = {"misprinted": True}


def theatre_in(folder, shows=SHOWS, **other_files):
    data = json.dumps({"patrons": PATRONS, "shows": shows, "tickets": TICKETS})
    files = {"domain.toml": SETTINGS, "policy.md": POLICY, "tools.py": TOOLS, "rules.py": RULES, "db.json": data}
    folder.mkdir(exist_ok=True)
    for name, content in (files | other_files).items():
        (folder / name).write_text(content, "utf-8")
    return load_domain(folder)


@pytest.fixture(scope="module")
def theatre(tmp_path_factory):
    return theatre_in(tmp_path_factory.mktemp("theatre"))


def wish(tool, facts=None, **arguments):
    return Wish(Call(tool, arguments), facts or {}, by_id=False)


def requests(domain, customer, *wishes):
    return [compose(domain, customer, wishes, seed=seed).prompt.request for seed in range(6)]


def test_a_number_is_said_with_by_if_the_tool_adds_it_and_with_to_if_it_sets_it(theatre):
    for text in requests(theatre, "P1", wish("increase_ticket", ticket_id="T100", seats=5)):
        assert " to 5 seats" in text
    for text in requests(theatre, "P1", wish("adjust_points", patron_id="P1", points=15)):
        assert " by 15" in text
    assert " to 6 seats" in requests(theatre, "P1", wish("increase_ticket", ticket_id="T300", seats=6))[0]


def test_an_amount_in_cents_is_said_so_and_is_never_a_must_say(theatre):
    paying = wish("pay_debt", patron_id="P2", amount=1500)
    assert all("1,500 cents" in text for text in requests(theatre, "P2", paying))
    with pytest.raises(Unprovable, match="no amount"):
        compose(theatre, "P2", [replace(paying, asks_amount=True)])


def test_a_yes_or_no_does_not_wait_for_a_question_that_the_agent_need_not_ask(theatre):
    for text in requests(theatre, "P1", wish("set_note", ticket_id="T100", note="Aisle", urgent=True)):
        assert "to Aisle" in text and "without being asked" in text
    for text in requests(theatre, "P1", wish("set_note", ticket_id="T100", note="Keep an aisle seat", urgent=True)):
        assert "turn on" not in text and "“urgent”" in text


def test_no_record_is_described_by_a_field_that_the_agent_never_sees(theatre):
    for text in requests(theatre, "P1", wish("increase_ticket", ticket_id="T300", seats=14)):
        assert "phone" not in text and "T300" not in text


def test_a_name_that_is_part_of_another_records_name_describes_neither(theatre):
    assert all("T100" in text for text in requests(theatre, "P1", wish("increase_ticket", ticket_id="T100", seats=5)))


def test_a_day_fits_every_time_on_that_day(tmp_path):
    phrasings = '[arguments]\nticket_id = ["your ticket for {starts:day}", "ticket {value}"]'
    domain = theatre_in(tmp_path, **{"phrasings.toml": phrasings})
    assert "ticket T100" in requests(domain, "P1", wish("increase_ticket", ticket_id="T100", seats=5))[0]
    assert "for December 9" in requests(domain, "P1", wish("increase_ticket", ticket_id="T300", seats=14))[0]


def test_a_linked_record_that_changes_its_name_voids_the_witness(theatre, tmp_path):
    tasks = [compose(theatre, "P1", [wish("increase_ticket", ticket_id="T300", seats=14)], seed=n) for n in range(6)]
    task = next(task for task in tasks if "for Cats" in task.prompt.request and "December" not in task.prompt.request)
    assert check_task(task, theatre).witness == "composed"
    renamed = theatre_in(tmp_path, SHOWS | {"S10": {"title": "Cats"}, "S30": {"title": "Annie"}})
    assert check_task(task, renamed).witness is None


def test_a_fact_is_said_beside_each_request_that_turns_on_it(theatre):
    first, second = wish("refund_ticket", ticket_id="T100"), wish("refund_ticket", MISPRINTED, ticket_id="T200")
    task = compose(theatre, "P1", [first, wish("adjust_points", patron_id="P1", points=15), second])
    assert [ask.outcome for ask in task.asks] == ["done"] * 3
    for composed in (task, compose(theatre, "P1", wishes_of(task.intent, theatre)[1:])):
        for paragraph in composed.prompt.request.split("\n\n"):
            assert ("misprinted" in paragraph) == ("refund" in paragraph)


def test_a_customer_agrees_to_a_transfer_that_the_policy_demands_and_has_no_fallback(theatre):
    for_a_group = wish("refund_ticket", MISPRINTED, ticket_id="T300")
    for text in requests(theatre, "P1", for_a_group):
        assert "agree to be transferred" in text or "go along with it" in text
    fallback = replace(wish("increase_ticket", ticket_id="T300", seats=14), is_fallback=True)
    with pytest.raises(Unprovable, match="fallback"):
        compose(theatre, "P1", [for_a_group, fallback])


def test_a_refusal_is_not_followed_by_what_would_lift_it_unless_it_is_asked_again(theatre):
    adding, paying = wish("increase_ticket", ticket_id="T400", seats=5), wish("pay_debt", patron_id="P2", amount=2500)
    with pytest.raises(Unprovable, match="go back to it"):
        compose(theatre, "P2", [adding, paying])
    assert [ask.outcome for ask in compose(theatre, "P2", [adding, paying, adding]).asks] == ["refused", "done", "done"]


def test_nobody_changes_their_mind_about_what_is_refused(theatre):
    with pytest.raises(Unprovable, match="change their mind"):
        compose(theatre, "P1", [replace(wish("refund_ticket", ticket_id="T100"), withdrawn=True)])


def test_with_two_ways_to_transfer_no_stock_matter_asks_for_either(theatre, tmp_path):
    assert "transfer_to_human_agents" in [tool.name for tool in askable_tools(theatre)]
    second = '\n@tool("handoff")\ndef transfer_to_security(db, summary: str):\n    return "Done"\n'
    domain = theatre_in(tmp_path, **{"tools.py": TOOLS + second})
    assert all(tool.kind == "write" for tool in askable_tools(domain))
    with pytest.raises(Unprovable, match="another transfer"):
        compose(domain, "P1", [wish("transfer_to_security", summary="A matter.")])


def test_a_tool_that_crashes_is_named_as_the_reason_why_nobody_asks_for_it(tmp_path):
    domain = theatre_in(tmp_path, **{"tools.py": TOOLS.replace("points += points", "points += str(points)")})
    assert "crashed: TypeError" in survey(domain, "P1", "0", ["adjust_points"]).problems["adjust_points"]


def test_tasks_to_copy_must_have_a_size_that_the_plan_allows(theatre):
    task = compose(theatre, "P1", [wish("adjust_points", patron_id="P1", points=15)])
    with pytest.raises(InputError, match="from 2 to 3 requests"):
        Plan(1, like=(task,), sizes=(2, 3)).check(theatre)
