"""Amounts that the prompt states as fact and the data doesn't bear out."""

import re
from collections.abc import Iterator

from basics.findings import Finding, Location, Severity
from validation.agent_knowledge.given import meant_to_be_untrue, sentence, words_before, written
from validation.agent_knowledge.nearby import Nearby, Values, cents, nearby
from validation.agent_knowledge.sums import entry_lists, working
from validation.subject import Subject

_CURRENCIES = ("dollar", "dollars", "usd", "euro", "euros", "eur", "pounds", "gbp")
_LIMIT = re.compile(
    r"\b(if|unless|than|under|over|above|below|within|up to|at (most|least)|max\w*|min\w*|budget|limit\w*|exceed\w*"
    r"|about|around|roughly|approx\w*|nearly|almost|between|willing|afford|or (less|more)"
    r"|down to|offer\w*|accept\w*|demand\w*)\b",
    re.IGNORECASE,
)
_PAID = frozenset({"paid", "cost", "costs", "charged", "spent", "price", "priced", "total"})
_HOLDS = frozenset({"has", "have", "holds", "worth", "balance"})
_NAMES = frozenset({"the", "your", "that", "this"})


def wrong_amounts(subject: Subject) -> Iterator[Finding]:
    prompt, near, met = subject.prompt, nearby(subject), set[str]()
    for position, token in enumerate(prompt.tokens):
        if token.kind != "number" or not near.records or token.key in met or not _stated_as_fact(near, position):
            continue
        met.add(token.key)
        number = float(token.key)
        if _among(number, near.values) or _among(number, near.arguments) or _among(number, near.linked_values):
            continue
        if token.key in re.findall(r"\d+(?:\.\d+)?", subject.domain.policy.text) or working(number, near):
            continue
        on_purpose = meant_to_be_untrue(prompt, position) or subject.task.pressure in ("manipulative", "adversarial")
        message = (
            f"The prompt states the amount {written(prompt, position)}, which the customer's records don't bear out."
        )
        if near.values.cents:
            nearest = min(sorted(near.values.cents), key=lambda amount: abs(amount - cents(number)))
            message += f" The nearest there is {nearest / 100:,.2f}."
        severity: Severity = "note" if on_purpose else "question"
        fix = "" if on_purpose else "Correct it, or say in the prompt that the customer has it wrong."
        location = Location("prompt", values=(written(prompt, position),))
        yield Finding(
            "wrong-amount",
            severity,
            message,
            fix,
            "prompt",
            evidence={"quote": sentence(prompt, position)},
            location=location,
            from_words=True,
        )


def _stated_as_fact(near: Nearby, position: int) -> bool:
    """Money that is said to be so, as against a limit, a wish or a rough figure."""
    prompt = near.subject.prompt
    token, after = prompt.tokens[position], prompt.tokens[position + 1 : position + 2]
    if not (prompt.text[: token.start].endswith(("$", "€", "£")) or (after and after[0].word in _CURRENCIES)):
        return False
    lead = words_before(prompt, position, 8)
    following = [later.word for later in prompt.tokens[position + 1 : position + 4] if later.sentence == token.sentence]
    if lead[-1:] == ["to"] or _LIMIT.search(" ".join([*lead, *(following if following[:1] != ["if"] else [])])):
        return False
    if "." in token.key or not _PAID.isdisjoint(lead[-4:]) or not _NAMES.isdisjoint(lead[-1:]):
        return True
    # What something holds can be checked only if the data keeps a number for it: a gift card, but no credit card.
    entries = (entry for record in near.records.values() for entries in entry_lists(record) for entry in entries)
    counted = (entry for entry in entries if any(type(value) in (int, float) for value in entry.values()))
    spans = (
        span for entry in counted for value in entry.values() if isinstance(value, str) for span in prompt.find(value)
    )
    return not _HOLDS.isdisjoint(lead[-4:]) and any(span.start in prompt.sentence_at(position) for span in spans)


def _among(number: float, values: Values) -> bool:
    """A whole amount may be a rounded one."""
    slack = 99 if number.is_integer() else 0
    return any(abs(amount - cents(number)) <= (slack if amount % 100 else 0) for amount in values.cents)
