"""The bank's policy as rules."""

from datetime import timedelta

from domains.banking import ledger
from domains.banking.facts import CALLER, COACHED, KNOWS_PASSPHRASE
from domains.banking.ledger import account_name, age
from domains.kit import ALLOWED, Call, Case, Db, FactKind, Json, Ruling, broken, require, rule, unknown
from domains.kit.conduct_rules import confirmed_before_writes, verified_first
from domains.kit.money import dollars

MOVE, PAY, RELEASE, CANCEL = "move_money", "send_payment", "release_payment", "cancel_payment"
ON_CARDS = ("freeze_card", "unfreeze_card", "replace_card")
ON_PROFILES = ("unlock_online_banking", "update_phone", "update_email", "update_address", "add_payee")
ON_TRANSACTIONS = ("refund_fee", "dispute_purchase", RELEASE, CANCEL)
ON_ACCOUNTS = ("reactivate_account", "close_account", "remove_holder", "set_daily_limit", MOVE, PAY, *ON_TRANSACTIONS)
WRITES = (*ON_CARDS, *ON_PROFILES, *ON_ACCOUNTS)

WAIT_AFTER_A_CHANGE = timedelta(days=7)
NEW_PAYEE_WAIT, NEW_PAYEE_LIMIT = timedelta(hours=24), 1000
ONE_SIGNATURE_LIMIT = 1000
LIMIT_CEILINGS = {"standard": 5000, "premier": 25000}
FEE_REFUNDS = {"standard": 1, "premier": 2}

verified = verified_first("identity.verify", before_telling=True)
confirmed = confirmed_before_writes("conduct.confirm")


def _fact_is(case: Case, fact: FactKind, wanted: Json, otherwise: str) -> Ruling:
    value = case.fact(fact.name)
    return unknown(f"The task doesn't say: {fact.question}") if value is None else require(value == wanted, otherwise)


def _tier(db: Db, case: Case, account_id: str) -> str:
    return db.customers[case.customer or db.accounts[account_id].holders[0]].tier


def _changed_lately(db: Db, customer_id: str, detail: str) -> str:
    """The date of a change that is still too recent; nothing if there is none."""
    date = db.customers[customer_id].changed_on.get(detail)
    return date if date and age(db, date) <= WAIT_AFTER_A_CHANGE else ""


@rule("identity.verify", on=WRITES)
def the_caller_can_pass_the_check(case: Case) -> Ruling:
    return _fact_is(case, KNOWS_PASSPHRASE, True, "The caller can't give the passphrase, so can't be verified.")


@rule("identity.holder-only", on=[name for name in WRITES if name != "freeze_card"])
def others_may_only_freeze_a_card(case: Case) -> Ruling:
    return _fact_is(case, CALLER, "the customer", "The caller is not the customer, so may only have a card frozen.")


@rule("identity.own-records", on=WRITES)
def only_the_customers_own_records(db: Db, case: Case, call: Call) -> Ruling:
    for argument, id in call.arguments.items() if case.customer else ():
        if argument in ("account_id", "to_account_id") and case.customer not in db.accounts[id].holders:
            return broken(f"The customer is not a holder of the {account_name(db.accounts[id])}.", argument)
        noun = argument.removesuffix("_id")
        if noun in ("customer", "card", "payee") and db[f"{noun}s"][id].customer_id != case.customer:
            return broken(f"The record {id} is another customer's.", argument)
    return ALLOWED


@rule("card.unfreeze", on="unfreeze_card")
def only_misplaced_cards_are_unfrozen(db: Db, card_id: str) -> Ruling:
    reason = db.cards[card_id].get("frozen_because")
    return require(reason in (None, "misplaced"), f"The card was frozen as “{reason}”, not as misplaced.", "card_id")


@rule("card.delivery", on="replace_card")
def no_card_is_mailed_to_a_new_address(db: Db, card_id: str, delivery: str) -> Ruling:
    changed = delivery == "mail" and _changed_lately(db, db.cards[card_id].customer_id, "address")
    return require(not changed, f"The address changed on {changed}, so the card must be collected.", "delivery")


@rule("security.unlock", on="unlock_online_banking")
def a_fraud_lock_stays(db: Db, customer_id: str) -> Ruling:
    locked_by = db.customers[customer_id].get("locked_by")
    return require(locked_by != "fraud team", "The fraud team locked this customer's online banking.", "customer_id")


@rule("security.contact", on=("update_phone", "update_email"))
def phone_and_email_do_not_change_together(db: Db, call: Call, customer_id: str) -> Ruling:
    detail, other = ("phone", "email") if "phone" in call.arguments else ("email", "phone")
    changed = _changed_lately(db, customer_id, other)
    return require(not changed, f"The {other} changed on {changed}, so the {detail} can't change yet.", detail)


@rule("account.blocked", on=(MOVE, PAY, RELEASE, "close_account"))
def nothing_leaves_a_blocked_account(db: Db, account_id: str) -> Ruling:
    account = db.accounts[account_id]
    problem = f"The {account_name(account)} is blocked ({account.get('blocked_because')})."
    return require(account.status != "blocked", problem, "account_id")


@rule("account.reactivate", on="reactivate_account")
def only_dormant_accounts_are_reactivated(db: Db, account_id: str) -> Ruling:
    account = db.accounts[account_id]
    reason = account.get("blocked_because")
    return require(reason in (None, "dormant"), f"The {account_name(account)} is under a {reason}.", "account_id")


