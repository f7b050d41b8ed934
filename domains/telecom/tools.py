"""The agent's tools. They keep the records straight, and leave the policy to the agent."""

from typing import Annotated, Literal
from zlib import crc32

from domains.kit import Db, NotFound, Record, Ref, ToolError, tool
from domains.kit.common_tools import calculate, transfer_to_human_agents  # noqa: F401

from . import terms
from .customer_tools import CUSTOMER_TOOLS, DeviceId, dialled  # noqa: F401

CustomerId = Annotated[str, Ref("customers")]
LineId = Annotated[str, Ref("lines")]
BillId = Annotated[str, Ref("bills")]
ChargeId = Annotated[str, Ref("bills.*.charges")]


@tool("read", says="Check the PIN for {phone_number}")
def verify_caller(db: Db, phone_number: Annotated[str, "The account's main number, as 303-555-0142."], pin: str) -> str:
    """Check a caller's number and PIN. Gives the customer id if both are right."""
    for id in db.customers.where(phone=dialled(phone_number), pin=pin.strip()):
        return id
    raise NotFound("customer", "with this number and PIN")


@tool("write", says="Text a code to {line_id}")
def text_code(db: Db, line_id: LineId) -> str:
    """Text a one-time code to a line. It replaces any earlier code."""
    line = db.lines[line_id]
    return _send_code(db, line.customer_id, line.number)


@tool("write", says="Email a code to {customer_id}")
def email_code(db: Db, customer_id: CustomerId) -> str:
    """Email a one-time code to the address on file. It replaces any earlier code."""
    return _send_code(db, customer_id, db.customers[customer_id].email)


@tool("read", says="Check the code {code}")
def check_code(db: Db, customer_id: CustomerId, code: Annotated[str, "As the caller read it out."]) -> str:
    """Check the one-time code that was last sent."""
    sent = db.codes.get(db.customers[customer_id].customer_id)
    _check(sent and sent.code == "".join(code.split()), "That is not the code that was sent.", "wrong_code", "code")
    return "The code is right."


@tool("read", says="Look up {customer_id}")
def get_customer(db: Db, customer_id: CustomerId) -> Record:
    """Get an account: its holder, billing cycle, cards, last courtesy credit, documents and approvals."""
    return Record({name: value for name, value in db.customers[customer_id].items() if name != "pin"})


@tool("read", says="List the lines of {customer_id}")
def list_lines(db: Db, customer_id: CustomerId) -> list[Record]:
    """List an account's lines, with the plan, data used, contract, SIM and roaming of each."""
    return _owned(db, "lines", customer_id)


@tool("read", says="List the bills of {customer_id}")
def list_bills(db: Db, customer_id: CustomerId) -> list[Record]:
    """List an account's recent bills with their charges, the newest first."""
    return _owned(db, "bills", customer_id)


@tool("read", says="List the devices of {customer_id}")
def list_devices(db: Db, customer_id: CustomerId) -> list[Record]:
    """List the devices that an account bought from us."""
    return _owned(db, "devices", customer_id)


@tool("read", says="List the plans")
def list_plans(db: Db) -> list[Record]:
    """List every plan, retired ones too. A plan with no data_gb has unlimited data."""
    return [db.plans[id] for id in db.plans]


@tool("read", says="List the roaming passes")
def list_roaming_passes(db: Db) -> list[Record]:
    """List the roaming passes, with the countries that each covers."""
    return [db.passes[id] for id in db.passes]


@tool("read", says="List the outages")
def list_outages(db: Db) -> list[Record]:
    """List the network's recent outages, with the city and the length of each."""
    return [db.outages[id] for id in db.outages]


