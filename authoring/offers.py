"""What could have been chosen in place of a call's values, as tables: the evidence on which a choice is judged."""

from collections.abc import Iterable
from dataclasses import dataclass

from authoring.sandbox import Sandbox
from authoring.wording import options_of, value_words
from basics.values import Json, canonical_json, is_number
from domains.kit import Call, Case, Choice, Domain, Option, State


@dataclass(frozen=True)
class Offer:
    """An offer lists the options of one choice of one call, with the facts that differ and that their labels omit."""

    argument: str
    what: str
    facts: tuple[str, ...]
    options: tuple[Option, ...]
    """They are sorted by their facts, so that the cheapest or the latest is at one end."""


def offers_along(sandbox: Sandbox, calls: Iterable[Call]) -> list[Offer]:
    """Return the offers behind each change among the calls, as these are made in turn."""
    offers = []
    for call in calls:
        tool = sandbox.domain.tools.get(call.tool)
        if tool and tool.kind == "write" and not tool.misfit(call.arguments):
            offers += _offers_behind(sandbox.domain, sandbox.state, sandbox.case, call)
        sandbox = sandbox.after([call])
    return offers


def without_repeats(offers: Iterable[Offer]) -> list[Offer]:
    """Return each offer once, in an order that tells nothing of the calls that they came from."""
    by_content = {(offer.what, *(option.label for option in offer.options)): offer for offer in offers}
    return [by_content[content] for content in sorted(by_content)]


def _offers_behind(domain: Domain, state: State, case: Case, call: Call) -> list[Offer]:
    offers = []
    for choice in domain.choices[call.tool]:
        entries = call.arguments.get(choice.of) or () if choice.kind == "each" else [None]
        for entry in entries:
            options = options_of(domain, choice, state, call, case, entry)
            if len(options) > 1 and any(option.facts for option in options):
                offers.append(_offer(choice, options))
    return offers


def _offer(choice: Choice, options: list[Option]) -> Offer:
    facts = []
    for name in dict.fromkeys(name for option in options for name in option.facts):
        if len({canonical_json(option.facts.get(name)) for option in options}) > 1:
            facts.append(name)

    def order(option: Option) -> list[Json]:
        values = [option.facts.get(name) for name in facts]
        yes_first = [not value for value in values if isinstance(value, bool)]
        numbers = [value for value in values if is_number(value)]
        return [yes_first, numbers, option.label]

    untold = [name for name in facts if not all(_label_tells(option, name) for option in options)]
    return Offer(choice.arguments[0], choice.what, tuple(untold), tuple(sorted(options, key=order)))


def _label_tells(option: Option, fact: str) -> bool:
    value = option.facts.get(fact)
    return value is None or value_words(value) in option.label
