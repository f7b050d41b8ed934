"""Whom a prompt identifies, by the ways that the domain declares."""

import re

from basics.values import Json, Record, at_path
from domains.kit import Db
from domains.kit.settings import Identity
from validation.agent_knowledge.given import gives, written
from validation.subject import Subject

_DIGITS = re.compile(r"\d{4,}")


def lacking(subject: Subject, identity: Identity, customer: Record) -> dict[str, Json]:
    """By argument, the customer's details that this way needs and the prompt doesn't give."""
    needed = {argument: next(iter(at_path(customer, path)), None) for argument, path in identity.needs.items()}
    return {argument: value for argument, value in needed.items() if not gives(subject.prompt, value)}


def identified(subject: Subject) -> list[str]:
    """The customers whom the prompt's details would find. Each id or long number in it is looked up in an index."""
    prompt, settings = subject.prompt, subject.domain.settings
    if not settings.customers:
        return []
    customers = Db(subject.replay.start)[settings.customers]
    details = [
        written(prompt, position)
        for position, token in enumerate(prompt.tokens)
        if token.kind == "id" or (token.kind == "number" and len(token.word) > 3)
    ]
    details += [digits for detail in details for digits in _DIGITS.findall(detail) if digits != detail]
    found = [
        id
        for identity in settings.identity
        for path in identity.needs.values()
        for detail in details
        for id, record in customers.holding(path, detail).items()
        if not lacking(subject, identity, record)
    ]
    return list(dict.fromkeys(found))


def caller(subject: Subject) -> str | None:
    """The task's customer or, where nothing else names one, the only one whom the prompt identifies."""
    if subject.customer:
        return subject.customer
    found = identified(subject)
    return found[0] if len(found) == 1 else None
