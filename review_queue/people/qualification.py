"""A set of sound and faulty tasks that a domain's reviewers must judge well enough before they may review.

Its tasks live only in the set, so a mutant can reach neither the queue nor a pack. A set may have a second form,
of other tasks. Attempts then alternate between the two, and each retake is shuffled anew.
"""

import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from sqlmodel import col, select, update

from authoring.mutator import KINDS, Mutant, mutate
from review_queue.domains import catalog
from review_queue.errors import Conflict, Refused
from review_queue.people.roles import acting, require
from review_queue.review.blindness import ORIGINAL_OF_SET, hidden_from, note_seen
from review_queue.review.claims import is_qualified
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import AttemptRow, QualificationRow, TaskRow
from review_queue.tasks.revisions import add_term, content
from review_queue.tasks.summaries import APPROVED, ARCHIVED, REJECTED, RETURNED, TaskRef, find_row
from review_queue.workspace import Workspace
from task_format import Metadata, Provenance, Task

Form: TypeAlias = tuple[Sequence[Task], Sequence[Mutant]]
"""A form is the sound and the faulty tasks of one sitting."""
RETRY_AFTER = timedelta(hours=1)
_OUT = (RETURNED, REJECTED, ARCHIVED)
_FEWEST_TASKS, _MOST_TASKS = 4, 50
_CANDIDATES_A_PLACE = 3
"""More tasks are drawn than a set needs, since not every one can be given a fault."""


@dataclass(frozen=True)
class Exam:
    id: int
    domain: str
    tasks: tuple[Task, ...]
    """Shuffled, and stripped of the ids and notes that would give a mutant away. Show them without findings."""
    pass_mark: float


@dataclass(frozen=True)
class Marked:
    faulty: bool
    right: bool
    kind: str
    explanation: str


@dataclass(frozen=True)
class Attempt:
    who: str
    score: float
    passed: bool
    at: datetime
    marked: tuple[Marked, ...]
    """One for each task; empty after a failure, or the next attempt would be copying."""


def draw(
    workspace: Workspace,
    who: str,
    domain: str,
    size: int = 10,
    seed: int | None = None,
    without: Collection[str] = (),
) -> tuple[list[Task], list[Mutant]]:
    """Propose a set for `publish`, from approved tasks and then those that pass the checks: half as they are,
    and half with one fault.

    No task is used twice, or its two forms would give each other away. The kinds of fault take turns.
    `without` has the ids of tasks to leave out. Those that the lead may yet judge blind are left out too.
    """
    if not _FEWEST_TASKS <= size <= _MOST_TASKS:
        raise Refused(f"A qualification set has {_FEWEST_TASKS} to {_MOST_TASKS} tasks.")
    loaded, chance = catalog.domain(workspace, domain), random.Random(seed)
    passes = (col(TaskRow.verdict) == "valid") | col(TaskRow.only_unread)
    trusted = (col(TaskRow.stage) == APPROVED) | (passes & col(TaskRow.stage).not_in(_OUT))
    with workspace.read() as tx:
        require(tx, who, "lead", domain)
        query = select(TaskRow.stage, TaskRow.revision).filter_by(domain=domain, after="", faulty=False)
        query = query.where(col(TaskRow.name).not_in(without), ~hidden_from(tx, who, domain))
        found = tx.exec(query.where(trusted, col(TaskRow.check).is_not(None)).order_by(col(TaskRow.id))).all()
        best = sorted(found, key=lambda row: (row[0] != APPROVED, chance.random()))[: _CANDIDATES_A_PLACE * size]
        tasks = [content(tx, revision) for _, revision in best]
    turns = list(KINDS)
    chance.shuffle(turns)
    sound: list[Task] = []
    mutants: list[Mutant] = []
    for task in tasks:
        if len(mutants) >= size // 2:
            sound.append(task)
            continue
        for kind in turns:
            if mutant := mutate(task, loaded, kind, chance.randrange(2**32), for_people=True):
                mutants.append(mutant)
                turns = [*(other for other in turns if other != kind), kind]
                break
        else:
            sound.append(task)
    if len(mutants) < size // 2 or len(sound) < size - len(mutants):
        have = f"{domain} has {len(found)} tasks to draw from, and {len(mutants)} could be given a fault"
        raise Refused(f"{have}: too few for a set of {size}. Approve more tasks, or make the set smaller.")
    return sound[: size - len(mutants)], mutants


