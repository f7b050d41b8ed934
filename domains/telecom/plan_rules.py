"""The policy's rules on plans and roaming."""

from domains.kit import ALLOWED, Db, Ruling, broken, require, rule
from domains.kit.money import dollars

from . import terms

CHANGE, ADD_PASS = "change_plan", "add_roaming_pass"
CONTRACT_FLOOR = 40
NEW_LINE_DAYS, TRUSTED_YEARS = 60, 2


def is_dearer(db: Db, line_id: str, plan_id: str) -> bool:
    return bool(db.plans[plan_id].price > db.plans[db.lines[line_id].plan_id].price)


@rule("plan.retired", on=CHANGE)
def retired_plans_take_no_lines(db: Db, plan_id: str) -> Ruling:
    return require(not db.plans[plan_id].retired, f"The {db.plans[plan_id].name} plan is retired.", "plan_id")


@rule("plan.age", on=CHANGE)
def the_holder_is_old_enough(db: Db, line_id: str, plan_id: str) -> Ruling:
    plan, age = db.plans[plan_id], terms.years_since(db, terms.holder(db, db.lines[line_id]).date_of_birth)
    problem = f"The holder is {age}, and {plan.name} is for those of {plan.minimum_age} or more."
    return require(age >= (plan.minimum_age or 0), problem, "plan_id")


@rule("plan.downgrade", on=CHANGE)
def cheaper_plans_wait_for_the_next_cycle(db: Db, line_id: str, plan_id: str, starts: str) -> Ruling:
    line, plan = db.lines[line_id], db.plans[plan_id]
    if starts != "today" or plan.price >= db.plans[line.plan_id].price:
        return ALLOWED
    if not terms.within(db, line.activated_on, terms.TRIAL_DAYS):
        return broken(f"The line was activated on {line.activated_on}, so a cheaper plan can't start today.", "starts")
    problem = f"The line has used {line.data_used_gb} GB this cycle, and {plan.name} has {plan.data_gb}."
    return require(plan.data_gb is None or line.data_used_gb <= plan.data_gb, problem, "starts")


@rule("plan.proration", on=CHANGE)
def changes_are_prorated(db: Db, line_id: str, plan_id: str, starts: str, charge: float) -> Ruling:
    return terms.amount_is(charge, terms.proration(db, line_id, plan_id, starts), "charge")


@rule("plan.once", on=CHANGE)
def one_change_a_cycle(db: Db, line_id: str, plan_id: str, starts: str) -> Ruling:
    line = db.lines[line_id]
    if (line.plan_changed_on or "") < terms.holder(db, line).cycle_began:
        return ALLOWED
    allowance = db.plans[line.plan_id].data_gb
    ran_out = allowance is not None and line.data_used_gb >= allowance
    problem = f"The line's plan was changed on {line.plan_changed_on}, in this billing cycle."
    return require(ran_out and starts == "today" and is_dearer(db, line_id, plan_id), problem, "line_id")


@rule("plan.contract", on=CHANGE)
def contracts_keep_a_floor(db: Db, line_id: str, plan_id: str) -> Ruling:
    line, plan = db.lines[line_id], db.plans[plan_id]
    problem = f"The contract runs to {line.contract_ends}, and {plan.name} is only {dollars(plan.price)} a month."
    return require(
        plan.price >= CONTRACT_FLOOR or plan.minimum_age or not terms.under_contract(db, line), problem, "plan_id"
    )


@rule("roaming.zone", on=ADD_PASS)
def the_pass_covers_the_country(db: Db, country: str, pass_id: str) -> Ruling:
    offer = db.passes[pass_id]
    return require(terms.lists_country(offer, country), f"The {offer.name} pass does not cover {country}.", "pass_id")


@rule("roaming.covered", on=ADD_PASS)
def no_pass_for_what_is_covered(db: Db, line_id: str, country: str) -> Ruling:
    offer = terms.covers(db, db.lines[line_id], country)
    return broken(f"The line has {offer.name}, which covers {country} already.", "line_id") if offer else ALLOWED


@rule("roaming.new-line", on=ADD_PASS)
def new_lines_of_new_accounts_get_no_pass(db: Db, line_id: str) -> Ruling:
    line = db.lines[line_id]
    if not terms.within(db, line.activated_on, NEW_LINE_DAYS):
        return ALLOWED
    since = terms.holder(db, line).customer_since
    problem = f"The line was activated on {line.activated_on}, and the account was opened on {since}."
    return require(terms.years_since(db, since) >= TRUSTED_YEARS, problem, "line_id")


@rule("roaming.enable", on="enable_roaming")
def roaming_needs_cover(db: Db, line_id: str) -> Ruling:
    line = db.lines[line_id]
    problem = "The line has no pass, and its plan includes no other country."
    return require(line.passes or db.plans[line.plan_id].countries, problem, "line_id")


PLAN_RULES = [
    retired_plans_take_no_lines,
    the_holder_is_old_enough,
    cheaper_plans_wait_for_the_next_cycle,
    changes_are_prorated,
    one_change_a_cycle,
    contracts_keep_a_floor,
    the_pass_covers_the_country,
    no_pass_for_what_is_covered,
    new_lines_of_new_accounts_get_no_pass,
    roaming_needs_cover,
]
