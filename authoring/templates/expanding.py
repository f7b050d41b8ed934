"""From template files to the tasks that they stand for. The cases are listed, so nothing is searched or checked."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from authoring.templates.blanks import TemplateError
from authoring.templates.contradictions import Contradictions
from authoring.templates.files import TemplateText, read_template
from authoring.templates.filling import task_of
from basics.errors import InputError
from basics.text_files import Source
from domains.kit import Domain
from domains.kit.tool_errors import ChoiceFailed, CodeStopped
from task_format import Loaded, LoadedTask
from task_format.entries import Item, TemplateFile
from task_format.finding_domains import DomainFinder
from task_format.reading import finder_for, stream_tasks


def read_expanded(path: str | Path, domain: str | None = None, find: DomainFinder | None = None) -> Loaded:
    """Read tasks as `read_tasks` does, with each template's tasks in its place."""
    return Loaded.of(expanded(stream_tasks(Path(path), domain, find), find))


def expanded(items: Iterable[Item], find: DomainFinder | None = None) -> Iterator[Item]:
    """Yield the items, with each template file replaced by its tasks and its errors."""
    for item in items:
        if isinstance(item, TemplateFile):
            yield from expand_template(item.file, str(item.file), find)
        else:
            yield item


def expand_template(source: Source, name: str, find: DomainFinder | None = None) -> Iterator[LoadedTask | InputError]:
    """Yield a template's tasks and its errors, and never raise.

    One bad case does not hide the others, and a fault that they share is reported once.
    """
    try:
        read = read_template(source, name)
        domain = domain_of(read, finder_for(source, find))
    except InputError as error:
        yield error
        return
    if not read.template.cases:
        yield InputError("This template has no cases yet.", "Run `goldsmith template fill` on it.", name)
    reported = set()
    contradictions = Contradictions(read.template, domain)
    for number, ids in sorted(read.template.cases.items()):
        try:
            with read.placing(number):
                task = task_of(read.template, domain, number, ids, read.document)
                if untrue := contradictions.in_case(number, ids, task, only_certain=True):
                    raise TemplateError(untrue, "Run `goldsmith template fill` to replace the case.")
        except (CodeStopped, ChoiceFailed) as error:
            yield InputError(error.problem, error.fix, name, f"case {number}")
        except InputError as error:
            if str(error) not in reported:
                reported.add(str(error))
                yield error
        else:
            yield LoadedTask(task, name, f"case {number}")


def domain_of(read: TemplateText, find: DomainFinder) -> Domain:
    """Return a template's domain, with its data loaded, or raise `InputError`."""
    try:
        domain = find(read.template.domain)
        _ = domain.start
    except InputError as error:
        if error.file:
            raise
        raise read.document.error(error.problem, error.fix, ("domain",)) from None
    return domain
