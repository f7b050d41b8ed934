"""What differs between two versions of a pack, and what that means for scores."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from basics.english.plurals import counted
from packs.entries import Stored
from packs.manifest import PackedDomain
from packs.pack import Pack
from task_format import Task

# Neither the customer, the agent nor the grader ever sees these.
_UNSCORED = ("metadata", "provenance", "imported", "tests", "pressure")
_WORDS = {
    "golden": "golden path",
    "must_say": "must-say values",
    "must_not_say": "must-not-say values",
    "setup": "set-up",
    "grade_on": "graded parts",
}


class TaskChange(Stored):
    domain: str
    task: str
    change: Literal["added", "changed", "withdrawn"]
    parts: tuple[str, ...] = ()
    """Of a changed task, what changed, in words."""
    affects_scores: bool = True


class Difference(Stored):
    tasks: tuple[TaskChange, ...]
    domains: dict[str, tuple[str, ...]]
    """For each domain that changed, the files that did."""
    scores: Literal["comparable", "comparable on the shared tasks", "not comparable"]
    comparability: str
    """Whether scores stay comparable and why, in a sentence."""
    proposed_version: str


def diff_packs(old: Pack, new: Pack) -> Difference:
    """Return what differs between two packs, and the version that the second should have.

    The step is major when a score would mean something else, minor when tasks were only added, and otherwise a patch.
    """
    old.require_intact()
    new.require_intact()
    shared = {task.domain for task in old.tasks} & {task.domain for task in new.tasks}
    domains = {name: files for name in sorted(shared) if (files := _changed_files(old, new, name))}
    tasks = tuple(_task_changes(old, new))
    counts = Counter(task.change for task in tasks if task.affects_scores)
    causes = [f"{counted(counts[kind], 'task')} {kind}" for kind in ("changed", "withdrawn") if counts[kind]]
    causes += [f"the domain {name} changed" for name, files in domains.items() if any(map(_is_run, files))]
    major, minor, patch = old.version_numbers
    scores: Literal["comparable", "comparable on the shared tasks", "not comparable"]
    if causes:
        scores, proposed = "not comparable", (major + 1, 0, 0)
        sentence = f"Scores are not comparable: {', '.join(causes)}."
    elif counts["added"]:
        scores, proposed = "comparable on the shared tasks", (major, minor + 1, 0)
        sentence = f"Scores stay comparable on the tasks of {old.title}: {counted(counts['added'], 'task')} added."
    elif old.digest != new.digest:
        scores, proposed = "comparable", (major, minor, patch + 1)
        sentence = "Scores stay comparable: nothing changed that an agent or the grader sees."
    else:
        scores, proposed, sentence = "comparable", (major, minor, patch), "Nothing changed."
    version = ".".join(map(str, proposed))
    return Difference(tasks=tasks, domains=domains, scores=scores, comparability=sentence, proposed_version=version)


def _task_changes(old: Pack, new: Pack) -> Iterator[TaskChange]:
    for key in sorted({*old.splits, *new.splits}):
        domain, id = key
        if key not in old.splits or key not in new.splits:
            yield TaskChange(domain=domain, task=id, change="added" if key in new.splits else "withdrawn")
            continue
        before, after = old.siblings(domain)[id], new.siblings(domain)[id]
        fields = [name for name in Task.model_fields if getattr(before, name) != getattr(after, name)]
        scored = [_WORDS.get(name, name) for name in fields if name not in _UNSCORED]
        if "golden" in fields and _graded_path(before) == _graded_path(after):
            scored.remove(_WORDS["golden"])
            fields.append("pins")
        if old.expected[key] != new.expected[key]:
            scored.append("end state")
        if old.splits[key] != new.splits[key]:
            scored.append(f"split ({old.splits[key]} to {new.splits[key]})")
        if parts := (*scored, *(name for name in fields if name in (*_UNSCORED, "pins"))):
            yield TaskChange(domain=domain, task=id, change="changed", parts=parts, affects_scores=bool(scored))


def _graded_path(task: Task) -> list[object]:
    return [step.model_copy(update={"pins": {}}) for step in task.golden]


def _changed_files(old: Pack, new: Pack, name: str) -> tuple[str, ...]:
    before, after = _hashes(old, name), _hashes(new, name)
    return tuple(sorted(file for file in {*before, *after} if before.get(file) != after.get(file)))


def _hashes(pack: Pack, name: str) -> dict[str, str]:
    by_folder = {domain.folder: domain for domain in pack.manifest.domains}
    domain: PackedDomain | None = next(d for d in pack.manifest.domains if d.name == name and d.has_tasks)
    hashes = {}
    while domain:
        for file in pack.files_of(domain):
            hashes[f"{domain.name}/{file}"] = pack.manifest.files[f"domains/{domain.folder}/{file}"]
        if domain.data:
            hashes[f"{domain.name}/db.json"] = pack.manifest.files[domain.data]
        domain = by_folder.get(domain.parent or "")
    return hashes


def _is_run(file: str) -> bool:
    """Whether a domain's file can reach an agent or the grader."""
    return not file.rpartition("/")[2].upper().startswith(("README", "LICENSE", "LICENCE", "NOTICE"))
