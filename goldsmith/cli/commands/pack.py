"""`goldsmith pack`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, workspace_to_change
from goldsmith.cli.options import EncodingOption, JsonOption, WorkspaceOption, note_if_new, note_unused

_PACK = "A pack's .zip file, or NAME or NAME@VERSION in the workspace."
PackArgument = Annotated[str, typer.Argument(metavar="PACK", help=_PACK)]
TrustOption = Annotated[bool, typer.Option("--trust", help="Run the pack's own domain code. Read it first.")]
KnownOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--domain", metavar="FOLDER", help="A domain of yours, whose code may run where the pack's is the same."
    ),
]


class Format(StrEnum):
    pack = "pack"
    tau2 = "tau2"
    inspect = "inspect"
    tolokaforge = "tolokaforge"
    verifiers = "verifiers"
    openenv = "openenv"
    jsonl = "jsonl"
    parquet = "parquet"


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Build, compare, verify, export and import packs.", no_args_is_help=True)
    group.command()(build)
    group.command("list")(list_)
    group.command()(diff)
    group.command()(verify)
    group.command()(export)
    group.command("import")(import_)
    group.command()(fault)
    app.add_typer(group, name="pack")


def build(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name of an earlier pack makes its next version.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE|FOLDER", help="Also write the pack there.")] = None,
    version: Annotated[str | None, typer.Option(metavar="X.Y.Z", help="By default, the proposed one.")] = None,
    domain: Annotated[str | None, typer.Option(metavar="NAME", help="Only tasks of this domain.")] = None,
    tag: Annotated[str | None, typer.Option(metavar="TAG", help="Only tasks with this tag.")] = None,
    same_scope: Annotated[
        bool, typer.Option("--same-scope", help="Take the domain and the tag of the last version.")
    ] = False,
    splits: Annotated[
        str | None, typer.Option(metavar="SHARES", help="Names and shares, as in train=80,test=20.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Another seed deals the splits again.")] = None,
    licence: Annotated[
        str | None, typer.Option("--licence", "--license", metavar="TEXT", help="For the data card.")
    ] = None,
    description: Annotated[str | None, typer.Option(metavar="TEXT", help="For the data card.")] = None,
    pseudonyms: Annotated[bool | None, typer.Option(help="Hide reviewers' names.", show_default=False)] = None,
    preview: Annotated[
        bool, typer.Option("--preview", "--dry-run", help="Say what it would hold, and store nothing.")
    ] = False,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Build a pack of the workspace's approved tasks.

    Splits, seed, licence, description and pseudonyms stay as in the last version unless given. The domain and the
    tag do so only with --same-scope.
    """
    from basics.errors import InputError
    from goldsmith.cli.inputs import pack_files
    from goldsmith.cli.reports import pack_report
    from packs.manifest import parse_splits
    from review_queue import OPERATOR
    from review_queue.packs import releases
    from review_queue.tasks.search import Filter, find

    if same_scope and (domain or tag):
        raise InputError("--same-scope takes the place of --domain and --tag.", "Give one or the other.")
    if preview:
        note_unused(context, ("out",), "in a preview")
    elif out:
        pack_files.require_place_for_pack(out)  # Now, since a release can't be taken back.
    given = {"seed": seed, "licence": licence, "description": description, "pseudonymous": pseudonyms}
    given_splits = {} if splits is None else {"splits": parse_splits(splits)}
    with pack_files.existing_workspace(workspace) as opened:
        changes = {key: value for key, value in given.items() if value is not None}
        options = releases.options_of(opened, name).model_copy(update={**changes, **given_splits})
        wanted, last = Filter(domain=domain, tag=tag), releases.last_scope(opened, name)
        if same_scope:
            if last is None or last.is_guessed:
                raise InputError(f"This workspace knows no scope of {name}.", "Give --domain and --tag this time.")
            wanted = Filter(domain=last.domain, tag=last.tag)
        elif last:
            pack_report.warn_of_another_scope(last, wanted)
        if tag and not find(opened, wanted, limit=0).total:
            raise InputError(f"No task of {domain or 'the workspace'} has the tag {tag}.", "Check its spelling.")
        request = (name, version, options, wanted)
        if out and not preview and pack_files.may_be_taken(out):  # Only building the pack tells its name and bytes.
            pack_files.require_same(releases.preview(opened, *request).pack, out)
        built = releases.preview(opened, *request) if preview else releases.release(opened, OPERATOR, *request)
    try:
        file = pack_files.save(built.pack, out) if out and not preview else None
    except InputError as error:
        problem = f"{built.pack.title} is released, but its file was not written. {error.problem}"
        raise InputError(problem, f"Get it with `goldsmith pack export {name} FOLDER`.", error.file) from None
    pack_report.built(built, file, preview, as_json)