@tool("write", says="Move {line_id} to {plan_id}, starting {starts}, for ${charge}")
def change_plan(
    db: Db,
    line_id: LineId,
    plan_id: Annotated[str, Ref("plans")],
    starts: Literal["today", "next cycle"],
    charge: Annotated[float, "The prorated amount in dollars: negative for a credit, 0 for none."],
) -> Record:
    """Change a line's plan, and put the charge on the next bill. It replaces any change booked for the next cycle."""
    line = _line(db, line_id)
    _check(db.plans[plan_id].plan_id != line.plan_id, "The line is on that plan already.", "same_plan", "plan_id")
    line.update({"plan_id": plan_id, "next_plan_id": None} if starts == "today" else {"next_plan_id": plan_id})
    line.plan_changed_on = _today(db)
    return Record(line, charged=_bill(db, line, charge, "charge", signed=True))


@tool("write", says="Add {pass_id} to {line_id}, for {country}")
def add_roaming_pass(
    db: Db,
    line_id: LineId,
    country: Annotated[str, "Where the customer is going."],
    pass_id: Annotated[str, Ref("passes")],
) -> Record:
    """Add a pass to a line, and put its price on the next bill. Its days count from its first use abroad."""
    line, price = _line(db, line_id), db.passes[pass_id].price
    line.passes.append(pass_id)
    return Record(line, charged=_bill(db, line, price, "pass_id"))


@tool("write", says="Enable roaming on {line_id}")
def enable_roaming(db: Db, line_id: LineId) -> Record:
    """Let a line onto networks abroad. The switch on the phone is the customer's to turn on."""
    line = _line(db, line_id)
    line.roaming_enabled = True
    return line


@tool("write", says="Suspend {line_id} as {reason}")
def suspend_line(db: Db, line_id: LineId, reason: Literal["lost", "stolen"]) -> Record:
    """Stop an active line from being used."""
    line = _in_state(db.lines.edit(line_id), "line_id", "active")
    line.update(status="suspended", suspended_because=reason)
    return line


@tool("write", says="Restore {line_id}")
def restore_line(db: Db, line_id: LineId) -> Record:
    """Put a suspended line back in service."""
    line = _in_state(db.lines.edit(line_id), "line_id", "suspended")
    line.update(status="active", suspended_because=None)
    return line


@tool("write", says="Cancel {line_id}, with a fee of ${fee} and waiver: {waiver}")
def cancel_line(
    db: Db,
    line_id: LineId,
    fee: Annotated[float, "The early-termination fee in dollars, before any waiver."],
    waiver: Annotated[Literal["none", "documents", "approval"], "On what grounds the fee is waived."],
) -> Record:
    """Cancel a line for good. Its fee goes on the next bill unless it is waived."""
    line = _line(db, line_id)
    _check_amount(fee, "fee")
    line.update(status="cancelled", suspended_because=None, next_plan_id=None, termination_fee=fee)
    line.waiver = waiver if fee else "none"
    return Record(line, charged=_bill(db, line, fee if waiver == "none" else 0, "fee"))


@tool("write", says="Pay {bill_id} with {card_id}")
def pay_bill(db: Db, bill_id: BillId, card_id: Annotated[str, Ref("customers.*.cards")]) -> Record:
    """Pay a bill with a card on file, less any charge in dispute."""
    bill = _in_state(db.bills.edit(bill_id), "bill_id", "unpaid")
    if card_id not in terms.holder(db, bill).cards:
        raise NotFound("card", card_id)
    paid = round(sum(charge.amount for charge in bill.charges.values() if charge.status != "disputed"), 2)
    bill.update(status="paid", paid_with=card_id, amount_paid=paid)
    return bill


@tool("write", says="Credit {charge_id}")
def credit_charge(db: Db, bill_id: BillId, charge_id: ChargeId) -> Record:
    """Give a charge back on the next bill. Unless it is a duplicate, this is recorded as a courtesy credit."""
    bill = db.bills.edit(bill_id)
    charge = _in_state(terms.charge_on(bill, charge_id), "charge_id", "billed")
    charge.status = "credited"
    if not terms.is_duplicate(bill, charge_id):
        db.customers.edit(bill.customer_id).last_courtesy_credit_on = _today(db)
    return Record(charge, credited=-_bill(db, bill, -charge.amount, "charge_id", signed=True))


