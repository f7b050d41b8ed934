"""What reading task files comes to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from basics.errors import InputError
from task_format.model import Task


@dataclass(frozen=True, slots=True)
class LoadedTask:
    """A loaded task is a task with the place that it was read from."""

    task: Task
    file: str
    place: str = ""
    """Where in the file: "line 3", "entry 2", "row 5"."""
    data_file: Path | None = None
    """The db.json beside a τ² file."""
    notes: tuple[str, ...] = ()
    """What was restored in a sheet's cells, or may need to be."""

    @property
    def where(self) -> str:
        """Return the file and the place in it, for a message."""
        return ", ".join(filter(None, (self.file, self.place)))


@dataclass(frozen=True, slots=True)
class TemplateFile:
    """A template file stands for tasks, but this layer can't make them."""

    file: Path


Item: TypeAlias = LoadedTask | InputError | TemplateFile


@dataclass
class Loaded:
    """This is all that reading gave: the tasks, the errors, and the templates that are still to be expanded."""

    entries: list[LoadedTask] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    templates: list[Path] = field(default_factory=list)

    @property
    def tasks(self) -> list[Task]:
        """Return the tasks without their places."""
        return [entry.task for entry in self.entries]

    @classmethod
    def of(cls, items: Iterable[Item]) -> "Loaded":
        """Sort the items by kind. A task that repeats another's id becomes an error."""
        loaded = cls()
        for item in without_duplicates(items):
            if isinstance(item, LoadedTask):
                loaded.entries.append(item)
            elif isinstance(item, InputError):
                loaded.errors.append(item)
            else:
                loaded.templates.append(item.file)
        return loaded


def without_duplicates(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, with an error in place of each task that repeats another's domain and id."""
    seen: dict[tuple[str, str], str] = {}
    for item in items:
        if isinstance(item, LoadedTask):
            if (key := (item.task.domain, item.task.id)) in seen:
                problem = f"The task id “{item.task.id}” is also in {seen[key]}."
                yield InputError(problem, "Give each task its own id.", item.file, item.place)
                continue
            seen[key] = item.where
        yield item