def list_(
    task: Annotated[str | None, typer.Option(metavar="DOMAIN/ID", help="Only the packs that hold this task.")] = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the workspace's packs, newest first, with the faults reported since."""
    from goldsmith.cli.inputs import pack_files
    from goldsmith.cli.reports import pack_report
    from review_queue.packs import deliveries, releases

    with pack_files.existing_workspace(workspace) as opened:
        held = releases.releases(opened)
        if task:
            held = [one.release for one in deliveries.holding(opened, pack_files.task_named(task))]
        pack_report.listed({one: deliveries.faults_in(opened, one.name, one.version) for one in held}, as_json)


def diff(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help=_PACK)],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The later pack, named in the same way.")],
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what changed between two packs, and say whether scores stay comparable."""
    from goldsmith.cli.inputs import pack_files
    from goldsmith.cli.reports import pack_report
    from packs import diff_packs

    _note_unused_workspace(context, old, new)
    earlier, later = (pack_files.named(pack, workspace)[0] for pack in (old, new))
    pack_report.difference(diff_packs(earlier, later), later, as_json)


def verify(
    context: typer.Context,
    pack: PackArgument,
    trust: TrustOption = False,
    recheck: Annotated[bool, typer.Option("--recheck", help="Also run the checks again on every task.")] = False,
    domain: KnownOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Check a pack's hashes and replay every task. A file needs no workspace.

    Exit status: 0 all of it is verified; 1 some of it is not; 2 the input could not be used.
    """
    from goldsmith.cli.inputs import pack_files
    from goldsmith.cli.reports import pack_report
    from packs import verify_pack

    _note_unused_workspace(context, pack)
    verification = verify_pack(*pack_files.named(pack, workspace, domain), trust=trust, recheck=recheck)
    pack_report.verification(verification, as_json)
    raise typer.Exit(verification.result != "verified")


def export(
    context: typer.Context,
    pack: PackArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new or empty folder, or a .zip file.")],
    to: Annotated[Format, typer.Option(help="The format; pack is the pack's own file.")] = Format.pack,
    trust: TrustOption = False,
    domain: KnownOption = None,
    workspace: WorkspaceOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Write a pack in a harness's format, and list what that loses."""
    from goldsmith.cli.inputs import pack_files
    from goldsmith.cli.reports import pack_report
    from packs.exporting import export_pack

    _note_unused_workspace(context, pack)
    found, known = pack_files.named(pack, workspace, domain)
    if to is Format.pack:
        note_unused(context, ("trust", "domain"), "on the pack's own file, for which no code runs")
        pack_report.exported(found, pack_files.save(found, out), None, as_json)
        return
    exported = export_pack(found, to.value, known, trust=trust)
    exported.write(out)
    pack_report.exported(found, out, exported, as_json)


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack's .zip file.")],
    trust: Annotated[bool, typer.Option("--trust", help="Install the pack's own domain code. Read it first.")] = False,
    adopt: Annotated[bool, typer.Option("--adopt", help="Take the pack's domain even if tasks here use ours.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace tasks that were edited here.")] = False,
    workspace: WorkspaceOption = None,
    dry_run: DryRunOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Bring a pack into a workspace. Its tasks enter as drafts."""
    from goldsmith.cli.terminal import show
    from packs import read_pack
    from review_queue import OPERATOR
    from review_queue.packs import deliveries

    pack = read_pack(file)
    with workspace_to_change(workspace, dry_run) as opened:
        if not dry_run:
            note_if_new(opened)
        arrival = deliveries.import_pack(opened, OPERATOR, pack, overwrite=overwrite, trust=trust, adopt=adopt)
        show([*arrival.notes, arrival.summary])


def fault(
    task: Annotated[str, typer.Argument(metavar="DOMAIN/ID", help="The task, such as retail/cancel-one-of-two.")],
    what: Annotated[str, typer.Argument(metavar="WHAT", help="What is wrong.")],
    workspace: WorkspaceOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Report a fault found after delivery: reopen the task, and show which packs hold it."""
    from goldsmith.cli.inputs import pack_files
    from goldsmith.cli.terminal import show
    from review_queue import OPERATOR
    from review_queue.packs import deliveries

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        held = deliveries.report_fault(opened, OPERATOR, pack_files.task_named(task), what)
        show([f"Task {task} stays out of new versions until it is approved again."])
        show([f"It is in {', '.join(one.release.title for one in held) or 'no pack'}."])


def _note_unused_workspace(context: typer.Context, *packs: str) -> None:
    from goldsmith.cli.inputs import pack_files

    if all(map(pack_files.names_a_file, packs)):
        note_unused(context, ("workspace",), "on a pack's file. For a pack in the workspace, give its name")
