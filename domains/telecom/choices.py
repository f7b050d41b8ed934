"""What each argument of a telecom write could be, and what customers call it."""

from collections.abc import Iterator

from domains.kit import Case, Db, Derived, Option, Record, Request, choices, derived, label
from domains.kit.money import dollars

from . import terms
from .charge_rules import CREDIT, DISPUTE
from .ending_rules import CANCEL, REPLACE, RETURN
from .plan_rules import ADD_PASS, CHANGE, is_dearer

_ON_LINES = ("text_code", CHANGE, ADD_PASS, "enable_roaming", "suspend_line", "restore_line", CANCEL, "credit_outage")
_TURNING_ON, _TURNING_OFF = ("turn on", "switch on"), ("turn off", "switch off")

requests = [
    Request("text_code", ("text",), about=("code",)),
    Request("email_code", ("email",), about=("code",)),
    Request(CHANGE, ("upgrade", "downgrade")),
    Request(CHANGE, ("change", "switch", "move", "put"), about=("plan",)),
    Request(ADD_PASS, ("add", "buy", "get", "purchase"), about=("pass",)),
    Request("enable_roaming", ("enable", "allow", "activate"), about=("roaming",)),
    Request("suspend_line", ("suspend", "block")),
    Request("restore_line", ("restore", "reconnect", "unsuspend")),
    Request(CANCEL, ("cancel", "terminate", "disconnect")),
    Request("pay_bill", ("pay", "settle"), about=("bill",)),
    Request(CREDIT, ("credit", "refund", "remove", "reverse", "waive"), about=("charge", "late fee")),
    Request(DISPUTE, ("dispute", "contest")),
    Request("credit_outage", ("credit", "compensate", "refund"), about=("outage",)),
    Request(RETURN, ("return", "send back")),
    Request(REPLACE, ("replace", "replacement")),
    Request("turn_data_roaming_on", _TURNING_ON, about=("roaming",)),
    Request("turn_airplane_mode_off", _TURNING_OFF, about=("airplane",)),
    Request("turn_activation_lock_off", _TURNING_OFF, about=("lock",)),
    Request("transfer_to_human_agents", ("human", "representative", "real person")),
]


@label("customers")
def customer(record: Record) -> str:
    return f"{record.name.first_name} {record.name.last_name} ({record.customer_id})"


@label("lines")
def line(db: Db, record: Record) -> str:
    state = [db.plans[record.plan_id].name, *[record.status] * (record.status != "active")]
    return f"{record.user}'s line {record.number} ({', '.join(state)})"


@label("phones")
def phone(db: Db, record: Record) -> str:
    return f"{db.lines[record.line_id].user}'s phone {record.number}"


@label("bills")
def bill(record: Record) -> str:
    return f"bill of {record.issued_on} ({dollars(record.total)}, {record.status})"


@label("devices")
def device(record: Record) -> str:
    return f"{record.model} delivered {record.delivered_on} ({dollars(record.price)})"


@label("plans")
def plan(record: Record) -> str:
    data = f"{record.data_gb} GB" if record.data_gb else "unlimited"
    return f"{record.name} ({dollars(record.price)}, {data}{', retired' * record.retired})"


@label("passes")
def roaming_pass(record: Record) -> str:
    return f"{record.name} pass ({dollars(record.price)})"


@label("outages")
def outage(record: Record) -> str:
    return f"{record.city} outage of {record.began_on} ({record.hours} hours)"


def _own(db: Db, case: Case, table: str) -> dict[str, Record]:
    return db[table].where(customer_id=case.customer)


def _line_option(db: Db, value: str, words: str, record: Record) -> Option:
    facts = {"number": record.number, "last_four": record.number[-4:]}
    is_main = record.number == terms.holder(db, record).phone
    names = (
        ["main line", "your own line", "your own phone"]
        if is_main
        else [f"{record.user}'s {n}" for n in ("line", "phone")]
    )
    return Option(value, words, facts, names)


@choices(_ON_LINES, "line_id")
def the_accounts_lines(db: Db, case: Case) -> Iterator[Option]:
    for id, record in _own(db, case, "lines").items():
        yield _line_option(db, id, line(db, record), record)


@choices(("turn_data_roaming_on", "turn_airplane_mode_off"), "phone_number", what="phone")
def the_accounts_phones(db: Db, case: Case) -> Iterator[Option]:
    for number, record in _own(db, case, "phones").items():
        yield _line_option(db, number, phone(db, record), db.lines[record.line_id])


@choices(CHANGE, "plan_id")
def the_plans(db: Db) -> Iterator[Option]:
    for id, record in db.plans.items():
        yield Option(id, plan(record), {"name": record.name, "price": record.price, "data_gb": record.data_gb or 1000})


