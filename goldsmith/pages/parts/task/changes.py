"""The differences between two revisions of a task, with its entries in plain words."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from html import escape
from itertools import zip_longest
from typing import TypeAlias

from authoring.edits import pins_on
from authoring.must_say import source_words
from authoring.pins import pin_words
from authoring.sandbox import golden_path
from authoring.start_and_end import assertion_words, setup_words
from authoring.wording import heading, value_words
from basics.values import Json, canonical_json
from domains.kit import Domain
from goldsmith.pages.parts.task.asks import ask_words
from goldsmith.pages.parts.task.steps import PROMPT_PARTS
from goldsmith.pages.parts.widgets.text import html
from goldsmith.pages.shell import session
from review_queue.tasks import drafts
from review_queue.tasks.task_changes import TaskChange, changes_between
from task_format import MustSay, Task
from validation.rehearsals import rehearse_task, without_code
from validation.replay import SetupError
from validation.subject import Subject

_PLACES = {f"prompt, {name}": title for name, title in PROMPT_PARTS.items()}
_PLACES |= {"tests": "The clause that it tests", "pressure": "How hard the customer pushes", "grade on": "Graded on"}
_LISTS = ("golden", "asks", "facts", "setup", "must_say", "must_not_say", "assertions")
_IN_A_LIST = re.compile(r"(step|ask|fact|set-up|must-say|must-not-say|assertion) \d")
_Entry: TypeAlias = tuple[Json, str]
"""What is compared, and how it is shown."""
_MARKS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


def subject_of(task: Task, domain: Domain) -> Subject:
    """Return a task ready to be shown, even one that can't be run. Its findings say what is wrong.

    While its set-up fails, the set-up is left out. While the domain's code does not finish on it, no step is run.
    """
    siblings = drafts.siblings(session.workspace(), task)
    if rehearse_task(task, domain, siblings):
        domain = without_code(domain)
    try:
        return Subject(task, domain, siblings)
    except SetupError:
        return Subject(task.model_copy(update={"setup": ()}), domain)


def edits_html(domain: Domain, old: Task, new: Task) -> str:
    plain = [change for change in changes_between(old, new) if not _IN_A_LIST.match(change.place)]
    changes = [change for change in plain if change.place.startswith("prompt")]
    if any(getattr(old, part) != getattr(new, part) for part in _LISTS):
        before, after = (_entries(task, subject_of(task, domain)) for task in (old, new))
        changes += [change for noun in before for change in _compared(noun, before[noun], after[noun])]
    changes += [change for change in plain if not change.place.startswith("prompt")]
    blocks = [
        f'<div class="gs-block">{html(_place(change), "muted")}'
        f'<div class="gs-text gs-edit">{_in_place(change)}</div></div>'
        for change in changes
    ]
    return "".join(blocks) or html("Nothing changed.", "muted")


def _place(change: TaskChange) -> str:
    return _PLACES.get(change.place) or heading(change.place.removeprefix("metadata, "))


def _in_place(change: TaskChange) -> str:
    before, after = (None if side in (None, "") else value_words(side) for side in (change.before, change.after))
    return " ".join(_MARKS[kind].format(escape(run)) for kind, run in TaskChange("", before, after).words)


def _entries(task: Task, subject: Subject) -> dict[str, list[_Entry]]:
    """Each list of the task, by what one entry of it is called."""
    domain, replay, case = subject.domain, subject.replay, subject.case
    steps = []
    for step, tried in zip(task.steps, golden_path(subject).tried, strict=True):
        words = f"{tried.words}\nMeant to fail" if step.fails else tried.words
        steps.append((step.model_dump(include={"tool", "arguments", "actor", "fails"}), words))
    pins = [
        ([step.id, key, pin.model_dump(exclude_defaults=True)], f"On step {number}: {pin_words(pin, task)}")
        for number, step in enumerate(task.steps, 1)
        for key in step.pins
        for pin in pins_on(step, key)
    ]
    asks = [
        ({**ask.model_dump(), "steps": [s.id for s in task.steps if s.ask == ask.id]}, ask_words(subject, ask))
        for ask in task.asks
    ]

    def quoted(words: str, quote: str) -> str:
        return f"{words}\n“{quote}”" if quote else words

    def said(entry: MustSay) -> str:
        source = f", from {source_words(entry.source, subject)}" if entry.source else ""
        return quoted(value_words(entry.value) + source, entry.quote)

    return {
        "step": steps,
        "pin": pins,
        "request": asks,
        "fact": [(f.model_dump(), quoted(f"{heading(f.name)}: {value_words(f.value)}", f.quote)) for f in task.facts],
        "set-up": [(entry.model_dump(), setup_words(entry, domain, replay.start, case)) for entry in task.setup],
        "must-say": [(entry.model_dump(), said(entry)) for entry in task.must_say],
        "must-not-say": [(one.model_dump(), quoted(value_words(one.value), one.quote)) for one in task.must_not_say],
        "assertion": [(a.model_dump(), assertion_words(a, domain, replay.end, case)) for a in task.assertions],
    }


def _compared(noun: str, before: list[_Entry], after: list[_Entry]) -> Iterator[TaskChange]:
    a, b = ([canonical_json(data) for data, _ in side] for side in (before, after))
    for kind, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        for offset, pair in enumerate(zip_longest(before[i:j], after[k:m]), 1):
            was, now = (entry and entry[1].replace("\n", " · ") for entry in pair)
            if was == now:  # Two records can have one name, and no change may go unseen.
                was, now = (f"{was} ({value_words(data)})" for data, _ in pair)
            if not now:
                place = f"{noun} {i + offset}, removed"
            elif not was:
                place = f"{noun} {k + offset}, added"
            else:
                place = f"{noun} {k + offset}"
            yield TaskChange(place, was, now)
