"""Filling the stock: surveying customers, and then making by set-up the cases that their records lack."""

import random

from authoring.composing import Offer, tools_under
from authoring.composing.set_up_cases import cases_by_set_up, has_threshold
from authoring.composing.survey import Survey, customers_of, survey
from authoring.generating.plans import Plan
from authoring.generating.stock import Stock
from authoring.generating.targets import CLAUSE_KINDS, Target, targets_of
from basics.errors import GoldsmithError
from basics.progress import Progress
from domains.kit import Domain
from parallel import Crash, Workers, run_in_order

FEWEST_SURVEYED, USUALLY_SURVEYED, _MOST_SURVEYED = 24, 150, 300
MOST_TIME_OUTS = 3
"""After the domain's code has overrun its time limit this often, a stage of the work is given up."""
_OFFERS_MOVED = 40
"""For one clause, this many offers are tried with a date or a figure moved."""


def stock_for(workers: Workers, domain: Domain, plan: Plan, progress: Progress) -> Stock:
    """Return the offers that a plan's tasks can be built around.

    More customers are surveyed for more tasks. For a plan that is narrow, it goes on until there are cases enough.
    """
    stock = Stock(domain, plan)
    tools = list(plan.tools)
    if plan.clauses and not tools:
        tools = [name for clause in plan.clauses for name in tools_under(domain, clause)]
    if plan.like:
        tools = [request.tool for task in plan.like if task.intent for request in task.intent.requests]
    customers = customers_of(domain, plan.seed)[:_MOST_SURVEYED]
    wave = min(max(plan.count // 2, FEWEST_SURVEYED), USUALLY_SURVEYED)
    time_outs = 0
    for first in range(0, len(customers), wave):
        items = [(domain, (customer, str(plan.seed), tools)) for customer in customers[first : first + wave]]
        for _, result in run_in_order(workers, _survey, items):
            if isinstance(result, Crash):
                stock.obstacles[result.reason] += 1
                time_outs += result.timed_out
            else:
                stock.add(result)
            progress(0, plan.count)
            if time_outs == MOST_TIME_OUTS:
                break
        if time_outs == MOST_TIME_OUTS or not _needs_more(stock, domain, plan):
            break
    if not stock.surveyed:
        reason = next(iter(stock.obstacles))
        raise GoldsmithError(f"No customer of the domain {domain.name} could be looked at. {reason}")
    if not time_outs:
        _add_set_up_cases(workers, stock, progress)
    return stock


def _needs_more(stock: Stock, domain: Domain, plan: Plan) -> bool:
    sides = [target for target in targets_of(domain, plan) if target.kind in ("allows", "forbids")]
    if plan.clauses:
        return any(len(stock.by_target[target]) < plan.count for target in sides)
    if any(len(stock.by_target[target]) < plan.count for target in _refusals_to_copy(plan)):
        return True
    return len(stock.offers) < plan.count or any(not stock.by_target[Target("tool", name)] for name in plan.tools)


def _refusals_to_copy(plan: Plan) -> list[Target]:
    return [Target("forbids", ask.clause) for task in plan.like for ask in task.asks if ask.clause]


def _add_set_up_cases(workers: Workers, stock: Stock, progress: Progress) -> None:
    domain, plan = stock.domain, stock.plan
    wanted = [*targets_of(domain, plan), *_refusals_to_copy(plan)]
    wanted += [Target("allows", task.tests) for task in plan.like if task.setup and task.tests]
    clauses = [target.name for target in wanted if target.kind in CLAUSE_KINDS and stock.is_scarce(target)]
    items = []
    for clause in dict.fromkeys(clauses):
        judged = [offer for offer in stock.offers if clause in offer.judged_by and not offer.after]
        offers = [offer for offer in judged if offer.forbidden_by in ((), (clause,))]
        random.Random(f"{plan.seed} {clause}").shuffle(offers)
        if offers:
            items.append((domain, (clause, offers[:_OFFERS_MOVED])))
    for (clause, _), result in run_in_order(workers, _cases, items):
        # The domain's code may fail on a value that its data never had. The clause then stays a gap, and is reported.
        cases, is_threshold = ([], True) if isinstance(result, Crash) else result
        stock.add_set_up_cases(clause, cases)
        if is_threshold:
            stock.thresholds.add(clause)
        progress(0, plan.count)


def _survey(domain: Domain, item: tuple[str | None, str, list[str]]) -> Survey:
    return survey(domain, *item)


def _cases(domain: Domain, item: tuple[str, list[Offer]]) -> tuple[list[Offer], bool]:
    return cases_by_set_up(domain, *item), has_threshold(domain, *item)