@choices(CHANGE, "starts", what="start")
def the_starts(db: Db, line_id: str, plan_id: str) -> Iterator[Option]:
    dearer = is_dearer(db, line_id, plan_id)
    yield Option("today", "today", names=["today", "right away", "at once", "immediately"], usual=dearer)
    yield Option("next cycle", "with the next cycle", names=["next cycle", "next billing cycle"], usual=not dearer)


@derived(CHANGE, "charge", what="prorated charge")
def the_proration(db: Db, line_id: str, plan_id: str, starts: str) -> Derived:
    return terms.proration(db, line_id, plan_id, starts)


@choices(ADD_PASS, "country", open=True)
def the_countries(db: Db) -> Iterator[Option]:
    for country in dict.fromkeys(country for record in db.passes.values() for country in record.countries):
        yield Option(country, country, {"country": country})


@choices(ADD_PASS, "pass_id", what="pass")
def the_passes(db: Db) -> Iterator[Option]:
    for id, record in db.passes.items():
        facts = {"length": f"{record.days}-day", "zone": record.zone, "price": record.price}
        yield Option(id, roaming_pass(record), facts)


@choices("suspend_line", "reason")
def the_reasons_to_suspend() -> Iterator[Option]:
    yield Option("lost", "lost", names=["lost", "misplaced", "mislaid", "can't find"])
    yield Option("stolen", "stolen", names=["stolen", "stole", "theft", "robbed", "pickpocket", "snatched"])


@derived(CANCEL, "fee", what="early-termination fee")
def the_termination_fee(db: Db, line_id: str) -> Derived:
    return terms.termination_fee(db, line_id)


@choices(CANCEL, "waiver")
def the_grounds_for_a_waiver() -> Iterator[Option]:
    # The records decide, whatever the customer calls it.
    yield Option("none", "no waiver")
    yield Option("documents", "waived on documents")
    yield Option("approval", "waived by approval")


@choices(("pay_bill", CREDIT, DISPUTE), "bill_id")
def the_accounts_bills(db: Db, case: Case) -> Iterator[Option]:
    for id, record in _own(db, case, "bills").items():
        yield Option(id, bill(record), {"date": record.issued_on, "total": record.total})


@choices((CREDIT, DISPUTE), "charge_id")
def the_bills_charges(db: Db, bill_id: str) -> Iterator[Option]:
    for id, charge in db.bills[bill_id].charges.items():
        words = f"{charge.description}, {dollars(charge.amount)} ({id})"
        yield Option(id, words, {"description": charge.description, "amount": charge.amount})


def _cards(holder: Record) -> Iterator[Option]:
    for id, card in holder.cards.items():
        words = f"{card.brand} ending {card.last_four} (good through {card.expires})"
        yield Option(id, words, {"brand": card.brand, "last_four": card.last_four})


@choices("pay_bill", "card_id")
def the_cards_on_file(db: Db, bill_id: str) -> Iterator[Option]:
    return _cards(terms.holder(db, db.bills[bill_id]))


@choices("credit_outage", "outage_id")
def the_outages(db: Db) -> Iterator[Option]:
    for id, record in db.outages.items():
        yield Option(id, outage(record), {"date": record.began_on, "city": record.city})


@derived("credit_outage", "amount", what="credit")
def the_outage_credit(db: Db, line_id: str, outage_id: str) -> Derived:
    return terms.outage_credit(db, line_id, outage_id)


@choices((RETURN, REPLACE, "turn_activation_lock_off"), "device_id")
def the_accounts_devices(db: Db, case: Case) -> Iterator[Option]:
    for id, record in _own(db, case, "devices").items():
        yield Option(id, device(record), {"model": record.model, "date": record.delivered_on, "price": record.price})


_FAULTY = Option("faulty", "faulty", names=["faulty", "defective", "defect", "malfunction"])


@choices(RETURN, "condition")
def the_conditions() -> Iterator[Option]:
    yield Option("unopened", "unopened", names=["unopened", "sealed", "shrink-wrap"])
    yield Option("opened", "opened", names=["opened", "unboxed", "unpacked"])
    yield _FAULTY


@derived(RETURN, "refund")
def the_refund(db: Db, device_id: str, condition: str) -> Derived:
    return terms.refund(db, device_id, condition)


@choices(RETURN, "refund_to", what="place for the refund")
def the_places_for_a_refund(db: Db, device_id: str) -> Iterator[Option]:
    yield from _cards(terms.holder(db, db.devices[device_id]))
    yield Option(terms.NEXT_BILL, "the next bill", names=["next bill", "bill credit"])


@choices(REPLACE, "problem")
def the_problems() -> Iterator[Option]:
    yield _FAULTY
    yield Option("damaged", "damaged", names=["damaged", "cracked", "dropped", "smashed", "shattered"])


@derived(REPLACE, "fee")
def the_replacement_fee(db: Db, device_id: str, problem: str) -> Derived:
    return terms.replacement_fee(db, device_id, problem)
