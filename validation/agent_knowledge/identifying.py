"""Whom a prompt identifies, by the ways that the domain declares."""

import re
from itertools import product

from basics.english.ids import SHORTEST_ID
from basics.english.prose import Prose
from basics.values import Json, Record, at_path
from domains.kit import Db
from domains.kit.settings import Identity
from validation.agent_knowledge.given import gives, written
from validation.subject import Subject

_DIGITS = re.compile(rf"\d{{{SHORTEST_ID},}}")


def lacking(subject: Subject, identity: Identity, customer: Record) -> dict[str, Json]:
    """Return, by argument, the customer's details that a way of identifying them needs and the prompt doesn't give."""
    missing = {}
    for argument, path in identity.needs.items():
        value = next(iter(at_path(customer, path)), None)
        if not gives(subject.prompt, value):
            missing[argument] = value
    return missing


def identified(subject: Subject) -> list[str]:
    """Return the customers whom the prompt's details would find.

    Trying every customer would cost as much as the database is large. So each id or long number in the prompt is
    looked up in an index, and only the customers found there are tested for the other details.
    """
    settings = subject.domain.settings
    if not settings.customers:
        return []
    customers = Db(subject.replay.start)[settings.customers]
    details = _details(subject.prompt)
    found = []
    for identity in settings.identity:
        for path, detail in product(identity.needs.values(), details):
            for id, record in customers.holding(path, detail).items():
                if id not in found and not lacking(subject, identity, record):
                    found.append(id)
    return found


def _details(prompt: Prose) -> list[str]:
    """Return the prompt's ids and long numbers, and then the long numbers inside those."""
    whole, inside = [], []
    for position, token in enumerate(prompt.tokens):
        if token.kind == "id" or (token.kind == "number" and len(token.word) >= SHORTEST_ID):
            detail = written(prompt, position)
            whole.append(detail)
            inside += [digits for digits in _DIGITS.findall(detail) if digits != detail]
    return whole + inside


def caller(subject: Subject) -> str | None:
    """Return the task's customer or, where nothing else names one, the only one whom the prompt identifies."""
    if subject.customer:
        return subject.customer
    found = identified(subject)
    return found[0] if len(found) == 1 else None
