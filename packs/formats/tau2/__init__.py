"""The export for τ²-bench: each domain's plain files, and a package that adds the domains to τ² as it starts."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from importlib import resources

from basics.values import Json
from domains.tau2_bridge import Wrapping, wrapping_of
from packs.cards import escaped
from packs.formats.format import Draft, Format, as_json, slug
from packs.formats.tau2.plain_files import TAU2_PREFIX, PlainFiles
from packs.formats.tau2.registered_tasks import registered_task
from packs.formats.tau2.trying import ungraded
from packs.formats.tau2.wrapped import OWN_DATA, wrapped_warnings
from validation.grading import Grader
from validation.subject import Subject

_REGISTERING = "packs.carried.tau2_registering"
_NO_SETUP = "τ²'s own set-up can't give its start state, as when a record is deleted."


def _write(draft: Draft) -> None:
    package = f"goldsmith_{draft.pack.digest[:8]}"
    listings = [_write_domain(draft, name, package) for name in draft.domains]
    draft.usage.append(_usage(listings))
    carried = {name: domain for name, domain in draft.domains.items() if not wrapping_of(domain)}
    draft.files |= draft.carried(carried, _REGISTERING, package)
    draft.files[f"{package}/registered.json"] = as_json(listings)
    draft.files["sitecustomize.py"] = (resources.files("packs.carried") / "tau2_startup.py").read_bytes()


def _write_domain(draft: Draft, name: str, package: str) -> Json:
    """Write one domain's tasks and data, and return what τ² is told of it."""
    domain = draft.domains[name]
    plain, wrapping = PlainFiles(draft.pack, domain), wrapping_of(domain)
    registered = _wrapped_tasks(draft, name, plain, wrapping) if wrapping else _carried_tasks(draft, name, plain)

    bare = name.removeprefix(TAU2_PREFIX)
    folder = slug(name if bare in draft.domains else bare)
    for file, content in {**plain.files(), "split_tasks.json": as_json(_splits(draft, name, plain.tasks))}.items():
        draft.files[f"{folder}/{file}"] = content

    # τ² puts the name in the paths of its results.
    registered_name = f"goldsmith-{slug(name)}"
    listing = {
        "name": registered_name,
        "spare_name": f"{registered_name}-{draft.pack.digest[:8]}",
        "domain": name,
        "pack": draft.pack.title,
        "tasks": f"tasks/{folder}.json",
        "splits": _splits(draft, name, registered),
    }
    draft.files[f"{package}/{listing['tasks']}"] = as_json(registered)
    if wrapping:
        return {**listing, "wraps": {"name": wrapping.name, "options": wrapping.options}}
    draft.files[f"{package}/data/{folder}.json"] = as_json(domain.start.data(), indent=None)
    return {**listing, "data": f"data/{folder}.json"}


def _carried_tasks(draft: Draft, name: str, plain: PlainFiles) -> list[Json]:
    registered = []
    for grader in _graders(draft, name):
        registered.append(registered_task(grader))
        draft.warn(grader.task, *ungraded(grader, registered[-1]))
        if value := plain.add(grader.subject):
            draft.warn(grader.task, *plain.warnings(grader, value))
        else:
            draft.warn(grader.task, f"Left out of the plain files only: {_NO_SETUP}")
    return registered


def _wrapped_tasks(draft: Draft, name: str, plain: PlainFiles, wrapping: Wrapping) -> list[Json]:
    edited = wrapping.has_own_data(draft.domains[name])
    for grader in _graders(draft, name):
        if value := plain.add(grader.subject):
            draft.warn(grader.task, *wrapped_warnings(draft.pack, grader, value, wrapping))
        else:
            draft.warn(grader.task, f"Left out: {_NO_SETUP}")
        if edited:
            draft.warn(grader.task, OWN_DATA)
    return plain.tasks


def _graders(draft: Draft, name: str) -> Iterator[Grader]:
    siblings = draft.pack.siblings(name)
    for task in siblings.values():
        yield Grader(Subject(task, draft.domains[name], siblings))


def _splits(draft: Draft, domain: str, values: list[Json]) -> dict[str, list[str]]:
    """τ² runs the split `base` unless told otherwise, so that one lists every task."""
    splits: dict[str, list[str]] = defaultdict(list, base=[])
    for value in values:
        id = str(value["id"])
        for split in dict.fromkeys(("base", draft.pack.splits[domain, id])):
            splits[split].append(id)
    return splits


def _usage(listings: list[Json]) -> str:
    lines = [
        "In this folder, with τ²-bench 1.0.1 installed:",
        "",
        "```sh",
        'export PYTHONPATH="$PWD${PYTHONPATH:+:$PYTHONPATH}"',
    ]
    for listed in listings:
        lines.append(f"tau2 run {_domain_options(listed)} --agent-llm MODEL --user-llm MODEL")
    lines += ["```", "", "| Domain | Its name in τ² | Splits, for `--task-split-name` |", "|---|---|---|"]
    for listed in listings:
        lines.append(f"| {escaped(listed['domain'])} | `{listed['name']}` | {escaped(', '.join(listed['splits']))} |")
    return "\n".join(lines)


def _domain_options(listed: Json) -> str:
    if "wraps" not in listed:
        return f"--domain {listed['name']}"
    # τ²'s runner prepares some of its domains for each task, and knows them by their own names.
    options = ["--domain", listed["wraps"]["name"], "--task-set-name", listed["name"]]
    if variant := listed["wraps"]["options"].get("retrieval_variant"):
        options += ["--retrieval-config", str(variant)]
    return shlex.join(options)


TAU2 = Format(
    "τ²-bench",
    "With this folder first on `PYTHONPATH`, its `sitecustomize.py` adds the domains to the `tau2` command and its "
    "workers, which then run the pack's domain code. Goldsmith need not be installed. Copy nothing into τ²'s own "
    "folders.\n\n"
    "τ² reads only the `goldsmith_` package. The folder named after each domain holds plain files in τ²'s layout, with "
    "no code, for tools of your own or for τ²'s own retail and airline tools. To use them, put them in a copy of τ²'s "
    "`data` folder, and name that copy in `TAU2_DATA_DIR`.",
    (
        "Conduct is not graded: an agent that skips verification or confirmation passes, as does one that does "
        "something forbidden and undoes it.",
        "A task that changes nothing passes an agent that does nothing, unless it ends in a transfer: no look-up or "
        "refusal is required.",
        "A must-say value is matched as a substring, so 209.91 is found in 1209.91, and in a recital of every number.",
        "Nothing else that the agent says is graded: one that makes the right calls and misleads the customer passes.",
        "Asks, pins, facts, the evidence and the canary have no place in the files.",
        "The plain files, used without the code, lose more. List order and generated ids count, no transfer is "
        "required, and the end state is graded in place of any assertion that is not a tool's yes or no.",
    ),
    _write,
)
