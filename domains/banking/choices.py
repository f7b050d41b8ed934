"""What each argument of a banking write could be, and what customers call it."""

from collections.abc import Iterator

from domains.banking import ledger
from domains.banking.ledger import account_name, full_name
from domains.banking.rules import CANCEL, MOVE, ON_ACCOUNTS, ON_CARDS, ON_TRANSACTIONS, PAY, RELEASE
from domains.kit import Call, Case, Db, Json, Option, Record, Request, choices, label
from domains.kit.money import dollars

_CHANGING = ("change", "update", "switch", "correct", "set")
_KINDS = {"refund_fee": "fee", "dispute_purchase": "purchase", RELEASE: "payment", CANCEL: "payment"}

requests = [
    Request("freeze_card", ("freeze", "frozen", "block", "lock", "stop"), about=("card",)),
    Request("unfreeze_card", ("unfreeze", "unfrozen")),
    Request("unfreeze_card", ("unblock", "unlock", "reactivate"), about=("card",)),
    Request("replace_card", ("replace", "replacement", "reissue", "new card")),
    Request("unlock_online_banking", ("unlock", "unblock", "restore"), about=("online", "app", "login")),
    Request("update_phone", _CHANGING, about=("phone", "mobile", "cell")),
    Request("update_email", _CHANGING, about=("email",)),
    Request("update_address", _CHANGING, about=("address",)),
    Request("reactivate_account", ("reactivate", "unblock", "lift"), about=("account", "block", "checking", "savings")),
    Request("close_account", ("close", "shut")),
    Request("remove_holder", ("remove", "take off", "taken off", "take your name off")),
    Request("set_daily_limit", (*_CHANGING, "raise", "increase", "lower", "reduce"), about=("limit",)),
    Request("refund_fee", ("refund", "waive", "reverse"), about=("fee", "charge")),
    Request("dispute_purchase", ("dispute", "contest", "charge back")),
    Request("add_payee", ("add", "save", "set up"), about=("payee", "recipient")),
    Request(MOVE, ("move", "transfer", "sweep")),
    Request(PAY, ("pay", "send", "wire", "transfer")),
    Request(RELEASE, ("release", "let through", "push through")),
    Request(CANCEL, ("cancel", "stop", "call off"), about=("payment",)),
    Request("transfer_to_human_agents", ("human", "representative", "real person")),
]


@label("customers")
def customer(record: Record) -> str:
    return f"{full_name(record)} ({record.customer_id})"


@label("accounts")
def account(record: Record) -> str:
    state = [record.status] * (record.status != "open") + ["joint"] * (len(record.holders) > 1)
    return f"{account_name(record)} ({', '.join([record.nickname, dollars(record.balance), *state])})"


@label("cards")
def card(record: Record) -> str:
    return (
        f"card ending {record.last_four} ({record.status})" if "last_four" in record else f"new card {record.card_id}"
    )


@label("payees")
def payee(record: Record) -> str:
    return f"{record.name} (account ending {record.account_number[-4:]})"


def _accounts(db: Db, case: Case, lead: tuple[str, ...] = ()) -> Iterator[Option]:
    """`lead` has the words that tell a move's source from its target: "from your savings"."""
    for id, record in db.accounts.holding("holders", case.customer or "").items():
        called = [record.nickname, record.type, *["joint"] * (len(record.holders) > 1)]
        facts: dict[str, Json] = {"last_four": record.last_four, "balance": record.balance, "status": record.status}
        if not lead:
            facts = {"nickname": record.nickname, "type": record.type, **facts}
        names = [f"{word} {whose} {name}" for word in lead for whose in ("your", "the") for name in called]
        yield Option(id, account(record), facts, names or called[2:])


@choices([name for name in ON_ACCOUNTS if name != MOVE], "account_id")
def the_customers_accounts(db: Db, case: Case) -> Iterator[Option]:
    return _accounts(db, case)


@choices(MOVE, "account_id", what="account to take it from")
def the_accounts_to_move_from(db: Db, case: Case) -> Iterator[Option]:
    return _accounts(db, case, ("from", "out of", "in"))


