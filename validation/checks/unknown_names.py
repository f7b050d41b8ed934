"""Parts of a task that name a clause, a customer, a fact or a field that doesn't exist."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from basics.findings import Finding
from task_format import Patch
from validation.subject import Subject

_SAMPLE = 50
"""How many records show which fields a table has."""


def unknown_names(subject: Subject) -> Iterator[Finding]:
    task, domain = subject.task, subject.domain
    if task.tests and task.tests not in domain.policy.clauses:
        message = f"The task tests the clause {task.tests}, which the policy doesn't have."
        yield Finding("unknown-clause", "error", message, _pick(task.tests, domain.policy.clauses), "tests")
    table = domain.settings.customers
    if task.customer and table and subject.replay.end.record(table, task.customer) is None:
        message = f"The customer {task.customer} is not in the data."
        yield Finding("unknown-customer", "error", message, "Pick one who is, or add them in the set-up.", "customer")
    yield from _facts(subject)
    yield from _patches(subject)


def _pick(name: str, names: Iterable[str]) -> str:
    names = list(names)
    if close := get_close_matches(name, names, 1):
        return f"Did you mean {close[0]}?"
    return f"Pick one of {', '.join(names)}." if 0 < len(names) <= 12 else "Correct it, or remove it."


def _facts(subject: Subject) -> Iterator[Finding]:
    kinds = subject.domain.facts
    stated: dict[str, object] = {}
    for number, fact in enumerate(subject.task.facts, 1):
        place, kind = f"fact {number}", kinds.get(fact.name)
        if kind is None:
            message = f"No rule of this domain knows the fact {fact.name}."
            yield Finding("unknown-fact", "error", message, _pick(fact.name, kinds), place)
            continue
        cues = [fact.value, *(cue for value, words in kind.values.items() if value == fact.value for cue in words)]
        values = [*kind.values, kind.silent]
        values += [True, False] * any(isinstance(value, bool) for value in values)
        if kind.values and fact.value not in values:
            message = f"The fact {fact.name} can't be {fact.value}."
            yield Finding("unknown-fact", "error", message, _pick(str(fact.value), map(str, kind.values)), place)
        elif stated.setdefault(fact.name, fact.value) != fact.value:
            yield Finding("unknown-fact", "error", f"The fact {fact.name} has two values.", "Remove one.", place)
        elif fact.quote and subject.prompt.locate(fact.quote) is None:
            message = f"The words “{fact.quote}” are not in the prompt."
            yield Finding("quote-not-in-prompt", "error", message, "Quote the prompt as it is now.", place)
        elif not fact.quote and fact.value != kind.silent and not any(map(subject.prompt.find, cues)):
            message = f"The task states that {fact.name} is {fact.value}. Which words tell the customer so?"
            yield Finding("fact-not-in-prompt", "question", message, "Say it in the prompt, and quote it.", place)


def _patches(subject: Subject) -> Iterator[Finding]:
    """A patch adds whatever it doesn't find, so a misspelt id or field would pass unseen."""
    base = subject.domain.start
    for number, entry in enumerate(subject.task.setup, 1):
        for table, records in entry.patch.items() if isinstance(entry, Patch) else ():
            sample = list(islice(base.base.tables[table].values(), _SAMPLE))
            known = list(dict.fromkeys(name for record in sample for name in record))
            for id, fields in records.items():
                old, now = base.record(table, id), subject.replay.start.record(table, id)
                missing = [name for name in known if all(name in r for r in sample) and name not in (now or {})]
                if old is None and now is not None and missing:
                    message = f"The set-up patches {id}, which is not in {table}, and gives it no {missing[0]}."
                    fix = "Correct the id, or give the new record all its fields."
                    yield Finding("unknown-record", "error", message, fix, f"set-up {number}")
                for name in fields or ():
                    if (
                        name not in known
                        and name not in (old or {})
                        and (close := get_close_matches(name, known, 1, 0.8))
                    ):
                        message = f"The set-up gives {id} the field {name}, which other records don't have."
                        yield Finding(
                            "unknown-field", "question", message, f"Did you mean {close[0]}?", f"set-up {number}"
                        )
