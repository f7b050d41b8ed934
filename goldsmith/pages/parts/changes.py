"""The differences between two revisions of a task, with steps in plain words."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from html import escape
from itertools import zip_longest

from authoring.sandbox import golden_path
from authoring.wording import heading, value_words
from domains.kit import Domain
from domains.kit.values import canonical_json
from goldsmith.pages.parts.steps import PROMPT_PARTS
from goldsmith.pages.parts.text import html
from goldsmith.pages.shell import session
from review_queue import drafts
from review_queue.task_changes import TaskChange, changes_between
from task_format import Task
from validation.replay import SetupError
from validation.subject import Subject

_PLACES = {f"prompt, {name}": title for name, title in PROMPT_PARTS.items()}
_ABOUT_A_CALL = re.compile(r"step \d+(?!\d|, (pins|ask|fails)\b)")
_MARKS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


def subject_of(task: Task, domain: Domain) -> Subject:
    """While its set-up fails, the task without it: its findings say so, and it can still be read."""
    try:
        return Subject(task, domain, drafts.siblings(session.workspace(), task))
    except SetupError:
        return Subject(task.model_copy(update={"setup": ()}), domain)


def edits_html(domain: Domain, old: Task, new: Task) -> str:
    changes = [change for change in changes_between(old, new) if not _ABOUT_A_CALL.match(change.place)]
    if old.golden != new.golden:
        at = sum(change.place in _PLACES for change in changes)
        changes[at:at] = _calls(domain, old, new)
    blocks = [
        f'<div class="gs-block">{html(_PLACES.get(change.place) or heading(change.place), "muted")}'
        f'<div class="gs-text gs-edit">{_in_place(change)}</div></div>'
        for change in changes
    ]
    return "".join(blocks) or html("Nothing changed.", "muted")


def _in_place(change: TaskChange) -> str:
    before, after = (None if side in (None, "") else value_words(side) for side in (change.before, change.after))
    return " ".join(_MARKS[kind].format(escape(run)) for kind, run in TaskChange("", before, after).words)


def _calls(domain: Domain, old: Task, new: Task) -> Iterator[TaskChange]:
    before, after = (golden_path(subject_of(task, domain)).tried for task in (old, new))
    a, b = ([canonical_json([t.call.tool, dict(t.call.arguments), t.call.actor]) for t in s] for s in (before, after))
    for kind, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        for offset, pair in enumerate(zip_longest(before[i:j], after[k:m]) if kind != "equal" else ()):
            was, now = (tried and tried.words.replace("\n", " · ") for tried in pair)
            if was == now:  # Two records can have one name.
                was, now = (f"{was} ({value_words(dict(tried.call.arguments))})" for tried in pair)
            place = f"step {(k if now else i) + offset + 1}{', added' * (not was)}{', removed' * (not now)}"
            yield TaskChange(place, was, now)
