"""The mutator: turns a valid task of any domain into a faulty one, with one fault of a named kind.

A valid task has one right end state, so a golden path that ends elsewhere is wrong, and so is one that breaks a rule.
That is all the proof that a fault needs: the checks are never asked what they make of a mutant.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from authoring.mutator import arguments, plans, words
from authoring.mutator.original import FaultyTask, Original
from domains.kit import Domain
from task_format import Task
from validation.replay import NO_SIBLINGS, SetupError, Siblings

__all__ = ["KINDS", "Mutant", "mutate", "stripped"]

_FAULTS: dict[str, Callable[[Original], Iterator[FaultyTask]]] = {
    "wrong record": arguments.wrong_record,
    "wrong value": arguments.wrong_value,
    "deciding words removed": words.deciding_words_removed,
    "write dropped": plans.write_dropped,
    "write added": plans.write_added,
    "clause broken": plans.clause_broken,
    "order swapped": plans.order_swapped,
}
KINDS = tuple(_FAULTS)
_LONGEST_STEM = 150
"""This much of the original's id leaves room in an id for the kind and the seed."""


@dataclass(frozen=True)
class Mutant:
    """A mutant is a task that was valid, with one fault of a named kind."""

    task: Task
    """Marked as faulty on purpose. It stands alone: the tasks that its original follows are part of its set-up."""
    kind: str
    explanation: str
    """What is wrong, in one sentence."""


def mutate(
    task: Task, domain: Domain, kind: str, seed: int, siblings: Siblings = NO_SIBLINGS, *, for_people: bool = False
) -> Mutant | None:
    """Return a mutant, the same for the same seed, or None if the task can't have such a fault or has one already.

    One `for_people` has no sentence that the fault may have garbled.
    """
    if kind not in _FAULTS:
        raise ValueError(f"There is no fault of the kind {kind!r}. The kinds are: {', '.join(KINDS)}.")
    try:
        original = Original(task, domain, siblings, random.Random(f"{seed} {kind} {task.id}"))
    except SetupError:
        return None
    if not original.is_sound:
        return None
    usable = (fault for fault in _FAULTS[kind](original) if not (for_people and fault.may_be_garbled))
    fault = next(usable, None)
    if fault is None:
        return None
    id = f"{task.id[:_LONGEST_STEM]}-{kind.replace(' ', '-')}-{seed}"
    metadata = task.metadata.model_copy(update={"faulty_on_purpose": fault.explanation})
    return Mutant(fault.task.model_copy(update={"id": id, "metadata": metadata}), kind, fault.explanation)


def stripped(task: Task) -> Task:
    """Return the task without its pins and asks, as an import would bring it."""
    golden = tuple(step.model_copy(update={"ask": None, "pins": {}}) for step in task.golden)
    return task.model_copy(update={"asks": (), "golden": golden})
