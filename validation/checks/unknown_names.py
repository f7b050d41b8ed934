"""Parts of a task that name a clause, a customer, a fact or a field that doesn't exist."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import partial
from itertools import chain, islice

from basics.findings import Finding, Location, digest_of
from basics.values import Json
from task_format import Fact, Patch
from validation.subject import Subject

_SAMPLE_RECORDS = 50
"""This many records show which fields a table has."""
_MOST_NAMES_LISTED = 12
_MISSPELLING_SIMILARITY = 0.8
"""A new field whose name is this much like a known one, on a scale to 1, is taken for a slip."""


def unknown_names(subject: Subject) -> Iterator[Finding]:
    """Report the clause under test, the customer, facts and set-up patches that name something unknown."""
    task, domain = subject.task, subject.domain
    if task.tests and task.tests not in domain.policy.clauses:
        message = f"The task tests the clause {task.tests}, which the policy doesn't have."
        fix = _suggestion(task.tests, domain.policy.clauses)
        location = Location("tests", values=(task.tests,))
        yield Finding("unknown-clause", "error", message, fix, "tests", location=location)
    table = domain.settings.customers
    if task.customer and table and subject.replay.end.record(table, task.customer) is None:
        message = f"The customer {task.customer} is not in the data."
        fix = "Pick one who is, or add them in the set-up."
        location = Location("customer", values=(task.customer,))
        yield Finding("unknown-customer", "error", message, fix, "customer", location=location)
    yield from _facts(subject)
    for number, entry in enumerate(task.setup, 1):
        if isinstance(entry, Patch):
            for table, records in entry.patch.items():
                yield from _patched_records(subject, number, table, records)


def _suggestion(name: str, names: Iterable[str]) -> str:
    names = list(names)
    if close := get_close_matches(name, names, n=1):
        return f"Did you mean {close[0]}?"
    if names and len(names) <= _MOST_NAMES_LISTED:
        return f"Pick one of {', '.join(names)}."
    return "Correct it, or remove it."


def _facts(subject: Subject) -> Iterator[Finding]:
    kinds = subject.domain.facts
    first_values: dict[str, object] = {}
    for number, fact in enumerate(subject.task.facts, 1):
        location = Location("fact", number, digest_of([fact.name, fact.value, fact.quote]))
        finding = partial(Finding, place=f"fact {number}", location=location)
        kind = kinds.get(fact.name)
        if kind is None:
            message = f"No rule of this domain knows the fact {fact.name}."
            yield finding("unknown-fact", "error", message, _suggestion(fact.name, kinds))
            continue
        possible = [*kind.values, kind.silent]
        if any(isinstance(value, bool) for value in possible):
            possible += [True, False]
        if kind.values and fact.value not in possible:
            message = f"The fact {fact.name} can't be {fact.value}."
            yield finding("unknown-fact", "error", message, _suggestion(str(fact.value), map(str, kind.values)))
        elif first_values.setdefault(fact.name, fact.value) != fact.value:
            yield finding("unknown-fact", "error", f"The fact {fact.name} has two values.", "Remove one.")
        elif fact.quote and subject.prompt.locate(fact.quote) is None:
            message = f"The words “{fact.quote}” are not in the prompt."
            yield finding("quote-not-in-prompt", "error", message, "Quote the prompt as it is now.")
        elif not fact.quote and fact.value != kind.silent and not _is_in_prompt(subject, fact):
            message = f"The task states that {fact.name} is {fact.value}. Which words tell the customer so?"
            yield finding(
                "fact-not-in-prompt", "question", message, "Say it in the prompt, and quote it.", from_words=True
            )


def _is_in_prompt(subject: Subject, fact: Fact) -> bool:
    """Say whether the prompt has the fact's value, or any of the words that the domain lists for it."""
    cues = [fact.value]
    for value, words in subject.domain.facts[fact.name].values.items():
        if value == fact.value:
            cues.extend(words)
    return any(subject.prompt.find(cue) for cue in cues)


def _patched_records(subject: Subject, number: int, table: str, records: Json) -> Iterator[Finding]:
    """Report likely slips. A patch adds whatever it doesn't find, so a misspelt id or field would pass unseen."""
    start, place = subject.domain.start, f"set-up {number}"
    sample = list(islice(start.base.tables[table].values(), _SAMPLE_RECORDS))
    known_fields = list(dict.fromkeys(chain.from_iterable(sample)))
    required_fields = [name for name in known_fields if all(name in record for record in sample)]
    for id, fields in records.items():
        before, after = start.record(table, id), subject.replay.start.record(table, id)
        if before is None and after is not None:
            missing = [name for name in required_fields if name not in after]
            if missing:
                message = f"The set-up patches {id}, which is not in {table}, and gives it no {missing[0]}."
                fix = "Correct the id, or give the new record all its fields."
                location = Location("set-up", number, values=(table, id))
                yield Finding("unknown-record", "error", message, fix, place, location=location)
        if not fields:
            continue
        for name in fields:
            if name in known_fields or (before and name in before):
                continue
            if close := get_close_matches(name, known_fields, n=1, cutoff=_MISSPELLING_SIMILARITY):
                message = f"The set-up gives {id} the field {name}, which other records don't have."
                location = Location("set-up", number, digest_of(table), values=(id, name))
                yield Finding(
                    "unknown-field", "question", message, f"Did you mean {close[0]}?", place, location=location
                )