@tool("write", says="Dispute {charge_id}")
def dispute_charge(db: Db, bill_id: BillId, charge_id: ChargeId) -> Record:
    """Send a charge to the billing team for a ruling."""
    charge = _in_state(terms.charge_on(db.bills.edit(bill_id), charge_id), "charge_id", "billed")
    charge.status = "disputed"
    return charge


@tool("write", says="Credit {line_id} ${amount} for {outage_id}")
def credit_outage(
    db: Db, line_id: LineId, outage_id: Annotated[str, Ref("outages")], amount: Annotated[float, "In dollars."]
) -> Record:
    """Put a credit for an outage on the next bill."""
    line = _line(db, line_id)
    _check_amount(amount, "amount")
    line.outages_credited.append(db.outages[outage_id].outage_id)
    return Record(line, credited=-_bill(db, line, -amount, "amount", signed=True))


@tool("write", says="Take back {device_id} as {condition}, and refund ${refund} to {refund_to}")
def return_device(
    db: Db,
    device_id: DeviceId,
    condition: Literal["unopened", "opened", "faulty"],
    refund: Annotated[float, "In dollars, after any fee."],
    refund_to: Annotated[str, 'The id of a card on file, or "next bill".'],
) -> Record:
    """Take a device back, and refund it."""
    device = _in_state(db.devices.edit(device_id), "device_id", "delivered")
    _check_amount(refund, "refund")
    if refund_to == terms.NEXT_BILL:
        _bill(db, device, -refund, "refund", signed=True)
    elif refund_to not in terms.holder(db, device).cards:
        raise NotFound("card", refund_to)
    device.update(status="returned", condition=condition, refund=refund, refunded_to=refund_to)
    return device


@tool("write", says="Replace {device_id} as {problem}, for ${fee}")
def replace_device(
    db: Db, device_id: DeviceId, problem: Literal["faulty", "damaged"], fee: Annotated[float, "In dollars, 0 for none."]
) -> Record:
    """Ship the same model in exchange for a device, and put the fee on the next bill."""
    device = _in_state(db.devices.edit(device_id), "device_id", "delivered")
    device.update(status="replaced", condition=problem)
    return Record(device, charged=_bill(db, device, fee, "fee"))


def _send_code(db: Db, customer_id: str, to: str) -> str:
    code = str(100_000 + crc32(f"{customer_id} {to}".encode()) % 900_000)
    db.codes.add(customer_id, {"customer_id": customer_id, "sent_to": to, "code": code})
    return f"A code was sent to {to}."


def _owned(db: Db, table: str, customer_id: str) -> list[Record]:
    if customer_id not in db.customers:
        raise NotFound("customer", customer_id)
    return list(db[table].where(customer_id=customer_id).values())


def _today(db: Db) -> str:
    return db.now.date().isoformat()


def _check(condition: object, problem: str, kind: str, argument: str) -> None:
    if not condition:
        raise ToolError(problem, kind, argument)


def _check_amount(amount: float, argument: str, signed: bool = False) -> None:
    _check(signed or amount >= 0, "This amount can't be negative.", "invalid_value", argument)
    fits = abs(amount) < 100_000 and round(amount, 2) == amount
    _check(fits, "An amount must be in whole cents, and under $100,000.", "invalid_value", argument)


def _bill(db: Db, record: Record, amount: float, argument: str, signed: bool = False) -> float:
    """Puts an amount on the next bill of the record's customer."""
    _check_amount(amount, argument, signed)
    customer = db.customers.edit(record.customer_id)
    customer.next_bill_extras = round(customer.next_bill_extras + amount, 2)
    return amount


def _in_state(record: Record, argument: str, *statuses: str) -> Record:
    problem = f"The {argument.removesuffix('_id')} is {record.status}, not {' or '.join(statuses)}."
    _check(record.status in statuses, problem, "wrong_status", argument)
    return record


def _line(db: Db, line_id: str) -> Record:
    return _in_state(db.lines.edit(line_id), "line_id", "active", "suspended")
