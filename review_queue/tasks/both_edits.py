"""Keeping both of two edits to a task, even where they were made in the same box.

Each edit to a text is a set of stretches of words that were replaced. Two edits fit together unless they replace the
same words differently. Where both add words at one place, as when two people write on at the end, both additions stay.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from review_queue.errors import Conflict
from review_queue.tasks.recovered import texts_of, with_text
from review_queue.tasks.task_changes import merged
from task_format import Task

_PIECE = re.compile(r"\w+|\s+|.")


@dataclass(frozen=True)
class _Replacement:
    start: int
    end: int
    text: str


def with_both_edits(base: Task, mine: Task, theirs: Task) -> Task:
    """Return `base` with both edits. Raise `Conflict` if one would undo the other."""
    base_texts, my_texts, their_texts = texts_of(base), texts_of(mine), texts_of(theirs)
    for field, text in base_texts.items():
        both = merged_text(text, my_texts[field], their_texts[field])
        mine, theirs = with_text(mine, field, both), with_text(theirs, field, both)
    if base.metadata.tags not in (mine.metadata.tags, theirs.metadata.tags):
        tags = _merged_tags(base.metadata.tags, mine.metadata.tags, theirs.metadata.tags)
        mine, theirs = _with_tags(mine, tags), _with_tags(theirs, tags)
    return merged(base, mine, theirs)


def merged_text(base: str, mine: str, theirs: str) -> str:
    """Return a text with both edits. Where both add at one place, theirs comes first, as it was saved first."""
    pieces = _PIECE.findall(base)
    replacements = list(dict.fromkeys([*_replacements(pieces, theirs), *_replacements(pieces, mine)]))
    replacements.sort(key=lambda one: (one.start, one.end))
    text, position = "", 0
    previous = None
    for one in replacements:
        if one.start < position:
            raise Conflict("You both changed the same words, so one edit has to give way.")
        if previous and one.start == position:
            text = _joined(text, previous.text, one.text)
        else:
            text += "".join(pieces[position : one.start]) + one.text
        position, previous = one.end, one
    return text + "".join(pieces[position:])


def _replacements(pieces: list[str], edited: str) -> list[_Replacement]:
    new = _PIECE.findall(edited)
    found = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, pieces, new).get_opcodes():
        if kind != "equal":
            found.append(_Replacement(start, end, "".join(new[new_start:new_end])))
    return found


def _joined(text: str, last_added: str, addition: str) -> str:
    """Return a text with an addition that comes straight after another."""
    if last_added and addition[:1].isalnum() and not text[-1].isspace():
        return f"{text} {addition}"
    return text + addition


def _merged_tags(base: tuple[str, ...], mine: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    removed = set(base) - (set(mine) & set(theirs))
    return tuple(tag for tag in dict.fromkeys((*theirs, *mine)) if tag not in removed)


def _with_tags(task: Task, tags: tuple[str, ...]) -> Task:
    return task.model_copy(update={"metadata": task.metadata.model_copy(update={"tags": tags})})
