"""What `goldsmith pack` prints, for people or as JSON."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.values import Json
from goldsmith.cli.terminal import printable, show
from packs import Built, Difference, Pack, Verification
from packs.entries import by_reason
from packs.manifest import version_numbers

if TYPE_CHECKING:
    from packs.exporting import Export
    from review_queue.packs.deliveries import Fault
    from review_queue.packs.releases import Release
    from review_queue.packs.scopes import Scope
    from review_queue.tasks.search import Filter


def built(result: Built, file: Path | None, preview: bool, as_json: bool) -> None:
    pack = result.pack
    if as_json:
        left_out = [out.model_dump() for out in result.left_out]
        difference = result.difference and result.difference.model_dump()
        _print(**_about(pack, file), self_reviewed=pack.self_reviewed, left_out=left_out, difference=difference)
        return
    show(_grouped("Left out:", ((out.domain, out.task, out.reason) for out in result.left_out)))
    show(_changes(result.difference) if result.difference else ())
    show([result.summary])
    if pack.self_reviewed:
        show(["It is self-reviewed, and its data card says so."])
    if preview:
        show(["This is a preview. Nothing was stored."])
    else:
        kept = f"It is in the workspace. For the file: goldsmith pack export {pack.manifest.name} FOLDER"
        show([f"Digest: {pack.digest}", f"Wrote {file}." if file else kept])


def warn_of_another_scope(last: "Scope", wanted: "Filter") -> None:
    """Say so if a build takes other tasks than the pack's last version did."""
    if last.is_that_of(wanted):
        return
    now = replace(last, domain=wanted.domain, tag=wanted.tag)
    warning = f"Warning: the last version held the tasks of {last.words}, and this one takes those of {now.words}."
    if not last.is_guessed:
        warning += " To keep the scope, give --same-scope."
    print(printable(warning), file=sys.stderr)


def listed(releases: Mapping["Release", Sequence["Fault"]], as_json: bool) -> None:
    for release, faults in releases.items():
        if as_json:
            found = [{"domain": fault.ref.domain, "task": fault.ref.id, "fault": fault.text} for fault in faults]
            _print(**{**vars(release), "at": release.at.isoformat()}, faults=found)
            continue
        made = f"{'imported' if release.imported else 'built'} by {release.who} on {release.at:%Y-%m-%d}"
        if release.self_reviewed:
            made += ", self-reviewed"
        show([f"{release.title}: {counted(release.tasks, 'task')}, {made}"])
        show(f"  Fault in {fault.ref.domain}/{fault.ref.id}: {fault.text}" for fault in faults)
    if not releases and not as_json:
        show(["No packs."])


def difference(result: Difference, later: Pack, as_json: bool) -> None:
    """Print what differs between two packs. A version is proposed only if the later one's own is too low."""
    if as_json:
        _print(**result.model_dump())
    else:
        show([*_changes(result), result.comparability])
        if later.version_numbers < version_numbers(result.proposed_version):
            show([f"To follow the other, {later.title} would have to be version {result.proposed_version} or higher."])


def verification(result: Verification, as_json: bool) -> None:
    if as_json:
        _print(**result.model_dump())
    else:
        show([*result.problems, *result.not_run, result.summary, f"Digest: {result.digest}"])


def exported(pack: Pack, out: Path, export: "Export | None", as_json: bool) -> None:
    loses, warnings = (export.loses, export.warnings) if export else ((), ())
    if as_json:
        _print(**_about(pack, out), loses=loses, warnings=[warning.model_dump() for warning in warnings])
        return
    show(["This format loses:", *(f"  - {loss}" for loss in loses)] if loses else ())
    show(_grouped("Warnings:", ((warning.domain, warning.task, warning.message) for warning in warnings)))
    hint = " Its README.md says how to run it." if export else ""
    show([f"Wrote {pack.title} to {out}.{hint}"])


def _about(pack: Pack, file: Path | None) -> dict[str, Json]:
    named = {"name": pack.manifest.name, "version": pack.manifest.version, "digest": pack.digest}
    return {**named, "tasks": len(pack.manifest.tasks), "file": file and str(file)}


def _grouped(heading: str, rows: Iterable[tuple[str, str, str]]) -> list[str]:
    lines = [f"  - {reason} ({first_few(tasks)})" for reason, tasks in by_reason(rows).items()]
    return [heading, *lines] if lines else []


def _changes(result: Difference) -> Iterator[str]:
    for task in result.tasks:
        parts = f": {', '.join(task.parts)}" if task.parts else ""
        yield f"{task.change:<9} {task.domain}/{task.task}{parts}"
    yield from (f"changed   the domain {name}: {', '.join(files)}" for name, files in result.domains.items())


def _print(**values: Json) -> None:
    print(json.dumps(values))