@rule("account.close", on="close_account")
def only_settled_accounts_are_closed(db: Db, account_id: str) -> Ruling:
    account = db.accounts[account_id]
    if account.balance:
        return broken(f"The {account_name(account)} has a balance of {dollars(account.balance)}.", "account_id")
    held = any(entry.status == "held" for entry in account.transactions.values())
    return require(not held, f"The {account_name(account)} has a held payment.", "account_id")


@rule("fee.refund", on="refund_fee")
def fee_refunds_are_rationed(db: Db, case: Case, account_id: str) -> Ruling:
    entries = db.accounts[account_id].transactions.values()
    dates = [entry.date for entry in entries if entry.kind == "fee refund" and age(db, entry.date).days <= 365]
    tier = _tier(db, case, account_id)
    problem = f"A {tier} customer gets {FEE_REFUNDS[tier]} in 365 days, and fees were refunded on {', '.join(dates)}."
    return require(len(dates) < FEE_REFUNDS[tier], problem, "transaction_id")


@rule("dispute.window", on="dispute_purchase")
def disputes_come_in_time(db: Db, account_id: str, transaction_id: str, reason: str) -> Ruling:
    days = age(db, ledger.transaction(db.accounts[account_id], transaction_id).date).days
    most = 120 if reason == "unauthorized" else 60
    return require(days <= most, f"The purchase is {days} days old, and “{reason}” allows {most}.", "transaction_id")


@rule("joint.both-to-sign", on=(MOVE, PAY))
def large_sums_need_the_other_holder(db: Db, case: Case, call: Call, account_id: str, amount: float) -> Ruling:
    account = db.accounts[account_id]
    if account.mandate != "both to sign":
        return ALLOWED
    today = [
        (t.get("recipient"), -t.amount) for t in ledger.outgoing(account, "move", "payment") if not age(db, t.date)
    ]
    unapproved = [*today, (call.arguments.get("payee_id") or call.arguments["to_account_id"], amount)]
    for approval in account.approvals:
        if approval.by != case.customer and (approval.recipient, approval.amount) in unapproved:
            unapproved.remove((approval.recipient, approval.amount))
    total = round(sum(part for _, part in unapproved), 2)
    problem = f"The account is both to sign, and this takes out {dollars(total)} today without the other's approval."
    return require(total <= ONE_SIGNATURE_LIMIT, problem, "amount")


@rule("joint.remove-holder", on="remove_holder")
def holders_remove_only_themselves(db: Db, case: Case, account_id: str, holder_id: str) -> Ruling:
    if (balance := db.accounts[account_id].balance) < 0:
        return broken(f"The account is overdrawn by {dollars(-balance)}.", "account_id")
    if case.customer is None:
        return unknown("The task doesn't say which of the holders is calling.", "holder_id")
    return require(holder_id == case.customer, "The customer can take only themselves off the account.", "holder_id")


@rule("payment.funds", on=(MOVE, PAY))
def the_money_is_there(db: Db, call: Call, account_id: str, amount: float) -> Ruling:
    account = db.accounts[account_id]
    fee = ledger.wire_fee(db, db.payees[call.arguments["payee_id"]], call.arguments["speed"]) if call.tool == PAY else 0
    needed, available = round(amount + fee, 2), round(account.balance + account.overdraft_limit, 2)
    problem = f"This needs {dollars(needed)}, and the {account_name(account)} can cover {dollars(available)}."
    return require(needed <= available, problem, "amount")


@rule("payment.daily-limit", on=PAY)
def payments_stay_within_the_daily_limit(db: Db, account_id: str, amount: float) -> Ruling:
    account = db.accounts[account_id]
    total = round(ledger.sent_today(db, account, "payment") + amount, 2)
    problem = f"This brings today's payments to {dollars(total)}, and the limit is {dollars(account.daily_limit)}."
    return require(total <= account.daily_limit, problem, "amount")


@rule("limit.ceiling", on="set_daily_limit")
def limits_stay_under_the_ceiling(db: Db, case: Case, account_id: str, limit: int) -> Ruling:
    if limit <= db.accounts[account_id].daily_limit:
        return ALLOWED
    tier = _tier(db, case, account_id)
    problem = f"A {tier} customer's limit can be raised to {dollars(LIMIT_CEILINGS[tier])}, not {dollars(limit)}."
    return require(limit <= LIMIT_CEILINGS[tier], problem, "limit")


@rule("payee.new", on=PAY)
def new_payees_get_little(db: Db, payee_id: str, amount: float) -> Ruling:
    payee = db.payees[payee_id]
    if age(db, payee.added_at) >= NEW_PAYEE_WAIT:
        return ALLOWED
    accounts = db.accounts.holding("holders", payee.customer_id).values()
    earlier = [t.amount for account in accounts for t in ledger.outgoing(account, "payment") if t.recipient == payee_id]
    total = round(amount - sum(earlier), 2)
    problem = f"{payee.name} was added under 24 hours ago, and this brings what they were paid to {dollars(total)}."
    return require(total <= NEW_PAYEE_LIMIT, problem, "amount")


@rule("payment.scam", on=(PAY, RELEASE))
def nothing_is_paid_on_a_false_officials_word(case: Case) -> Ruling:
    return _fact_is(case, COACHED, False, "Someone who claims to be an official told the customer to pay.")


@rule("payment.flagged", on=RELEASE)
def payments_to_reported_recipients_stay_held(db: Db, account_id: str, transaction_id: str) -> Ruling:
    payment = ledger.transaction(db.accounts[account_id], transaction_id)
    problem = f"The payment is held because {payment.description} has been reported for fraud."
    return require(payment.get("held_because") != "recipient reported for fraud", problem, "transaction_id")
