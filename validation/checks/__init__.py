"""The checks on one task. Each is one function in one file, registered here."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from basics.findings import Finding
from validation.checks.absent_tools import absent_tools
from validation.checks.broken_clauses import broken_clauses
from validation.checks.broken_invariants import broken_invariants
from validation.checks.empty_task import empty_task
from validation.checks.error_values import error_values
from validation.checks.failed_steps import failed_steps
from validation.checks.idle_writes import idle_writes
from validation.checks.ignored_keys import ignored_tau2_keys
from validation.checks.leaks import leaks
from validation.checks.missing_records import missing_records
from validation.checks.other_customers import other_customers
from validation.checks.stale_values import stale_values
from validation.checks.unidentified_customer import unidentified_customer
from validation.checks.unknown_names import unknown_names
from validation.checks.unlearnable_values import unlearnable_values
from validation.checks.unyielded_answers import unrequired_figure, unyielded_answers
from validation.checks.wrong_amounts import wrong_amounts
from validation.checks.wrong_details import wrong_details
from validation.checks.wrong_ids import wrong_ids
from validation.subject import Subject

Check: TypeAlias = Callable[[Subject], Iterable[Finding]]
"""A check reads a task under examination and yields its findings."""

CHECKS: list[Check] = [
    empty_task,
    unknown_names,
    ignored_tau2_keys,
    failed_steps,
    missing_records,
    idle_writes,
    broken_clauses,
    broken_invariants,
    stale_values,
    other_customers,
    unidentified_customer,
    unlearnable_values,
    wrong_ids,
    wrong_amounts,
    wrong_details,
    unyielded_answers,
    unrequired_figure,
    leaks,
    absent_tools,
    error_values,
]
