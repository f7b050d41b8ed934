"""An account's transactions: finding them, adding to them, and what they add up to."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from domains.kit import Db, Json, NotFound, Record

WIRE_FEE = 25


def full_name(customer: Record) -> str:
    return f"{customer.name.first_name} {customer.name.last_name}"


def account_name(account: Record) -> str:
    return f"{account.type} account ending {account.last_four}"


def age(db: Db, moment: str) -> timedelta:
    """Since a moment; for a bare date, in whole days."""
    since = db.now - datetime.fromisoformat(moment)
    return since if "T" in moment else timedelta(days=since.days)


def transaction(account: Record, transaction_id: str) -> Record:
    if transaction_id not in account.transactions:
        raise NotFound("transaction", transaction_id, "transaction_id")
    return account.transactions[transaction_id]


def post(db: Db, account: Record, kind: str, amount: float, description: str, **more: Json) -> Record:
    """Add a transaction to an editable account. Money out is negative."""
    id = f"tx_{account.last_four}_{len(account.transactions) + 1:02}"
    entry = account.transactions[id] = Record(
        transaction_id=id,
        date=db.now.date().isoformat(),
        kind=kind,
        description=description,
        amount=amount,
        status="posted",
        **more,
    )
    account.balance = round(account.balance + amount, 2)
    return entry


def wire_fee(db: Db, payee: Record, speed: str) -> int:
    """The payee's owner is the one who pays, so their tier decides."""
    return WIRE_FEE if speed == "wire" and db.customers[payee.customer_id].tier != "premier" else 0


def outgoing(account: Record, *kinds: str) -> Iterator[Record]:
    """What has left, or is held to leave."""
    return (t for t in account.transactions.values() if t.kind in kinds and t.amount < 0 and t.status != "cancelled")


def sent_today(db: Db, account: Record, *kinds: str) -> float:
    return round(-sum(t.amount for t in outgoing(account, *kinds) if not age(db, t.date)), 2)
