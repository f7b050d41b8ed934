"""The policy's rules on ending a line, and on sending a device back."""

from domains.kit import ALLOWED, Case, Db, Ruling, broken, require, rule, unknown
from domains.kit.money import dollars

from . import terms
from .facts import NEEDS_A_PERSON

CANCEL, RETURN, REPLACE = "cancel_line", "return_device", "replace_device"
APPROVAL_DAYS, SUPERVISOR_LIMIT = 30, 150
RETURN_DAYS = 30


def _has_documents(db: Db, line_id: str) -> bool:
    documents = terms.holder(db, db.lines[line_id]).documents
    return any(document.line_id == line_id and document.status == "verified" for document in documents)


def _has_approval(db: Db, line_id: str) -> bool:
    may = ["manager", *["supervisor"] * (terms.termination_fee(db, line_id).value <= SUPERVISOR_LIMIT)]
    approvals = terms.holder(db, db.lines[line_id]).approvals
    return any(a.line_id == line_id and a.by in may and terms.within(db, a.date, APPROVAL_DAYS) for a in approvals)


@rule("termination.fee", on=CANCEL)
def the_fee_follows_the_contract(db: Db, line_id: str, fee: float) -> Ruling:
    return terms.amount_is(fee, terms.termination_fee(db, line_id), "fee")


@rule("termination.documents", on=CANCEL)
def documents_must_be_verified(db: Db, line_id: str, waiver: str) -> Ruling:
    problem = "No verified military orders or death certificate is on file for this line."
    return require(waiver != "documents" or _has_documents(db, line_id), problem, "waiver")


@rule("termination.approval", on=CANCEL)
def approvals_must_be_recent_and_senior_enough(db: Db, line_id: str, waiver: str) -> Ruling:
    fee = dollars(terms.termination_fee(db, line_id).value)
    problem = f"Nobody who may waive a fee of {fee} has approved it for this line within {APPROVAL_DAYS} days."
    return require(waiver != "approval" or _has_approval(db, line_id), problem, "waiver")


@rule("termination.entitled", on=CANCEL)
def a_fee_that_can_be_waived_is(db: Db, line_id: str, waiver: str) -> Ruling:
    if not terms.termination_fee(db, line_id).value:
        return ALLOWED
    if _has_documents(db, line_id):
        return require(waiver == "documents", "Verified documents are on file, so they waive the fee.", "waiver")
    return require(waiver != "none" or not _has_approval(db, line_id), "An approval on file waives the fee.", "waiver")


@rule("termination.coverage", on=CANCEL, instead="transfer_to_human_agents")
def a_supervisor_decides_for_those_who_leave_coverage(db: Db, case: Case, line_id: str, waiver: str) -> Ruling:
    if waiver != "none" or not terms.termination_fee(db, line_id).value:
        return ALLOWED
    if (reason := case.fact(NEEDS_A_PERSON.name)) is None:
        return unknown("The task doesn't say whether the customer is moving outside our coverage.")
    return require(
        reason != "moving outside coverage", "A supervisor decides the fee of a customer who leaves coverage."
    )


@rule("termination.main-line", on=CANCEL)
def the_main_line_goes_last(db: Db, line_id: str) -> Ruling:
    line = db.lines[line_id]
    if line.number != terms.holder(db, line).phone:
        return ALLOWED
    lines = db.lines.where(customer_id=line.customer_id)
    others = [other.number for id, other in lines.items() if id != line_id and other.status != "cancelled"]
    return require(not others, f"This is the main line, and the account still has {', '.join(others)}.", "line_id")


@rule("return.window", on=RETURN)
def returns_come_in_time(db: Db, device_id: str) -> Ruling:
    days = terms.days_since(db, db.devices[device_id].delivered_on)
    return require(days <= RETURN_DAYS, f"The device was delivered {days} days ago.", "device_id")


@rule("return.clearance", on=RETURN)
def clearance_is_final_unless_faulty(db: Db, device_id: str, condition: str) -> Ruling:
    allowed = condition == "faulty" or not db.devices[device_id].clearance
    return require(allowed, "The device was sold on clearance, and is not faulty.", "device_id")


@rule("return.refund", on=RETURN)
def opened_boxes_pay_for_restocking(db: Db, device_id: str, condition: str, refund: float) -> Ruling:
    return terms.amount_is(refund, terms.refund(db, device_id, condition), "refund")


@rule("return.destination", on=RETURN)
def refunds_go_back_the_way_they_came(db: Db, device_id: str, refund_to: str) -> Ruling:
    device = db.devices[device_id]
    card = terms.holder(db, device).cards[device.paid_with]
    paid = f"The {card.brand} ending {card.last_four} paid for the device"
    if terms.has_expired(db, card):
        return require(
            refund_to == terms.NEXT_BILL, f"{paid} and has expired, so the refund goes on the next bill.", "refund_to"
        )
    return require(refund_to == device.paid_with, f"{paid}, so the refund goes there.", "refund_to")


@rule("device.lock", on=(RETURN, REPLACE))
def the_activation_lock_is_off(db: Db, device_id: str) -> Ruling:
    return require(not db.devices[device_id].activation_lock, "The activation lock is still on.", "device_id")


@rule("device.warranty", on=REPLACE)
def replacements_need_a_warranty_or_protection(db: Db, device_id: str, problem: str, fee: float) -> Ruling:
    device, due = db.devices[device_id], terms.replacement_fee(db, device_id, problem)
    if due.value and not device.protection:
        return broken(
            f"The device is {problem}, was delivered on {device.delivered_on}, and has no protection.", "device_id"
        )
    return terms.amount_is(fee, due, "fee")


ENDING_RULES = [
    the_fee_follows_the_contract,
    documents_must_be_verified,
    approvals_must_be_recent_and_senior_enough,
    a_fee_that_can_be_waived_is,
    a_supervisor_decides_for_those_who_leave_coverage,
    the_main_line_goes_last,
    returns_come_in_time,
    clearance_is_final_unless_faulty,
    opened_boxes_pay_for_restocking,
    refunds_go_back_the_way_they_came,
    the_activation_lock_is_off,
    replacements_need_a_warranty_or_protection,
]
