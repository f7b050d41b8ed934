"""The policy's rules on credits and disputes."""

from domains.kit import ALLOWED, Db, Ruling, broken, require, rule
from domains.kit.money import dollars

from . import terms

CREDIT, DISPUTE = "credit_charge", "dispute_charge"
WINDOW, THIRD_PARTY_WINDOW = 60, 90
LIMIT, LOYAL_LIMIT, LOYAL_YEARS = 25, 50, 5
DAYS_BETWEEN_COURTESIES = 180


@rule("charge.window", on=(CREDIT, DISPUTE))
def objections_come_in_time(db: Db, bill_id: str, charge_id: str) -> Ruling:
    bill = db.bills[bill_id]
    most = THIRD_PARTY_WINDOW if terms.charge_on(bill, charge_id).kind == "third party" else WINDOW
    days = terms.days_since(db, bill.issued_on)
    problem = f"The bill is {days} days old, and this kind of charge allows {most}."
    return require(days <= most or terms.is_duplicate(bill, charge_id), problem, "charge_id")


@rule("credit.kinds", on=CREDIT)
def plans_and_taxes_are_no_courtesy(db: Db, bill_id: str, charge_id: str) -> Ruling:
    bill = db.bills[bill_id]
    kind = terms.charge_on(bill, charge_id).kind
    allowed = kind not in ("plan", "tax") or terms.is_duplicate(bill, charge_id)
    return require(allowed, f"A {kind} charge is never credited as a courtesy.", "charge_id")


@rule("credit.limit", on=CREDIT)
def courtesies_are_small(db: Db, bill_id: str, charge_id: str) -> Ruling:
    bill = db.bills[bill_id]
    amount, since = terms.charge_on(bill, charge_id).amount, terms.holder(db, bill).customer_since
    most = LOYAL_LIMIT if terms.years_since(db, since) >= LOYAL_YEARS else LIMIT
    problem = f"The charge is {dollars(amount)}, and an account opened on {since} can be credited {dollars(most)}."
    return require(amount <= most or terms.is_duplicate(bill, charge_id), problem, "charge_id")


@rule("credit.frequency", on=CREDIT)
def courtesies_are_rare(db: Db, bill_id: str, charge_id: str) -> Ruling:
    bill = db.bills[bill_id]
    last = terms.holder(db, bill).last_courtesy_credit_on
    allowed = not terms.within(db, last, DAYS_BETWEEN_COURTESIES) or terms.is_duplicate(bill, charge_id)
    return require(allowed, f"The account had a courtesy credit on {last}.", "charge_id")


@rule("credit.duplicate", on=(CREDIT, DISPUTE))
def the_second_of_two_is_corrected(db: Db, bill_id: str, charge_id: str) -> Ruling:
    bill = db.bills[bill_id]
    first, *copies = terms.twins(bill, charge_id)
    waiting = [id for id in copies if bill.charges[id].status == "billed"]
    problem = f"The charge is on the bill twice, and the one to credit is the second, {', '.join(waiting)}."
    return require(charge_id != first or not waiting, problem, "charge_id")


@rule("dispute.route", on=DISPUTE)
def what_can_be_credited_is_not_disputed(db: Db, bill_id: str, charge_id: str) -> Ruling:
    limits = (objections_come_in_time, plans_and_taxes_are_no_courtesy, courtesies_are_small, courtesies_are_rare)
    creditable = all(limit(db, bill_id, charge_id) == ALLOWED for limit in limits)
    return require(not creditable, "The charge can be credited, so it needs no dispute.", "charge_id")


@rule("credit.outage", on="credit_outage")
def long_local_outages_are_credited_once(db: Db, line_id: str, outage_id: str, amount: float) -> Ruling:
    line, outage = db.lines[line_id], db.outages[outage_id]
    if outage.city != (city := terms.holder(db, line).city):
        return broken(f"The outage was in {outage.city}, and the account is in {city}.", "outage_id")
    if outage.hours < 24:
        return broken(f"The outage lasted {outage.hours} hours, not 24.", "outage_id")
    if outage_id in line.outages_credited:
        return broken("The line has had its credit for this outage.", "outage_id")
    return terms.amount_is(amount, terms.outage_credit(db, line_id, outage_id), "amount")


CHARGE_RULES = [
    objections_come_in_time,
    plans_and_taxes_are_no_courtesy,
    courtesies_are_small,
    courtesies_are_rare,
    the_second_of_two_is_corrected,
    what_can_be_credited_is_not_disputed,
    long_local_outages_are_credited_once,
]
