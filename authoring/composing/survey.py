"""Surveying customers for what each could ask: at once, or after one other request has changed what is allowed."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from authoring.composing.coherence import could_follow
from authoring.composing.offers import Offer, OfferFinder, with_words
from authoring.composing.sampling import askable_tools
from authoring.composing.wishes import moment_after
from domains.kit import Domain, Tool
from domains.kit.tool_errors import DomainUnavailable
from parallel import describe_error
from validation.intents import Moment, Unprovable

Side: TypeAlias = Literal["allows", "forbids"]
_FIRST_REQUESTS = 5
"""This many of a customer's allowed requests are each followed by a second."""


@dataclass(frozen=True)
class Survey:
    """A survey is what one customer could ask for."""

    offers: tuple[Offer, ...]
    problems: dict[str, str]
    """By tool, why no call to it could be drawn."""
    obstacle: str = ""
    """Why the customer can ask for nothing at all, if that is so."""


def customers_of(domain: Domain, seed: int) -> list[str | None]:
    """Return the customers in an order that the seed decides. A domain without any has the one customer None."""
    customers: list[str | None] = list(domain.start.base.tables.get(domain.settings.customers, ()))
    random.Random(f"customers {seed}").shuffle(customers)
    return customers or [None]


def survey(domain: Domain, customer: str | None, seed: str, tools: Collection[str] = ()) -> Survey:
    """Return a customer's offers of these tools, or of all."""
    finder = OfferFinder(domain, random.Random(f"{seed} {customer}"))
    try:
        start = moment_after(domain, customer)
    except Unprovable as error:
        return Survey((), {}, obstacle=str(error))
    offers: list[Offer] = []
    problems = {}
    for tool in askable_tools(domain):
        try:
            if not tools or tool.name in tools:
                offers += finder.all_of(tool, start, {})
        except DomainUnavailable:
            raise
        except Exception as error:
            problems[tool.name] = describe_error(error, domain)
    for name, argument in finder.sampler.lacking.items():
        problems.setdefault(name, f"Neither a choice nor the data suggests a value for its argument {argument}.")
    for name, crash in finder.crashes.items():
        if all(offer.wish.call.tool != name for offer in offers):
            problems.setdefault(name, f"{crash}. Mend the tool.")
    writes = [tool for tool in askable_tools(domain) if tool.kind == "write" and tool.name not in problems]
    offers += _dependent_offers(finder, start, writes, tools)
    return Survey(tuple(offers), problems)


def _dependent_offers(
    finder: OfferFinder, start: Moment, writes: list[Tool], wanted: Collection[str]
) -> Iterator[Offer]:
    """Yield offers that come out otherwise than they would have before an earlier request."""
    domain = finder.domain
    for first_tool in finder.random.sample(writes, min(len(writes), _FIRST_REQUESTS)):
        draws = (finder.one_of(first_tool, start, {}) for _ in range(3))
        first = next((offer for offer in draws if offer and offer.is_allowed), None)
        if first is None:
            continue
        try:
            moment = moment_after(domain, start.case.customer, [first.wish])
        except Unprovable:
            continue
        ids = {name: id for name, _, id in first_tool.references(first.wish.call.arguments)}
        record = dict(list(ids.items())[:1])
        for tool in writes:
            if wanted and tool.name not in wanted:
                continue
            second = finder.one_of(tool, moment, first.wish.facts, record)
            if second is None or not could_follow(domain, start, moment, first.wish.call, second):
                continue
            earlier = finder.offer(second.wish.call, start, second.wish.facts)
            if earlier is None and not second.is_allowed:
                continue
            if earlier is None or earlier.is_allowed != second.is_allowed:
                yield replace(second, after=(first.wish,))


def tools_under(domain: Domain, clause: str) -> list[str]:
    """Return the tools that a customer could ask for and a clause's rules judge. An invariant judges them all."""
    rules = [rule for rule in domain.rules if rule.clause == clause]
    tools = []
    for tool in askable_tools(domain):
        if any(tool.name in rule.on or (rule.kind == "invariant" and tool.kind == "write") for rule in rules):
            tools.append(tool.name)
    return tools


def is_on_side(offer: Offer, clause: str, side: Side) -> bool:
    """Return whether a clause forbids an offer, or looks at it and allows it along with all the others."""
    if side == "forbids":
        return clause in offer.forbidden_by
    return offer.is_allowed and clause in offer.judged_by


def customers_for(domain: Domain, clause: str, side: Side, most: int = 12, seed: int = 0) -> list[Offer]:
    """Return an offer on this side of a clause for each of up to `most` customers, the clearest cases first.

    To compose one, give its `after` and then its `wish`.
    """
    tools = tools_under(domain, clause)
    if not tools:
        return []
    found = []
    for customer in customers_of(domain, seed):
        offers = [
            offer for offer in survey(domain, customer, str(seed), tools).offers if is_on_side(offer, clause, side)
        ]
        if offers:
            best = min(offers, key=lambda offer: _obscurity(offer, clause))
            found.append(with_words(domain, moment_after(domain, customer, best.after), best))
        if len(found) == most:
            break
    return sorted(found, key=lambda offer: _obscurity(offer, clause))


def _obscurity(offer: Offer, clause: str) -> tuple[int, int, bool]:
    return len(offer.forbidden_by), len(offer.after), clause not in offer.at_boundary
