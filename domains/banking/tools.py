"""The bank's tools. They keep the books straight, and leave the policy to the agent."""

from itertools import count
from typing import Annotated, Literal

from domains.banking import ledger
from domains.kit import Db, Json, NotFound, Record, Ref, ToolError, tool
from domains.kit.common_tools import calculate, transfer_to_human_agents  # noqa: F401
from domains.kit.state import Table

CustomerId = Annotated[str, Ref("customers")]
AccountId = Annotated[str, Ref("accounts")]
CardId = Annotated[str, Ref("cards")]
TransactionId = Annotated[str, Ref("accounts.*.transactions")]
Dollars = Annotated[float, "In dollars, to the cent."]


@tool("read", says="Check that the caller is {first_name} {last_name}")
def verify_caller(
    db: Db, first_name: str, last_name: str, date_of_birth: Annotated[str, "As YYYY-MM-DD."], passphrase: str
) -> str:
    """Check a caller's security details. Gives their customer id if all four are right."""
    given = _folded(first_name, last_name, date_of_birth, passphrase)
    for id in db.customers.find(_security_details, given):
        return id
    raise NotFound("customer", "with these security details")


@tool("read", says="Look up {customer_id}")
def get_customer(db: Db, customer_id: CustomerId) -> Record:
    """Get a customer's profile: tier, contact details and when each last changed, and the state of online banking."""
    return _profile(db.customers[customer_id])


@tool("read", says="List the accounts of {customer_id}")
def list_accounts(db: Db, customer_id: CustomerId) -> list[Record]:
    """List the accounts that a customer holds, alone or jointly, without their transactions."""
    return [_summary(account) for account in db.accounts.holding("holders", _known(db, customer_id)).values()]


@tool("read", says="Look up {account_id}")
def get_account(db: Db, account_id: AccountId) -> Record:
    """Get an account with its holders' names and its transactions. Money out is negative, held payments included."""
    account = db.accounts[account_id]
    return Record(account, holder_names={id: ledger.full_name(db.customers[id]) for id in account.holders})


@tool("read", says="List the cards of {customer_id}")
def list_cards(db: Db, customer_id: CustomerId) -> list[Record]:
    """List a customer's debit cards, with why any is frozen."""
    return list(db.cards.where(customer_id=_known(db, customer_id)).values())


@tool("read", says="List the payees of {customer_id}")
def list_payees(db: Db, customer_id: CustomerId) -> list[Record]:
    """List a customer's saved payees, with when each was added."""
    return list(db.payees.where(customer_id=_known(db, customer_id)).values())


@tool("write", says="Freeze {card_id} as {reason}")
def freeze_card(db: Db, card_id: CardId, reason: Literal["misplaced", "stolen"]) -> Record:
    """Stop an active card from being used."""
    card = _in_state(db.cards.edit(card_id), "card_id", "active")
    card.update(status="frozen", frozen_because=reason)
    return card


@tool("write", says="Unfreeze {card_id}")
def unfreeze_card(db: Db, card_id: CardId) -> Record:
    """Let a frozen card be used again."""
    card = _in_state(db.cards.edit(card_id), "card_id", "frozen")
    card.update(status="active", frozen_because=None)
    return card


@tool("write", says="Replace {card_id}, by {delivery}")
def replace_card(db: Db, card_id: CardId, delivery: Literal["mail", "branch"]) -> Record:
    """Cancel a card and order a new one, mailed to the address on file or collected at a branch."""
    old = _in_state(db.cards.edit(card_id), "card_id", "active", "frozen")
    old.update(status="cancelled", frozen_because=None)
    id = _new_id(db.cards, "card")
    sent_to = db.customers[old.customer_id].address if delivery == "mail" else None
    new = {"card_id": id, "customer_id": old.customer_id, "account_id": old.account_id, "status": "ordered"}
    return db.cards.add(id, new | {"replaces": card_id, "delivery": delivery, "sent_to": sent_to})


@tool("write", says="Unlock online banking for {customer_id}")
def unlock_online_banking(db: Db, customer_id: CustomerId) -> Record:
    """Let a customer who is locked out sign in again."""
    customer = db.customers.edit(customer_id)
    _check(customer.online_banking == "locked", "Online banking is not locked.", "not_locked", "customer_id")
    customer.update(online_banking="active", locked_by=None)
    return _profile(customer)


