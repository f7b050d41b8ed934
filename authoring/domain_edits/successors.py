"""Which clause takes the place of one whose id has gone, and tasks that name it under the new id.

This is worked out from the two versions, and not from the edits between them, so it holds however they came about: by
a rename, a join, a revised file or a restored version.
"""

from collections.abc import Mapping
from difflib import SequenceMatcher

from domains.kit import Domain
from domains.kit.policy import Clause
from task_format import Task

_LEAST_LIKENESS = 0.6
"""A clause with a new id is taken for an old one, reworded, if they share this much of their words."""


def successors(old: Domain, new: Domain) -> dict[str, str]:
    """Return the new id of each clause that `new` has under another. A clause that was removed is left out."""
    found = {}
    for id, clause in old.policy.clauses.items():
        if id in new.policy.clauses:
            continue
        for way in (_with_its_words, _with_its_rules, _with_similar_words):
            candidates = way(clause, old, new)
            if len(candidates) == 1:
                found[id] = candidates[0]
                break
    return found


def clauses_named(task: Task) -> list[str]:
    """Return the clause that a task tests, and those that refuse its requests."""
    named = [task.tests, *(ask.clause for ask in task.asks)]
    return list(dict.fromkeys(id for id in named if id))


def with_new_ids(task: Task, new_ids: Mapping[str, str]) -> Task:
    """Return a task that names each of these clauses by its new id."""
    asks = [ask.model_copy(update={"clause": new_ids.get(ask.clause or "", ask.clause)}) for ask in task.asks]
    return task.model_copy(update={"tests": new_ids.get(task.tests or "", task.tests), "asks": tuple(asks)})


def _with_its_words(gone: Clause, old: Domain, new: Domain) -> list[str]:
    """Return the clauses that now hold all of a clause's words, and did not before."""

    def holds_them(clause: Clause | None) -> bool:
        return clause is not None and " ".join(gone.text.split()) in " ".join(clause.text.split())

    before = old.policy.clauses
    return [id for id, clause in new.policy.clauses.items() if holds_them(clause) and not holds_them(before.get(id))]


def _with_its_rules(gone: Clause, old: Domain, new: Domain) -> list[str]:
    names = {rule.name for rule in old.rules if rule.clause == gone.id}
    cited = {rule.clause for rule in new.rules if rule.name in names}
    return [id for id in new.policy.clauses if id in cited]


def _with_similar_words(gone: Clause, old: Domain, new: Domain) -> list[str]:
    similar = []
    for id, clause in new.policy.clauses.items():
        matcher = SequenceMatcher(a=gone.text.split(), b=clause.text.split(), autojunk=False)
        if id not in old.policy.clauses and matcher.ratio() >= _LEAST_LIKENESS:
            similar.append(id)
    return similar