def originals_of(form: Form) -> list[str]:
    """Return the ids of the workspace's tasks that a form was drawn from."""
    sound, mutants = form
    ids = [task.id for task in sound]
    for mutant in mutants:
        # A mutant's id is its original's, followed by the kind of fault and a seed.
        ids.append(mutant.task.id.rsplit(f"-{mutant.kind.replace(' ', '-')}-", 1)[0])
    return ids


def publish(
    workspace: Workspace,
    who: str,
    domain: str,
    sound: Sequence[Task],
    mutants: Sequence[Mutant],
    pass_mark: float = 0.8,
    retake: Form | None = None,
) -> Exam:
    """Set the gate. Reviewers who passed an earlier set stay qualified, and leads need not pass.

    The originals of its tasks are hidden from whoever has yet to pass it.
    """
    forms: list[Form] = [(sound, mutants)]
    if retake:
        forms.append(retake)
    items = []
    for number, form in enumerate(forms):
        items += _items_of(domain, form, number, pass_mark)
    with workspace.write() as tx:
        retire(workspace, who, domain)
        record(tx, who, "qualification set published", domain, tasks=len(items), pass_mark=pass_mark)
        stored = tx.added(QualificationRow(domain=domain, items=items, pass_mark=pass_mark, who=who, at=tx.now))
        for form in forms:
            for id in originals_of(form):
                if original := find_row(tx, TaskRef(domain, id)):
                    add_term(tx, original, ORIGINAL_OF_SET, str(stored.id))
        _note_originals_seen(tx, stored, who, range(len(items)))
        return _exam(tx, stored, "")


def retire(workspace: Workspace, who: str, domain: str) -> None:
    """Removes the gate."""
    with workspace.write() as tx:
        require(tx, who, "lead", domain)
        if _active(tx, domain):
            tx.exec(update(QualificationRow).filter_by(domain=domain).values(active=False))
            record(tx, who, "qualification set retired", domain)


def exam(workspace: Workspace, domain: str, who: str = "") -> Exam | None:
    """Return the domain's set as this person's next attempt will have it, or None if there is no gate."""
    with workspace.read() as tx:
        return _exam(tx, row, who) if (row := _active(tx, domain)) else None


def qualified(workspace: Workspace, who: str, domain: str) -> bool:
    with workspace.read() as tx:
        return is_qualified(tx, acting(tx, who), domain)


def hand_in(workspace: Workspace, who: str, exam: int, faulty: Sequence[bool]) -> Attempt:
    """`faulty` says, for each task in order, whether they would send it back. After a failure they wait an hour."""
    with workspace.write() as tx:
        row = tx.row(QualificationRow, exam, "qualification set")
        require(tx, who, "reviewer", row.domain)
        if not row.active:
            raise Conflict("This qualification set has been replaced. Open the new one.")
        places = _places_to_sit(tx, row, who)
        if len(faulty) != len(places):
            raise Refused(f"Judge all {len(places)} tasks first.")
        mine = select(AttemptRow).filter_by(qualification=exam, who=who)
        last = tx.exec(mine.order_by(col(AttemptRow.id).desc())).first()
        if last and not last.passed and (wait := last.at + RETRY_AFTER - tx.now) > timedelta():
            raise Refused(f"Read the guidelines again, and try in {wait // timedelta(minutes=1) + 1} minutes.")
        answers = dict(zip(places, faulty, strict=True))
        score = sum(said == bool(row.items[place]["kind"]) for place, said in answers.items()) / len(faulty)
        attempt = AttemptRow(qualification=exam, domain=row.domain, who=who, score=score, passed=score >= row.pass_mark)
        attempt.answers, attempt.at = [answers.get(place) for place in range(len(row.items))], tx.now
        record(tx, who, "qualified" if attempt.passed else "did not qualify", row.domain, score=score)
        tx.added(attempt)
        if attempt.passed:  # Until then the originals stay hidden, which they would not if they counted as seen.
            for made in tx.exec(mine).all():
                _note_originals_seen(tx, row, who, [at for at, said in enumerate(made.answers) if said is not None])
        return _attempt(attempt, row if attempt.passed else None)


