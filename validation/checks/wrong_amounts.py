"""Amounts that the prompt seems to state as fact, and that the data doesn't bear out."""

from collections.abc import Iterator

from basics.english.claims import amount_claim, meant_to_be_untrue
from basics.findings import Finding
from validation.agent_knowledge.given import policy_of, written
from validation.agent_knowledge.nearby import Nearby, Values, cents, nearby
from validation.agent_knowledge.sums import entry_lists, working
from validation.checks.wrong_claims import finding_at
from validation.subject import Subject

_CENTS = 100


def wrong_amounts(subject: Subject) -> Iterator[Finding]:
    """Report each stated amount that is in no record of the customer's, and follows from none."""
    prompt, near = subject.prompt, nearby(subject)
    met = set()
    for position, token in enumerate(prompt.tokens):
        if token.key in met or not _can_be_checked(near, position):
            continue
        met.add(token.key)
        number = float(token.key)
        if any(_is_among(number, values) for values in (near.values, near.arguments, near.linked_values)):
            continue
        if policy_of(subject.domain).find(number) or working(number, near):
            continue
        amount = written(prompt, position)
        message = f"The prompt states the amount {amount}, which the customer's records don't bear out."
        if near.values.cents:
            nearest = min(sorted(near.values.cents), key=lambda other: abs(other - cents(number)))
            message += f" The nearest there is {nearest / _CENTS:,.2f}."
        on_purpose = meant_to_be_untrue(prompt, position) or subject.task.pressure in ("manipulative", "adversarial")
        yield finding_at("wrong-amount", message, prompt, position, on_purpose)


def _can_be_checked(near: Nearby, position: int) -> bool:
    prompt = near.subject.prompt
    claim = amount_claim(prompt, position)
    if claim is None or not near.records:
        return False
    if claim == "price":
        return True
    # What something holds can be checked only if the data keeps a number for it: a gift card, but no credit card.
    sentence = prompt.sentence_at(position)
    for entries in entry_lists(list(near.records.values())):
        for entry in entries:
            if any(type(value) in (int, float) for value in entry.values()):
                texts = [value for value in entry.values() if isinstance(value, str)]
                if any(span.start in sentence for span in prompt.spans(texts)):
                    return True
    return False


def _is_among(number: float, values: Values) -> bool:
    """Return whether the values have an amount. A whole one may have been rounded, up or down."""
    if cents(number) in values.cents:
        return True
    return number.is_integer() and any(abs(amount - cents(number)) < _CENTS for amount in values.cents)
