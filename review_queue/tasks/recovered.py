"""An edit that a browser kept because it was never stored, and what it makes of the task as that is now."""

from typing import Literal, TypeAlias, get_args

from pydantic import BaseModel, Field

from task_format import Task
from task_format.model import Prompt

TextField: TypeAlias = Literal["persona", "known", "unknown", "request", "instructions", "title", "notes"]


class Typed(BaseModel):
    """A typed text is what one box held."""

    field: TextField
    text: str
    bases: list[str] = Field(min_length=1)
    """The text that the typing began from, and then each text that was sent on the way, which may have been stored."""


class Held(BaseModel):
    """A held edit is one that the store refused, through a conflict or a full disk."""

    base: Task
    edited: Task


class Kept(BaseModel):
    """A browser hands this back. Its texts were typed after its held edit."""

    id: str
    typed: list[Typed] = []
    held: Held | None = None


def texts_of(task: Task) -> dict[str, str]:
    """Return the texts of a task that are typed in boxes of their own."""
    texts = {}
    for field in get_args(TextField):
        texts[field] = getattr(task.prompt if field in Prompt.model_fields else task.metadata, field)
    return texts


def recovered(stored: Task, kept: Kept) -> tuple[Task, Task]:
    """Return the task that a kept edit began from, and the task that it made.

    The first is `stored` only if the edit would overwrite nothing that its author has not seen.
    """
    base = edited = stored
    if kept.held:
        name = {"id": stored.id, "domain": stored.domain}
        base, edited = kept.held.base.model_copy(update=name), kept.held.edited.model_copy(update=name)
    for typed in kept.typed:
        if texts_of(edited)[typed.field] not in (*typed.bases, typed.text):
            base = with_text(base, typed.field, typed.bases[0])
        edited = with_text(edited, typed.field, typed.text)
    return base, edited


def with_text(task: Task, field: str, text: str) -> Task:
    """Return a task with one of those texts replaced."""
    part = "prompt" if field in Prompt.model_fields else "metadata"
    return task.model_copy(update={part: getattr(task, part).model_copy(update={field: text})})