@tool("write", says="Change the phone number of {customer_id} to {phone}")
def update_phone(db: Db, customer_id: CustomerId, phone: Annotated[str, "Ten digits, as 303-555-0142."]) -> Record:
    """Change a customer's phone number."""
    digits = "".join(character for character in phone if character.isdecimal()).removeprefix("1")
    _check(len(digits) == 10, "A phone number has ten digits.", "invalid_value", "phone")
    return _update_contact(db, customer_id, "phone", f"{digits[:3]}-{digits[3:6]}-{digits[6:]}")


@tool("write", says="Change the email of {customer_id} to {email}")
def update_email(db: Db, customer_id: CustomerId, email: str) -> Record:
    """Change a customer's email address."""
    _check("@" in email, "An email address has an @.", "invalid_value", "email")
    return _update_contact(db, customer_id, "email", email.strip().lower())


@tool("write", says="Change the address of {customer_id} to {street}, {city}")
def update_address(
    db: Db, customer_id: CustomerId, street: str, city: str, state: Annotated[str, "Two letters."], zip: str
) -> Record:
    """Change a customer's home address."""
    return _update_contact(db, customer_id, "address", {"street": street, "city": city, "state": state, "zip": zip})


@tool("write", says="Lift the block on {account_id}")
def reactivate_account(db: Db, account_id: AccountId) -> Record:
    """Lift the block on an account."""
    account = _in_state(db.accounts.edit(account_id), "account_id", "blocked")
    account.update(status="open", blocked_because=None)
    return _summary(account)


@tool("write", says="Close {account_id}")
def close_account(db: Db, account_id: AccountId) -> Record:
    """Close an account for good, and cancel its cards."""
    account = _account(db, account_id)
    account.update(status="closed", blocked_because=None)
    for id in db.cards.where(account_id=account_id):
        db.cards.edit(id).update(status="cancelled", frozen_because=None)
    return _summary(account)


@tool("write", says="Take {holder_id} off {account_id}")
def remove_holder(db: Db, account_id: AccountId, holder_id: Annotated[str, Ref("accounts.*.holders")]) -> Record:
    """Take one holder off a joint account, and cancel their cards for it. The money stays with the other."""
    account = _account(db, account_id)
    if holder_id not in account.holders:
        raise NotFound("holder", holder_id)
    _check(len(account.holders) > 1, "The account has no other holder.", "not_joint", "account_id")
    account.holders.remove(holder_id)
    account.update(mandate="sole", approvals=[])
    for id in db.cards.where(account_id=account_id, customer_id=holder_id):
        db.cards.edit(id).update(status="cancelled", frozen_because=None)
    return _summary(account)


@tool("write", says="Set the daily limit of {account_id} to ${limit}")
def set_daily_limit(db: Db, account_id: AccountId, limit: Annotated[int, "In whole dollars."]) -> Record:
    """Set how much can be sent to payees from an account in one day."""
    account = _account(db, account_id)
    _check(limit >= 0, "A limit can't be negative.", "invalid_value", "limit")
    account.daily_limit = limit
    return _summary(account)


@tool("write", says="Refund the fee {transaction_id}")
def refund_fee(db: Db, account_id: AccountId, transaction_id: TransactionId) -> Record:
    """Give back a fee that the bank charged."""
    account, fee = _transaction(db, account_id, transaction_id, "fee", "posted")
    fee.status = "refunded"
    refund = ledger.post(db, account, "fee refund", -fee.amount, f"Refund of {fee.description}")
    return Record(refund, balance=account.balance)


@tool("write", says="Dispute {transaction_id} as {reason}")
def dispute_purchase(
    db: Db,
    account_id: AccountId,
    transaction_id: TransactionId,
    reason: Literal["unauthorized", "not received", "wrong amount"],
) -> Record:
    """Open a dispute about a card purchase."""
    _, purchase = _transaction(db, account_id, transaction_id, "purchase", "posted")
    purchase.update(status="disputed", disputed_because=reason)
    return purchase


@tool("write", says="Add the payee {name}, account {account_number}")
def add_payee(db: Db, customer_id: CustomerId, name: str, account_number: Annotated[str, "Digits only."]) -> Record:
    """Save someone whom the customer wants to pay."""
    _check(account_number.isdecimal(), "An account number is digits only.", "invalid_value", "account_number")
    saved = db.payees.where(customer_id=_known(db, customer_id), account_number=account_number)
    _check(not saved, f"That account is already saved, as {', '.join(saved)}.", "payee_exists", "account_number")
    id = _new_id(db.payees, "payee")
    payee = {"payee_id": id, "customer_id": customer_id, "name": name, "account_number": account_number}
    return db.payees.add(id, payee | {"added_at": db.now.isoformat()})


