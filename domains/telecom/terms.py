"""The policy's dates and sums, which tools, rules and choices share. Each amount comes with its working."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from domains.kit import Db, Derived, NotFound, Record, Ruling, require
from domains.kit.money import dollars

TRIAL_DAYS = 14
FEE_A_MONTH, MOST_FEE = 15, 240
RESTOCKING_FEE, NO_RESTOCKING_PLAN = 35, "Horizon"
WARRANTY_DAYS, DEDUCTIBLE = 365, 49
GRACE_DAYS = 10
NEXT_BILL = "next bill"


def days_since(db: Db, day: str) -> int:
    return (db.now.date() - date.fromisoformat(day)).days


def within(db: Db, day: str | None, days: int) -> bool:
    return day is not None and days_since(db, day) <= days


def years_since(db: Db, day: str) -> int:
    then = date.fromisoformat(day)
    return db.now.year - then.year - ((db.now.month, db.now.day) < (then.month, then.day))


def holder(db: Db, record: Record) -> Record:
    return db.customers[record.customer_id]


def charge_on(bill: Record, charge_id: str) -> Record:
    if charge_id not in bill.charges:
        raise NotFound("charge", charge_id, "charge_id")
    return bill.charges[charge_id]


def twins(bill: Record, charge_id: str) -> list[str]:
    """The charge and those just like it, in the order of the bill."""
    charge = charge_on(bill, charge_id)
    return [
        id for id, c in bill.charges.items() if all(c[key] == charge[key] for key in ("description", "date", "amount"))
    ]


def is_duplicate(bill: Record, charge_id: str) -> bool:
    return twins(bill, charge_id)[0] != charge_id


def has_expired(db: Db, card: Record) -> bool:
    return bool(card.expires < f"{db.now:%Y-%m}")


def past_due_bill(db: Db, customer_id: str) -> Record | None:
    for bill in db.bills.where(customer_id=customer_id, status="unpaid").values():
        if days_since(db, bill.due_on) > GRACE_DAYS and all(c.status != "disputed" for c in bill.charges.values()):
            return bill
    return None


def _share(amount: float, part: int, whole: int) -> float:
    return float((Decimal(str(amount)) * part / whole).quantize(Decimal("0.01"), ROUND_HALF_UP))


def proration(db: Db, line_id: str, plan_id: str, starts: str) -> Derived:
    line, new = db.lines[line_id], db.plans[plan_id].price
    if starts != "today":
        return Derived(0, "a change that starts with the next cycle costs nothing now")
    customer, old = holder(db, line), db.plans[line.plan_id].price
    left = 1 - days_since(db, customer.cycle_ends)
    days = left + days_since(db, customer.cycle_began)
    amount = _share(new - old, left, days)
    return Derived(amount, f"({dollars(new)} − {dollars(old)}) × {left} days left ÷ {days} days = {dollars(amount)}")


def termination_fee(db: Db, line_id: str) -> Derived:
    line = db.lines[line_id]
    if not under_contract(db, line):
        return Derived(0, "no contract is running")
    if within(db, line.activated_on, TRIAL_DAYS):
        return Derived(0, f"the line was activated within {TRIAL_DAYS} days")
    ends = date.fromisoformat(line.contract_ends)
    months = (ends.year - db.now.year) * 12 + ends.month - db.now.month - (ends.day < db.now.day)
    working = f"{months} full months to {line.contract_ends} × {dollars(FEE_A_MONTH)} = {dollars(months * FEE_A_MONTH)}"
    capped = months * FEE_A_MONTH > MOST_FEE
    return Derived(min(months * FEE_A_MONTH, MOST_FEE), working + f", capped at {dollars(MOST_FEE)}" * capped)


def under_contract(db: Db, line: Record) -> bool:
    return line.contract_ends is not None and days_since(db, line.contract_ends) < 0


def outage_credit(db: Db, line_id: str, outage_id: str) -> Derived:
    price, days = db.plans[db.lines[line_id].plan_id].price, db.outages[outage_id].hours // 24
    amount = _share(price, days, 30)
    return Derived(amount, f"{dollars(price)} ÷ 30 × {days} full days = {dollars(amount)}")


def refund(db: Db, device_id: str, condition: str) -> Derived:
    device = db.devices[device_id]
    if condition != "opened":
        return Derived(device.price, f"{dollars(device.price)}, with no restocking fee when {condition}")
    if db.plans[db.lines[device.line_id].plan_id].name == NO_RESTOCKING_PLAN:
        return Derived(device.price, f"{dollars(device.price)}, with no restocking fee on {NO_RESTOCKING_PLAN}")
    amount = round(device.price - RESTOCKING_FEE, 2)
    return Derived(amount, f"{dollars(device.price)} − {dollars(RESTOCKING_FEE)} restocking fee = {dollars(amount)}")


def replacement_fee(db: Db, device_id: str, problem: str) -> Derived:
    if problem == "faulty" and within(db, db.devices[device_id].delivered_on, WARRANTY_DAYS):
        return Derived(0, f"a fault within {WARRANTY_DAYS} days of delivery is under warranty")
    return Derived(DEDUCTIBLE, f"outside the warranty, device protection costs {dollars(DEDUCTIBLE)}")


def covers(db: Db, line: Record, country: str) -> Record | None:
    """The line's plan or pass that covers a country."""
    offers = (db.plans[line.plan_id], *(db.passes[id] for id in line.passes))
    return next((offer for offer in offers if lists_country(offer, country)), None)


def lists_country(offer: Record, country: str) -> bool:
    return country.strip().casefold() in map(str.casefold, offer.countries)


def amount_is(amount: float, due: Derived, argument: str) -> Ruling:
    problem = f"The {argument} is {dollars(amount)}, but works out to {dollars(due.value)}: {due.working}."
    return require(amount == due.value, problem, argument)
