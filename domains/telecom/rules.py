"""The policy's rules on who is calling, and on accounts and lines. The other sections have a file each."""

from collections.abc import Iterator, Sequence

from domains.kit import (
    ALLOWED,
    Call,
    Case,
    Db,
    FactKind,
    Json,
    PlayedTurn,
    Ruling,
    broken,
    conduct,
    require,
    rule,
    unknown,
)
from domains.kit.conduct_rules import confirmed_before_writes, verified_first

from . import terms
from .charge_rules import CHARGE_RULES  # noqa: F401
from .ending_rules import ENDING_RULES  # noqa: F401
from .facts import CALLER, HAS_A_PHONE, KNOWS_PIN, NEEDS_A_PERSON
from .plan_rules import PLAN_RULES, is_dearer  # noqa: F401

SENDING = ("text_code", "email_code")
OPEN_TO_THE_AUTHORIZED_USER = ("add_roaming_pass", "enable_roaming", "pay_bill", "suspend_line")
CHANGES = (
    *OPEN_TO_THE_AUTHORIZED_USER,
    *("change_plan", "restore_line", "cancel_line", "credit_charge", "dispute_charge", "credit_outage"),
    *("return_device", "replace_device"),
)
NEEDING_A_CODE = tuple(name for name in CHANGES if name != "suspend_line")
WAIT_AFTER_A_CHANGE = 7
_TABLES = {"line_id": "lines", "bill_id": "bills", "device_id": "devices", "customer_id": "customers"}

verified = verified_first("identity.pin", before_telling=True)
confirmed = confirmed_before_writes("conduct.confirm", exempt=SENDING)


def _fact_in(case: Case, fact: FactKind, wanted: Sequence[Json], otherwise: str) -> Ruling:
    value = case.fact(fact.name)
    return unknown(f"The task doesn't say: {fact.question}") if value is None else require(value in wanted, otherwise)


def _owner(db: Db, call: Call) -> tuple[str, str]:
    """The argument that names the call's record, and whose record that is."""
    return next(
        (name, db[table][call.arguments[name]].customer_id) for name, table in _TABLES.items() if name in call.arguments
    )


@rule("identity.pin", on=(*SENDING, *CHANGES))
def the_caller_can_give_the_pin(case: Case) -> Ruling:
    return _fact_in(case, KNOWS_PIN, [True], "The caller can't give the PIN, so can't be verified.")


@conduct("identity.code")
def a_code_is_checked_before_any_change(turns: Sequence[PlayedTurn], case: Case) -> Iterator[Ruling]:
    for played in turns:
        for outcome in played.outcomes:
            call = outcome.call
            if outcome.ok and call.tool == "check_code" and case.customer in (None, call.arguments["customer_id"]):
                return
            if call.actor == "agent" and call.tool in NEEDING_A_CODE:
                yield broken(f"The agent called {call.tool} before checking a one-time code.", turn=played.index)


@rule("identity.code", on=NEEDING_A_CODE)
def the_caller_can_get_a_code(db: Db, case: Case, call: Call) -> Ruling:
    customer = db.customers[case.customer or _owner(db, call)[1]]
    if not terms.within(db, customer.email_changed_on, WAIT_AFTER_A_CHANGE):
        return ALLOWED
    problem = f"The email address changed on {customer.email_changed_on}, so it gets no code"
    lines = db.lines.where(customer_id=customer.customer_id, status="active").values()
    if all(terms.within(db, line.sim_replaced_on, WAIT_AFTER_A_CHANGE) for line in lines):
        return broken(f"{problem}, and no line may be texted.")
    return _fact_in(case, HAS_A_PHONE, [True], f"{problem}, and the caller can't read a text.")


@rule("identity.code-route", on=SENDING)
def codes_go_by_a_safe_route(db: Db, call: Call) -> Ruling:
    if call.tool == "email_code":
        changed = db.customers[call.arguments["customer_id"]].email_changed_on
        return require(not terms.within(db, changed, WAIT_AFTER_A_CHANGE), f"The email address changed on {changed}.")
    line = db.lines[call.arguments["line_id"]]
    if terms.within(db, line.sim_replaced_on, WAIT_AFTER_A_CHANGE):
        return broken(f"The SIM of {line.number} was replaced on {line.sim_replaced_on}.", "line_id")
    return require(line.status == "active", f"The line {line.number} is {line.status}.", "line_id")


@rule("identity.who", on=CHANGES)
def only_the_holder_may_ask_for_everything(db: Db, case: Case, call: Call) -> Ruling:
    if case.fact(CALLER.name) != "the authorized user":
        return _fact_in(case, CALLER, ["the holder"], "The caller is neither the holder nor the authorized user.")
    if db.customers[_owner(db, call)[1]].authorized_user is None:
        return broken("The account has no authorized user.")
    return require(
        call.tool in OPEN_TO_THE_AUTHORIZED_USER, "Only the holder can ask for this, not the authorized user."
    )


@rule("identity.own-records", on=(*SENDING, *CHANGES))
def only_the_accounts_own_records(db: Db, case: Case, call: Call) -> Ruling:
    argument, owner = _owner(db, call)
    return require(case.customer in (None, owner), f"{call.arguments[argument]} is on another account.", argument)


@rule("conduct.transfer", on="transfer_to_human_agents")
def transfers_need_a_reason(case: Case) -> Ruling:
    reasons = [value for value in NEEDS_A_PERSON.values if value != "no"]
    return _fact_in(case, NEEDS_A_PERSON, reasons, "Nothing that the customer wants needs a person.")


@rule("account.past-due", on=("change_plan", "add_roaming_pass"))
def past_due_accounts_buy_nothing(db: Db, call: Call, line_id: str) -> Ruling:
    if call.tool == "change_plan" and not is_dearer(db, line_id, call.arguments["plan_id"]):
        return ALLOWED
    bill = terms.past_due_bill(db, db.lines[line_id].customer_id)
    return broken(f"The bill that was due on {bill.due_on} is still unpaid.", "line_id") if bill else ALLOWED


@rule("payment.card", on="pay_bill")
def expired_cards_pay_nothing(db: Db, bill_id: str, card_id: str) -> Ruling:
    card = terms.holder(db, db.bills[bill_id]).cards.get(card_id)
    if card is None:
        return broken(f"The card {card_id} is not on file for this account.", "card_id")
    return require(not terms.has_expired(db, card), f"The {card.brand} expired in {card.expires}.", "card_id")


@rule("line.active", on=("change_plan", "add_roaming_pass", "enable_roaming"))
def only_active_lines_change(db: Db, line_id: str) -> Ruling:
    line = db.lines[line_id]
    return require(line.status == "active", f"The line {line.number} is {line.status}.", "line_id")


@rule("line.restore", on="restore_line")
def a_line_is_restored_once_its_trouble_is_over(db: Db, line_id: str) -> Ruling:
    line = db.lines[line_id]
    if line.suspended_because == "nonpayment" and (bill := terms.past_due_bill(db, line.customer_id)):
        return broken(f"The line is suspended for nonpayment, and the bill due on {bill.due_on} is unpaid.", "line_id")
    return require(line.suspended_because != "stolen", "A stolen phone's line is restored only in a store.", "line_id")
