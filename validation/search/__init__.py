"""The search for rival end states."""

from collections.abc import Iterator

from domains.kit import Finding
from validation.reports import Decision, Searched
from validation.subject import Subject


def one_end_state(subject: Subject) -> Iterator[Finding | Decision | Searched]:
    yield Finding("not-searched", "confirm", "Goldsmith has not searched for other end states that are just as right.")