def note_tried(workspace: Workspace, who: str, exam: int) -> None:
    """Remember that someone who need not pass a set is looking at its tasks, and so is no longer blind to them."""
    with workspace.write() as tx:
        row = tx.row(QualificationRow, exam, "qualification set")
        if is_qualified(tx, acting(tx, who), row.domain):
            _note_originals_seen(tx, row, who, _places_to_sit(tx, row, who))


def attempts(workspace: Workspace, who: str, domain: str) -> list[Attempt]:
    """Newest first: a reviewer's own, or for a lead everyone's, fully marked."""
    with workspace.read() as tx:
        lead = acting(tx, who).can("lead", domain)
        query = select(AttemptRow, QualificationRow).join(QualificationRow).where(AttemptRow.domain == domain)
        found = tx.exec((query if lead else query.where(AttemptRow.who == who)).order_by(col(AttemptRow.id).desc()))
        return [_attempt(attempt, row if lead or attempt.passed else None) for attempt, row in found]


def _active(tx: Tx, domain: str) -> QualificationRow | None:
    return tx.exec(select(QualificationRow).filter_by(domain=domain, active=True)).first()


def _note_originals_seen(tx: Tx, row: QualificationRow, who: str, places: Iterable[int]) -> None:
    for place in places:
        # The sets of the first release don't name their originals.
        if original := find_row(tx, TaskRef(row.domain, row.items[place].get("original", ""))):
            note_seen(tx, original, who)


def _items_of(domain: str, form: Form, number: int, pass_mark: float) -> list[dict[str, Any]]:
    sound, mutants = form
    cases = [(task, "", "") for task in sound] + [(m.task, m.kind, m.explanation) for m in mutants]
    if not sound or not mutants or not max(len(sound), len(mutants)) / len(cases) < pass_mark <= 1:
        raise Refused("Mix sound and faulty tasks so that giving one answer to all of them falls below the pass mark.")
    if any(task.domain != domain or task.after for task, _, _ in cases):
        raise Refused(f"Every task of the set must be of {domain}, and start after no other task.")
    with_originals = list(zip(cases, originals_of(form), strict=True))
    random.SystemRandom().shuffle(with_originals)
    blank = {"metadata": Metadata(), "provenance": Provenance(), "imported": {}}
    items = []
    for place, ((task, kind, why), original) in enumerate(with_originals, 1):
        stripped = task.model_copy(update={"id": f"case-{place}", **blank})
        about = {"kind": kind, "explanation": why, "form": number, "original": original}
        items.append({"task": stripped.to_json(), **about})
    return items


def _places_to_sit(tx: Tx, row: QualificationRow, who: str) -> list[int]:
    """Return the positions of the items of this person's next attempt, in the order in which they will see them."""
    attempts_made = tx.count(select(AttemptRow.id).filter_by(qualification=row.id, who=who))
    forms = [item.get("form", 0) for item in row.items]
    due = attempts_made % (max(forms) + 1)
    places = [place for place, form in enumerate(forms) if form == due]
    if attempts_made:
        random.Random(f"{row.at} {who} {attempts_made}").shuffle(places)
    return places


def _exam(tx: Tx, row: QualificationRow, who: str) -> Exam:
    tasks = tuple(Task.model_validate(row.items[place]["task"]) for place in _places_to_sit(tx, row, who))
    return Exam(row.id, row.domain, tasks, row.pass_mark)


def _attempt(attempt: AttemptRow, key: QualificationRow | None) -> Attempt:
    marked = tuple(
        Marked(bool(item["kind"]), said == bool(item["kind"]), item["kind"], item["explanation"])
        for said, item in zip(attempt.answers, key.items if key else (), strict=False)
        if said is not None
    )
    return Attempt(attempt.who, attempt.score, attempt.passed, attempt.at, marked)