@choices(MOVE, "to_account_id", what="account to put it in")
def the_accounts_to_move_to(db: Db, case: Case) -> Iterator[Option]:
    return _accounts(db, case, ("to", "into"))


@choices(ON_CARDS, "card_id")
def the_customers_cards(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.cards.where(customer_id=case.customer).items():
        linked = db.accounts[record.account_id]
        facts = {"last_four": record.get("last_four"), "account": linked.nickname, "status": record.status}
        yield Option(id, card(record), facts, ["joint"] * (len(linked.holders) > 1))


@choices(PAY, "payee_id")
def the_customers_payees(db: Db, case: Case) -> Iterator[Option]:
    for id, record in db.payees.where(customer_id=case.customer).items():
        facts = {"name": record.name, "account_number": record.account_number, "last_four": record.account_number[-4:]}
        yield Option(id, payee(record), facts | {"added": record.added_at})


@choices(ON_TRANSACTIONS, "transaction_id")
def the_accounts_transactions(db: Db, call: Call, account_id: str) -> Iterator[Option]:
    for id, entry in db.accounts[account_id].transactions.items():
        if entry.kind == _KINDS[call.tool]:
            facts = {"description": entry.description, "amount": abs(entry.amount), "date": entry.date}
            yield Option(id, f"{entry.description}, {dollars(abs(entry.amount))}, {entry.date} ({entry.status})", facts)


@choices("remove_holder", "holder_id")
def the_accounts_holders(db: Db, case: Case, account_id: str) -> Iterator[Option]:
    for id in db.accounts[account_id].holders:
        holder = db.customers[id]
        names = ["yourself", "your name", "your own name"] if id == case.customer else ["other holder"]
        yield Option(id, full_name(holder), {"first_name": holder.name.first_name}, names)


@choices((MOVE, PAY), "amount", open=True)
def the_amounts_that_need_no_figure(db: Db, call: Call, account_id: str) -> Iterator[Option]:
    source = db.accounts[account_id]
    if source.balance > 0:
        names = ["whole balance", "entire balance", "everything", "all the money", "whatever is left", "what is left"]
        yield Option(source.balance, f"the whole balance, {dollars(source.balance)}", {"amount": source.balance}, names)
    left = round(source.daily_limit - ledger.sent_today(db, source, "payment"), 2)
    if call.tool == PAY and 0 < left < source.balance:
        names = ["as much as the limit allows", "as much as your limit allows", "rest of the limit"]
        yield Option(left, f"what today's limit leaves, {dollars(left)}", {"amount": left}, names)


@choices(PAY, "speed")
def the_speeds() -> Iterator[Option]:
    yield Option("standard", "standard", names=["standard", "ordinary payment", "regular payment"], usual=True)
    yield Option("wire", "same-day wire", names=["wire", "same-day", "arrive today"])


@choices("replace_card", "delivery")
def the_ways_to_get_a_card() -> Iterator[Option]:
    yield Option("mail", "by mail", names=["mail", "post"], usual=True)
    yield Option("branch", "collected at a branch", names=["branch", "collect", "pick up", "pick it up"])


@choices("freeze_card", "reason")
def the_reasons_to_freeze() -> Iterator[Option]:
    yield Option("misplaced", "misplaced", names=["misplaced", "mislaid", "lost", "can't find"])
    yield Option("stolen", "stolen", names=["stolen", "stole", "theft", "robbed", "pickpocket", "snatched"])


@choices("dispute_purchase", "reason")
def the_reasons_to_dispute() -> Iterator[Option]:
    unknown = ["unauthorized", "never authorized", "not authorize", "never made", "not recognize", "don't recognize"]
    yield Option("unauthorized", "not authorized", names=unknown)
    yield Option(
        "not received", "not received", names=["never arrived", "never came", "never received", "not received"]
    )
    yield Option("wrong amount", "wrong amount", names=["wrong amount", "overcharged", "charged too much"])
