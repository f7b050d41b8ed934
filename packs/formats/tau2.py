"""τ²-bench's data layout. τ² brings its own tools and grader, so each task is tried against our copies of both."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from authoring.sequels import on_its_own
from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Domain, State, built_in_domains, changed_records, load_domain
from packs.formats.format import Draft, Format, as_json, slug
from packs.formats.strictness import doubts, strict
from task_format import Patch, Task
from task_format.tau2 import from_tau2, to_tau2
from validation.grading import RIGHT, Grader, passes_tau2
from validation.grading.wrong_agents import scripts
from validation.replay import Siblings, start_state
from validation.subject import Subject

_PREFIX = "tau2-"


def _write(draft: Draft) -> None:
    for name, ours in draft.domains.items():
        theirs = _counterpart(ours)
        judge = theirs or strict(ours)
        values: list[Json] = []
        splits: dict[str, list[str]] = defaultdict(list)
        siblings = draft.pack.siblings(name)
        for task in siblings.values():
            if (value := _converted(task, ours, siblings)) is None:
                draft.warn(task, "Left out: its start state deletes something, which τ²'s set-up can't do.")
                continue
            values.append(value)
            for split in dict.fromkeys(("base", draft.pack.splits[name, task.id])):
                splits[split].append(task.id)
            if theirs is None:
                draft.warn(task, f"τ² does not have the tools of Goldsmith's {name}: write them there first.")
            draft.warn(task, *_inexpressible(task), *_tried(task, value, ours, judge, siblings))
            draft.warn(task, *doubts(draft.pack, task, ours, judge))
        bare = name.removeprefix(_PREFIX)
        folder = slug(name if bare in draft.domains else bare)
        draft.files |= {
            f"{folder}/tasks.json": as_json(values),
            f"{folder}/split_tasks.json": as_json(splits),
            f"{folder}/db.json": as_json(ours.start.data(), indent=None),
            f"{folder}/policy.md": ours.policy.text.encode(),
        }


def _counterpart(domain: Domain) -> Domain | None:
    """The built-in domain that behaves as τ²'s tools do, on this domain's data."""
    if domain.name.startswith(_PREFIX) and domain.name in built_in_domains():
        return domain
    if _PREFIX + domain.name in built_in_domains():
        return replace(load_domain(_PREFIX + domain.name), data_file=domain.data_path)
    return None


def _converted(task: Task, domain: Domain, siblings: Siblings) -> Json:
    """τ² has no chains, and patches before it calls. None if no set-up of that kind gives the task's start state."""
    start = start_state(task, domain, siblings)
    if _asserts_on_records(task) and "state" not in task.grade_on:
        task = task.model_copy(update={"grade_on": ("state", *task.grade_on)})
    for setup in (on_its_own(task, domain, siblings).setup, _as_patch(start)):
        flat = task.model_copy(update={"setup": setup})
        try:
            if changed_records(start_state(flat, domain)) == changed_records(start):
                return to_tau2(flat)
        except GoldsmithError:
            continue
    return None


def _as_patch(start: State) -> tuple[Patch, ...]:
    tables: dict[str, dict[str, Json]] = defaultdict(dict)
    for (table, id), record in start.overlay.items():
        tables[table][id] = record
    return (Patch(patch=tables),)


def _asserts_on_records(task: Task) -> bool:
    return "assertions" in task.grade_on and any(not assertion.tool for assertion in task.assertions)


def _inexpressible(task: Task) -> Iterator[str]:
    if _asserts_on_records(task):
        yield "Its assertions on records are dropped: τ² asserts only on a tool's result. The end state is graded."
    if "calls" in task.grade_on:
        yield "τ² requires each golden call, look-ups too, but in any order."
    if any(step.actor == "customer" for step in task.golden):
        yield "The customer's tools share the agent's database here; τ² gives them one of their own."


def _tried(task: Task, value: Json, ours: Domain, theirs: Domain, siblings: Siblings) -> Iterator[str]:
    """The scripted agents, scored as τ² would score them on the task as it was written out."""
    grader = Grader(Subject(task, ours, siblings))
    try:
        judge = Grader(Subject(from_tau2(value, theirs.name), theirs))
    except GoldsmithError as error:
        yield f"It can't start under τ²'s tools. {error}"
        return
    if not judge.subject.replays:
        yield "Its golden path fails under τ²'s tools, and τ² skips a failed step without a word."
    elif changed_records(judge.subject.replay.end) != changed_records(grader.subject.replay.end):
        yield "τ²'s tools end in another state than the one that was reviewed."
    for script in scripts(grader):
        if script.episode is None:
            continue
        passes = passes_tau2(judge, script.episode)
        if script.name == RIGHT and not passes:
            yield "The golden agent fails."
        elif script.name != RIGHT and passes and not grader.grade(script.episode).passed:
            yield f"An agent that {script.name} passes."


TAU2 = Format(
    "τ²-bench",
    "Each folder takes the place of the one of that name under `data/tau2/domains/` in τ²-bench. `split_tasks.json` "
    "lists the splits, and every task under `base`.",
    (
        "τ² runs its own tools, not the pack's, and compares whole databases: list order and generated ids count.",
        "Conduct is not graded: an agent that skips verification or confirmation passes, as does one that does "
        "something forbidden and undoes it.",
        "A task that changes nothing passes an agent that does nothing: no look-up, refusal or transfer is required.",
        "A must-say value is matched as a substring, so 209.91 is found in 1209.91, and in a recital of every number.",
        "Asks, pins, facts, the evidence and the canary have no place in the files.",
    ),
    _write,
)
