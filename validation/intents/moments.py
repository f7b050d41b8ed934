"""A point in a conversation, and what has been worked out about it.

Composing and then verifying a task asks the same things of the same moments many times. A domain's code gives the same
answer each time, so the latest answers are remembered.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from basics.values import Json, sorted_json
from domains.kit import Call, Case, Choice, Domain, Option, Outcome, State

REMEMBERED = 128


@dataclass(frozen=True, slots=True)
class Moment:
    """A moment is a point in the conversation: the records, and what the rules know beside them."""

    state: State
    case: Case

    def after(self, outcome: Outcome) -> "Moment":
        """Return the moment that follows a call."""
        return Moment(outcome.after, self.case.after(outcome))

    def with_facts(self, facts: Mapping[str, Json]) -> "Moment":
        """Return this moment with more of what only the customer knows."""
        return Moment(self.state, Case(self.case.customer, {**self.case.facts, **facts}, self.case.history))


@dataclass(frozen=True)
class Occasion:
    """An occasion is a call at a moment, as a key. Two states count as equal only if they are one."""

    state: State
    text: str
    moment: Moment = field(compare=False)
    call: Call = field(compare=False)
    entry: Json = field(compare=False)


def occasion_of(moment: Moment, call: Call, entry: Json = None) -> Occasion:
    """Return the occasion of a call, and of one entry of a list in it."""
    case = moment.case
    calls = [earlier.call for earlier in case.history] + [call]
    content = [case.customer, dict(case.facts), [[each.tool, dict(each.arguments)] for each in calls], entry]
    return Occasion(moment.state, sorted_json(content), moment, call, entry)


def options_at(domain: Domain, moment: Moment, choice: Choice, call: Call, entry: Json = None) -> tuple[Option, ...]:
    """Return a choice's options, given the arguments that a call has so far."""
    return _options(domain, choice, occasion_of(moment, call, entry))


@lru_cache(maxsize=REMEMBERED)
def _options(domain: Domain, choice: Choice, occasion: Occasion) -> tuple[Option, ...]:
    return tuple(domain.options(choice, occasion.state, occasion.call, occasion.moment.case, occasion.entry))


@lru_cache(maxsize=REMEMBERED)
def fingerprint_of(domain: Domain, state: State) -> str:
    """Return a text that two states share exactly when the domain counts them as the same."""
    return domain.fingerprint(state)
