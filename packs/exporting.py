"""Exporting a pack in a harness's own format, with a list of what that loses."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from basics.errors import InputError
from basics.progress import Progress, unwatched
from domains.kit import Domain
from packs.archives import write_files, write_new, zipped
from packs.cards import escaped
from packs.entries import by_reason
from packs.formats import FORMATS
from packs.formats.format import Caveat, Draft, Format
from packs.manifest import CHANGELOG
from packs.pack import Pack
from packs.packed_domains import opened


@dataclass(frozen=True)
class Export:
    """An export is a pack's files in one format, with what every task loses there and what single tasks lose."""

    name: str
    files: Mapping[str, bytes]
    loses: tuple[str, ...]
    warnings: tuple[Caveat, ...]

    def zipped(self) -> bytes:
        """Return a .zip file that holds the files in one folder."""
        return zipped({f"{self.name}/{file}": content for file, content in self.files.items()}, compress=True)

    def write(self, folder: Path) -> None:
        """Write all of it or nothing, into a folder that is new or empty, or as a .zip file."""
        if folder.suffix.lower() == ".zip":
            write_new(self.zipped(), folder)
            return
        try:
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise InputError("There is something there already.", "Name a new or empty folder.", folder)
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.resolve().parent, prefix=".goldsmith-") as scratch:
                write_files(self.files, Path(scratch, "export"))
                if folder.exists():
                    for part in list(Path(scratch, "export").iterdir()):
                        os.rename(part, folder / part.name)
                else:
                    os.rename(Path(scratch, "export"), folder)
        except OSError as error:
            raise InputError(f"The export can't be written ({error.strerror}).", "Check the path.", folder) from None


def export_pack(
    pack: Pack, format: str, known: Iterable[Domain] = (), *, trust: bool = False, progress: Progress = unwatched
) -> Export:
    """Return a pack in one of `FORMATS`. This runs the domains' code: see `packed_domains` for `known` and `trust`."""
    if format not in FORMATS:
        raise InputError(f"There is no format {format}.", f"Use one of {', '.join(FORMATS)}.")
    with opened(pack, known, trust) as domains:
        draft = Draft(pack, domains.all(), progress)
        FORMATS[format].write(draft)
    files = {**draft.files, "README.md": _readme(draft, FORMATS[format]).encode(), "DATA_CARD.md": pack.card.encode()}
    if pack.changelog:
        files[CHANGELOG] = pack.files[CHANGELOG]
    name = f"{pack.manifest.name}-{pack.manifest.version}-{format}"
    return Export(name, files, FORMATS[format].loses, tuple(draft.warnings))


def _readme(draft: Draft, format: Format) -> str:
    reasons = by_reason((warning.domain, warning.task, warning.message) for warning in draft.warnings)
    warnings = (f"- {escaped(text)} ({escaped(', '.join(ids))})" for text, ids in reasons.items())
    blocks = [
        draft.front_matter,
        f"# {escaped(draft.pack.title)}, for {format.title}",
        f"Exported by Goldsmith from the pack with the digest `{draft.pack.digest}`. `DATA_CARD.md` gives its review, "
        "coverage, provenance and licence.",
        *draft.usage,
        format.usage,
        "## What this format loses",
        "\n".join(f"- {loss}" for loss in format.loses),
        "## Warnings, by task",
        "\n".join(warnings) or "None.",
        draft.pack.card.strip() if draft.shows_card else f"`{draft.pack.manifest.canary}`",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"
