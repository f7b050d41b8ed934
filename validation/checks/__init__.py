"""The checks on one task. Each is one function in one file, registered here."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from domains.kit import Finding
from validation.reports import Attack, Decision, Searched
from validation.search import one_end_state
from validation.subject import Subject

Check: TypeAlias = Callable[[Subject], Iterable[Finding | Decision | Searched | Attack]]

CHECKS: list[Check] = [one_end_state]
