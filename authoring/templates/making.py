"""Making a template of a task that passes the checks."""

from collections.abc import Iterator
from dataclasses import dataclass

from authoring.sequels import on_its_own
from authoring.templates.blanking import Blanker
from authoring.templates.blanks import escaped
from authoring.templates.model import DERIVED, MAX_ID, MAX_RECORDS, Template
from authoring.templates.parts import Part, Path, is_kind, parts_of, seen_values
from basics.english.ids import SHORTEST_ID
from basics.errors import GoldsmithError
from basics.values import Json, leaves
from domains.kit import Call, Case, Domain, State
from task_format import Patch, Task, ToolCall
from validation.checking import check_task
from validation.readings import passes_checks
from validation.replay import NO_SIBLINGS, SetupError, Siblings
from validation.reports import Report
from validation.subject import PlayedStep, Subject

_DERIVED = f"<{DERIVED}>"
_TEXTS = ("quote", "where", "when", "that", "message")


@dataclass(frozen=True)
class Made:
    """A Made is a new template, with what its author should be told about it."""

    template: Template
    varying: list[str]
    """The task's records that other cases replace, by their names for people."""
    fixed_words: list[str]
    """Names and figures of the prompt that every case repeats. Someone should see that they stay true."""


def make_template(task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> Made:
    """Return a template of a task, with no cases yet.

    Raises `GoldsmithError` unless the task passes the checks and turns on some record of the data.
    """
    report = check_task(task, domain, siblings)
    require_passing(report)
    task = _without_stray_lookups(on_its_own(task, domain, siblings), domain, report.customer)
    subject = Subject(task, domain)
    parts = parts_of(task, domain, subject.customer)
    if not 0 < len(parts) <= MAX_RECORDS:
        problem = f"Task {task.id} turns on {len(parts)} records of the domain's data"
        raise GoldsmithError(f"{problem}, and a template needs from 1 to {MAX_RECORDS} to put others in place of.")
    blanker = Blanker(domain, parts, task.prompt.text)
    _keep_what_decides(subject, parts)
    blanked = _blanked(subject, blanker)
    template = Template(
        template=task.id[:MAX_ID],
        domain=task.domain,
        records={part.name: part.role() for part in parts},
        task=blanked,
        original={part.name: part.id for part in parts if not part.named_by},
    )
    labels = [domain.label(domain.start, part.source.table, part.id) for part in parts if not part.holder]
    return Made(template, labels, blanker.fixed_words())


def require_passing(report: Report) -> None:
    """Raise `GoldsmithError` unless a task passes the checks, as one must if others are to be made from it."""
    if not passes_checks(report):
        problem = f"Task {report.task} is {report.verdict}, and every task made from it would be too."
        raise GoldsmithError(f"{problem} Settle this first: {report.findings[0].message}")


def _without_stray_lookups(task: Task, domain: Domain, customer: str | None) -> Task:
    """A look-up of a record that nothing else is about would only demand that each customer has one more of them."""
    is_read = {step.id: domain.kind_of(step.tool) == "read" for step in task.steps}
    if all(is_read.values()) and not any(ask.attempt for ask in task.asks):
        return task
    cited = " ".join(answer.source or "" for answer in task.must_say)
    core = task.model_copy(update={"golden": tuple(s for s in task.steps if not is_read[s.id] or s.id in cited)})
    parts = parts_of(core, domain, customer)
    known = set()
    for part in parts:
        known.add(part.id)
        known.update(part.fields.values())
    stray = {part.id for part in parts_of(task, domain, customer)} - known

    subject = Subject(task, domain)
    unexplained = [answer.value for answer in task.must_say if not answer.source]
    for step in core.golden:
        unexplained += [value for _, value in leaves(step.arguments) if isinstance(value, str)]
    wanted = {str(value) for value in unexplained if value not in known and not subject.prompt.find(value)}

    def is_needed(played: PlayedStep) -> bool:
        named = {value for _, value in leaves(played.step.arguments)}
        shown = {str(value) for _, value in leaves(played.outcome.result) if len(str(value)) > SHORTEST_ID}
        return played.step in core.golden or stray.isdisjoint(named) or not wanted.isdisjoint(shown)

    kept = tuple(played.step for played in subject.steps if is_needed(played))
    return task if len(kept) == len(task.golden) else task.model_copy(update={"golden": kept})


def _keep_what_decides(subject: Subject, parts: list[Part]) -> None:
    """Require each case to share the fields that can change a ruling, since those are the point of the task.

    They are found by trial: a field is given other values that the data has, and the task is judged again. A field with
    a few kinds of value must then keep its value. Any other that only some records have must at least be present.
    """
    domain, rulings = subject.domain, list(_rulings(subject))

    def decides(part: Part, path: Path, values: list[Json]) -> bool:
        return any(_rulings_with(subject, part, path, value) not in (None, rulings) for value in values)

    for part in parts:
        # A patch can't reach one entry of a list.
        if part.source.key or "*" in part.source.inside:
            continue
        seen = seen_values(domain, part.source)
        commonest = max((values.total() for values in seen.values()), default=0)
        for path, value in part.fields.items():
            others = sorted(other for other in seen[path] if type(other) is type(value) and other != value)
            if is_kind(domain, part, path):
                if decides(part, path, others):
                    part.keep(path)
            elif others and seen[path].total() < commonest and decides(part, path, [others[0], others[-1]]):
                part.require(f"{part.term(path)} != null")


def _rulings_with(subject: Subject, part: Part, path: Path, value: Json) -> list[object] | None:
    """Return the rulings, had one field of a record been otherwise, or None if the task could not then start."""
    inside = (*part.source.inside.split("."), part.id) if part.holder else ()
    for key in reversed((part.source.table, (part.holder or part).id, *inside, *path)):
        value = {key: value}
    task = subject.task.model_copy(update={"setup": (Patch(patch=value), *subject.task.setup)})
    try:
        return list(_rulings(Subject(task, subject.domain)))
    except SetupError:
        return None


def _rulings(subject: Subject) -> Iterator[object]:
    for played in subject.steps:
        yield played.outcome.ok, [ruling.answer for ruling in played.rulings]
    for attempt in (ask.attempt for ask in subject.task.asks if ask.attempt):
        yield [ruling.answer for ruling in subject.domain.judge(subject.replay.start, attempt.call, subject.case)]


def _blanked(subject: Subject, blanker: Blanker) -> dict[str, Json]:
    task = subject.task
    left_out = ("format", "id", "domain", "metadata", "imported", "intent")
    plain = {key: part for key, part in task.to_json().items() if key not in left_out}
    value: dict[str, Json] = _texts(plain, blanker)
    value["prompt"] = {key: blanker.text(text) for key, text in plain["prompt"].items()}
    if task.customer:
        value["customer"] = blanker.value(task.customer)
    _blank_calls(subject, blanker, value)
    _blank_expectations(task, blanker, value)
    # The title and the notes are about the original, and need not be true of another case.
    metadata = task.metadata.model_dump(include={"tags", "faulty_on_purpose"}, exclude_defaults=True, mode="json")
    if task.metadata.title:  # Without one, a list shows how each prompt starts.
        metadata["title"] = f"Like “{task.metadata.title}”"
    metadata["family"] = task.metadata.family or task.id
    value["metadata"] = _texts(metadata, blanker)
    return value


def _blank_calls(subject: Subject, blanker: Blanker, value: dict[str, Json]) -> None:
    """Put blanks in the set-up, the refused attempts and the golden path of `value`, the task as JSON."""
    task, start = subject.task, subject.replay.start
    for entry, written in zip(task.setup, value.get("setup", ()), strict=True):
        if isinstance(entry, Patch):
            written["patch"] = blanker.value(entry.patch)
        elif isinstance(entry, ToolCall):
            written["arguments"] = _arguments(subject.domain, blanker, entry.call, start, None)
    for ask, written in zip(task.asks, value.get("asks", ()), strict=True):
        if ask.attempt:
            written["attempt"]["arguments"] = _arguments(subject.domain, blanker, ask.attempt.call, start, subject.case)
    for played, written in zip(subject.steps, value.get("golden", ()), strict=True):
        if played.step.arguments:
            call, state = played.outcome.call, played.outcome.before
            written["arguments"] = _arguments(subject.domain, blanker, call, state, played.case)
        blanker.results[played.step.id] = played.outcome.result


def _blank_expectations(task: Task, blanker: Blanker, value: dict[str, Json]) -> None:
    """Put blanks in the must-say values and the assertions of `value`, the task as JSON."""
    for answer, written in zip(task.must_say, value.get("must_say", ()), strict=True):
        written["value"] = _DERIVED if answer.source else blanker.answer(answer.value)
    for assertion, written in zip(task.assertions, value.get("assertions", ()), strict=True):
        for key in ("id", "arguments", "equals"):
            if key in written:
                written[key] = blanker.value(getattr(assertion, key))
        if assertion.field and "*" not in assertion.field and type(assertion.equals) in (int, float, list):
            written["equals"] = _DERIVED


def _texts(value: Json, blanker: Blanker, key: str = "") -> Json:
    if isinstance(value, dict):
        ordered = {name: value[name] for name in ("id", "ask") if name in value} | value
        return {name: _texts(part, blanker, name) for name, part in ordered.items()}
    if isinstance(value, list):
        return [_texts(part, blanker, key) for part in value]
    if isinstance(value, str):
        return blanker.text(value) if key in _TEXTS else escaped(value)
    return value


def _arguments(domain: Domain, blanker: Blanker, call: Call, state: State, case: Case | None) -> dict[str, Json]:
    """Return a call's arguments with blanks. With no `case`, none is marked as derived."""
    arguments = {name: blanker.value(value, name) for name, value in call.arguments.items()}
    for name, schema in domain.tools[call.tool].schema["properties"].items():
        if "enum" in schema and name in arguments:
            arguments[name] = call.arguments[name]
    for choice in domain.choices[call.tool]:
        derived = domain.derive(choice, state, call, case) if case else None
        if derived and derived.value == call.arguments.get(choice.arguments[0]):
            arguments[choice.arguments[0]] = _DERIVED
    return arguments