@tool("write", says="Move ${amount} from {account_id} to {to_account_id}")
def move_money(
    db: Db, account_id: Annotated[AccountId, "The account to take it from."], to_account_id: AccountId, amount: Dollars
) -> Record:
    """Move money between two accounts at this bank, at once and for free."""
    source, target = _account(db, account_id), _account(db, to_account_id, "to_account_id")
    _check(account_id != to_account_id, "The two accounts are the same.", "same_account", "to_account_id")
    _check_amount(amount)
    ledger.post(db, source, "move", -amount, f"To {ledger.account_name(target)}", recipient=to_account_id)
    ledger.post(db, target, "move", amount, f"From {ledger.account_name(source)}")
    return Record(amount=amount, from_balance=source.balance, to_balance=target.balance)


@tool("write", says="Pay ${amount} to {payee_id} from {account_id}, {speed}")
def send_payment(
    db: Db,
    account_id: AccountId,
    payee_id: Annotated[str, Ref("payees")],
    amount: Dollars,
    speed: Annotated[Literal["standard", "wire"], "A wire arrives the same day, and may have a fee."],
) -> Record:
    """Pay a saved payee, and charge any fee to the same account."""
    account, payee = _account(db, account_id), db.payees[payee_id]
    _check_amount(amount)
    payment = ledger.post(db, account, "payment", -amount, payee.name, recipient=payee_id, speed=speed)
    if fee := ledger.wire_fee(db, payee, speed):
        ledger.post(db, account, "fee", -fee, "Wire fee")
    return Record(payment, fee=fee, balance=account.balance)


@tool("write", says="Release the held payment {transaction_id}")
def release_payment(db: Db, account_id: AccountId, transaction_id: TransactionId) -> Record:
    """Let a held payment go to its recipient."""
    _, payment = _transaction(db, account_id, transaction_id, "payment", "held")
    payment.status = "posted"
    return payment


@tool("write", says="Cancel the held payment {transaction_id}")
def cancel_payment(db: Db, account_id: AccountId, transaction_id: TransactionId) -> Record:
    """Cancel a held payment, and put its money back in the account."""
    account, payment = _transaction(db, account_id, transaction_id, "payment", "held")
    payment.status = "cancelled"
    account.balance = round(account.balance - payment.amount, 2)
    return Record(payment, balance=account.balance)


def _folded(*texts: str) -> tuple[str, ...]:
    return tuple(" ".join(text.casefold().split()) for text in texts)


def _security_details(customer: Record) -> list[tuple[str, ...]]:
    return [_folded(customer.name.first_name, customer.name.last_name, customer.date_of_birth, customer.passphrase)]


def _known(db: Db, customer_id: str) -> str:
    if customer_id not in db.customers:
        raise NotFound("customer", customer_id)
    return customer_id


def _profile(customer: Record) -> Record:
    return Record({name: value for name, value in customer.items() if name != "passphrase"})


def _summary(account: Record) -> Record:
    return Record({name: value for name, value in account.items() if name != "transactions"})


def _new_id(table: Table, prefix: str) -> str:
    return next(id for number in count(90_001) if (id := f"{prefix}_{number}") not in table)


def _check(condition: object, problem: str, kind: str, argument: str) -> None:
    if not condition:
        raise ToolError(problem, kind, argument)


def _check_amount(amount: float) -> None:
    fits = 0 < amount < 1e9 and round(amount, 2) == amount
    _check(fits, "An amount must be above zero, under a billion, and in whole cents.", "invalid_value", "amount")


def _in_state(record: Record, argument: str, *statuses: str) -> Record:
    problem = f"The {argument.split('_')[-2]} is {record.status}, not {' or '.join(statuses)}."
    _check(record.status in statuses, problem, "wrong_status", argument)
    return record


def _account(db: Db, account_id: str, argument: str = "account_id") -> Record:
    return _in_state(db.accounts.edit(account_id), argument, "open", "blocked")


def _transaction(db: Db, account_id: str, transaction_id: str, kind: str, status: str) -> tuple[Record, Record]:
    account = _account(db, account_id)
    entry = ledger.transaction(account, transaction_id)
    _check(entry.kind == kind, f"{transaction_id} is a {entry.kind}, not a {kind}.", "wrong_kind", "transaction_id")
    return account, _in_state(entry, "transaction_id", status)


def _update_contact(db: Db, customer_id: str, detail: str, value: Json) -> Record:
    customer = db.customers.edit(customer_id)
    if customer[detail] != value:
        customer[detail] = value
        customer.changed_on[detail] = db.now.date().isoformat()
    return _profile(customer)
