"""Bringing a draft up to date with a version of its domain that was adopted, on the command line, meanwhile."""

from collections.abc import Mapping

from authoring.domain_edits import Files
from authoring.domain_edits.merging import Clash, Side, merged_files
from basics.english.lists import first_few
from review_queue.domains import domain_drafts, stored_files, versions
from review_queue.errors import Conflict
from review_queue.people.roles import require
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import BlobRow, DomainDraftRow, DomainVersionRow
from review_queue.workspace import Workspace

_DATA_FILE = "db.json"
_CLASHES_NAMED = 5


def clashes(workspace: Workspace, name: str) -> list[Clash]:
    """Return the parts that the draft and the adopted version have both changed, each in its own way."""
    with workspace.read() as tx:
        draft, latest = domain_drafts.draft_row(tx, name), versions.latest_row(tx, name)
        if latest is None or latest.id == draft.base:
            return []
        return _merged(tx, draft, latest, {})[1]


def catch_up(workspace: Workspace, who: str, name: str, choices: Mapping[Clash, Side] | None = None) -> None:
    """Take the adopted version's changes into the draft. Raise `Conflict` unless `choices` decides every clash."""
    choices = choices or {}
    with workspace.write() as tx:
        require(tx, who, "author", name)
        draft, latest = domain_drafts.draft_row(tx, name), versions.latest_row(tx, name)
        if latest is None or latest.id == draft.base:
            return
        files, found = _merged(tx, draft, latest, choices)
        if undecided := [clash.part for clash in found if clash not in choices]:
            parts = first_few(undecided, _CLASHES_NAMED)
            raise Conflict(f"The draft and the adopted version have both changed {parts}. Choose which is to stand.")
        blobs = {file: stored_files.keep(tx, content) for file, content in files.items()}
        draft.folder, draft.base, draft.who, draft.at = latest.folder, latest.id, who, tx.now
        # A built-in domain has no files here, so its data stays apart.
        draft.data = "" if latest.folder else blobs.pop(_DATA_FILE, "")
        # Only the command line changes the domains that this one extends.
        draft.files = {path: blob for path, blob in latest.files.items() if not path.startswith(f"{latest.folder}/")}
        draft.files = draft.files | {f"{latest.folder}/{file}": blob for file, blob in blobs.items()}
        domain_drafts.require_usable(workspace, draft)
        record(tx, who, "domain draft edited", name, comment="Took in the version that was adopted meanwhile.")


def _merged(
    tx: Tx, draft: DomainDraftRow, latest: DomainVersionRow, choices: Mapping[Clash, Side]
) -> tuple[Files, list[Clash]]:
    base = tx.get(DomainVersionRow, draft.base) if draft.base else None
    return merged_files(_own_files(tx, base) if base else {}, _own_files(tx, draft), _own_files(tx, latest), choices)


def _own_files(tx: Tx, row: stored_files.Stored) -> Files:
    prefix = f"{row.folder}/"
    blobs = {path.removeprefix(prefix): blob for path, blob in row.files.items() if path.startswith(prefix)}
    if row.data:
        blobs[_DATA_FILE] = row.data
    return {file: tx.row(BlobRow, blob, "stored file").content for file, blob in blobs.items()}
