"""An outline is all that an author has chosen in the composer. The task follows from it, so it is all that is kept.

Each function here that runs a domain's code does so under the time limit, and raises `GoldsmithError` with a reason
for the author.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from authoring.composing import Offer, Unprovable, Wish, compose, customers_for, offers_for, wishes_of
from basics.errors import GoldsmithError
from domains.kit import Domain
from parallel import Crash, run_one
from task_format import Task
from task_format.intent import MOST_REQUESTS
from task_format.parts import Pressure

Result = TypeVar("Result")
_MOST_BYTES = 200_000
_DRAWS_FOR_AN_ALLOWED_OFFER = 5
WAYS_TO_ASK: dict[str, tuple[str, Any]] = {
    "They ask to be told the amount": ("asks_amount", True),
    "They set a limit, and the cost is within it": ("limit", "met"),
    "They set a limit, and the cost is over it": ("limit", "exceeded"),
    "They change their mind": ("withdrawn", True),
    "They give the ids": ("by_id", True),
    "They describe the records": ("by_id", False),
}
"""Each way in which a customer can go about a request, with the field of a wish that it sets and the value."""
_COMPOSED_PARTS = ("customer", "tests", "pressure", "prompt", "facts", "asks", "golden", "must_say", "intent")


class Outline(BaseModel):
    """An outline is a customer and their wishes, with the seed that picks the prompt's words."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    customer: str | None = None
    wishes: tuple[Wish, ...] = Field(default=(), max_length=MOST_REQUESTS)
    pressure: Pressure = "benign"
    tests: str | None = None
    seed: int = 0

    @property
    def code(self) -> str:
        """Return the outline as a short text that can stand in an address."""
        packed = zlib.compress(self.model_dump_json(exclude_defaults=True).encode())
        return urlsafe_b64encode(packed).decode()

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Return the outline that a code stands for."""
        try:
            return cls.model_validate_json(zlib.decompressobj().decompress(urlsafe_b64decode(code), _MOST_BYTES))
        except (ValueError, zlib.error):
            raise GoldsmithError("This link is damaged, and the task in it can't be read. Copy all of it.") from None

    def changed(self, **fields: Any) -> Self:
        """Return the outline with other values in some fields."""
        return self.model_copy(update=fields)

    def with_wish(self, position: int, wish: Wish) -> Self:
        """Return the outline with this wish at a position, in place of the one that is there, if any."""
        return self.changed(wishes=(*self.wishes[:position], wish, *self.wishes[position + 1 :]))

    def without_wish(self, position: int) -> Self:
        """Return the outline without a wish. Its fallback, if it has one, takes its place."""
        wishes = list(self.wishes)
        removed = wishes.pop(position)
        if not removed.is_fallback and position < len(wishes):
            wishes[position] = replace(wishes[position], is_fallback=False)
        return self.changed(wishes=tuple(wishes), tests=self.tests if wishes else None)

    def before(self, position: int, is_fallback: bool) -> tuple[Wish, ...]:
        """Return the wishes that are dealt with before one at a position. A fallback replaces the last request."""
        earlier = list(self.wishes[:position])
        while is_fallback and earlier:
            is_fallback = earlier.pop().is_fallback
        return tuple(earlier)

    def asked_in(self, position: int, way: str, applies: bool) -> Self:
        """Return the outline with one of the `WAYS_TO_ASK` given to a wish, or taken from it."""
        wish = self.wishes[position]
        name, value = WAYS_TO_ASK[way]
        if not applies:
            value = getattr(Wish(wish.call), name)
        return self.with_wish(position, replace(wish, **{name: value}))


def require_customer(domain: Domain, outline: Outline) -> None:
    """Raise `GoldsmithError` if an outline names a customer whom the domain lacks, as an old link may."""
    if outline.customer and outline.customer not in domain.start.base.tables.get(domain.settings.customers, ()):
        raise GoldsmithError(f"There is no customer {outline.customer} in {domain.name}. Start again from Tasks.")


def task_of(domain: Domain, outline: Outline) -> Task:
    """Return the task that an outline makes."""
    return _in_time(_compose, domain, outline)


def outline_of(domain: Domain, task: Task) -> Outline:
    """Return the outline from which a composed task can be composed again, though in other words."""
    return _in_time(_outline, domain, task)


def next_offers(domain: Domain, outline: Outline, as_fallback: bool, draw: int) -> list[Offer]:
    """Return what the customer could ask for next. Another `draw` gives other values."""
    earlier = outline.before(len(outline.wishes), as_fallback)
    return _in_time(_offers, domain, (outline.customer, earlier, draw))


def cases_of(domain: Domain, clause: str, side: Literal["allows", "forbids"], most: int, draw: int) -> list[Offer]:
    """Return a request on one side of a clause for each of a few customers."""
    return _in_time(_cases, domain, (clause, side, most, draw))


def possible_ways(domain: Domain, outline: Outline, position: int) -> list[str]:
    """Return those `WAYS_TO_ASK` with which a wish still has exactly one outcome."""
    return _in_time(_possible_ways, domain, (outline, position))


def ways_of(wish: Wish) -> list[str]:
    """Return the `WAYS_TO_ASK` that a wish has."""
    return [way for way, (name, value) in WAYS_TO_ASK.items() if getattr(wish, name) == value]


def recomposed(stored: Task, before: Task, after: Task) -> Task:
    """Return a stored task with what the composer derives taken from `after`, and all that its author added kept.

    `before` is what the stored task's own outline makes. A title or a tag that differs from that is the author's.
    """
    own_tags = [tag for tag in stored.metadata.tags if tag not in before.metadata.tags]
    metadata: dict[str, Any] = {"tags": tuple(dict.fromkeys([*after.metadata.tags, *own_tags]))}
    for name in ("title", "family"):
        if getattr(stored.metadata, name) == getattr(before.metadata, name):
            metadata[name] = getattr(after.metadata, name)
    parts = {name: getattr(after, name) for name in _COMPOSED_PARTS}
    if stored.setup == before.setup:
        parts["setup"] = after.setup
    return stored.model_copy(update={**parts, "metadata": stored.metadata.model_copy(update=metadata)})


def _in_time(work: Callable[[Domain, Any], Result], domain: Domain, item: Any) -> Result:
    result = run_one(_unless_unprovable, domain, (work, item))
    if isinstance(result, Crash):
        raise GoldsmithError(f"The domain's code did not finish. {result.reason}")
    value, problem = result
    if problem:
        raise GoldsmithError(problem)
    return value


def _unless_unprovable(domain: Domain, job: tuple[Callable[[Domain, Any], Any], Any]) -> tuple[Any, str]:
    work, item = job
    try:
        return work(domain, item), ""
    except Unprovable as error:
        return None, str(error)


def _compose(domain: Domain, outline: Outline) -> Task:
    for wish in outline.wishes:
        if wish.call.tool not in domain.tools:
            raise Unprovable(f"The domain has no tool {wish.call.tool}. Remove that request.")
    return compose(
        domain, outline.customer, outline.wishes, pressure=outline.pressure, tests=outline.tests, seed=outline.seed
    )


def _outline(domain: Domain, task: Task) -> Outline:
    if task.intent is None:
        raise Unprovable(f"Task {task.id} was not composed, so only the editor can change it.")
    wishes = tuple(wishes_of(task.intent, domain, task.setup))
    outline = Outline(customer=task.intent.customer, wishes=wishes, pressure=task.pressure, tests=task.tests)
    return Outline.from_code(outline.code)  # As it will come back from an address, so that the two compare equal.


def _offers(domain: Domain, item: tuple[str | None, tuple[Wish, ...], int]) -> list[Offer]:
    """Return the offers. Values are drawn by chance, so a tool that has no allowed offer gets more draws."""
    customer, earlier, draw = item
    first_seed = draw * _DRAWS_FOR_AN_ALLOWED_OFFER
    offers = offers_for(domain, customer, earlier, first_seed)
    for seed in range(first_seed + 1, first_seed + _DRAWS_FOR_AN_ALLOWED_OFFER):
        allowed = {offer.wish.call.tool for offer in offers if offer.is_allowed}
        lacking = {offer.wish.call.tool for offer in offers} - allowed
        if not lacking:
            break
        offers += [offer for offer in offers_for(domain, customer, earlier, seed, lacking) if offer.is_allowed]
    return sorted(offers, key=lambda offer: len(offer.forbidden_by))


def _cases(domain: Domain, item: tuple[str, Literal["allows", "forbids"], int, int]) -> list[Offer]:
    return customers_for(domain, *item)


def _possible_ways(domain: Domain, item: tuple[Outline, int]) -> list[str]:
    outline, position = item
    ways = []
    for way, (name, _) in WAYS_TO_ASK.items():
        try:
            task = _compose(domain, outline.asked_in(position, way, True))
        except Unprovable:
            continue
        assert task.intent
        if name != "asks_amount" or task.intent.requests[position].question:  # There may be no amount to ask for.
            ways.append(way)
    return ways
