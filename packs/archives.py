"""Zip files that depend on nothing but their content, and reading ones that came from anywhere."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from basics.errors import InputError
from basics.text_files import MB, unwritable, write_file

MAX_BYTES = 1024 * MB
"""A pack may be this large, packed or unpacked."""
MAX_MEMBERS = 10_000
_UNSAFE = re.compile(r'[\x00-\x1f\\:*?"<>|]|(^|/)(\.\.?)?(/|$)')
_ADDED_BY_A_DESKTOP = re.compile(r"^__MACOSX/|(^|/)(\.DS_Store|Thumbs\.db)$")
ASK_AGAIN = "Ask its sender for the file as Goldsmith built it."
_LONGEST_NAME, _LONGEST_NAME_SHOWN = 240, 80
# Left to itself, zipfile notes the system that it runs on, and the bytes would differ between machines.
_MADE_ON_UNIX = 3
_PLAIN_READABLE_FILE = 0o100644 << 16


def zipped(files: Mapping[str, bytes], compress: bool = False) -> bytes:
    """Return a zip file. Without `compress` it is the same on every machine; builds of zlib differ in their output."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _MADE_ON_UNIX, _PLAIN_READABLE_FILE
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)
    return buffer.getvalue()


def unzipped(content: bytes, file: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [m for m in archive.infolist() if not m.is_dir() and not _ADDED_BY_A_DESKTOP.search(m.filename)]
            check_size(sum(member.file_size for member in members), file, len(members))
            check_names([member.filename for member in members], file)
            if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
                raise NotImplementedError("only deflate is unpacked within a limit")
            # Asking for the declared size keeps a member that understates it from filling the memory.
            return {member.filename: archive.open(member).read(member.file_size + 1) for member in members}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError) as error:
        raise InputError(f"This is not a pack, or it is damaged ({error}).", ASK_AGAIN, file) from None


def check_size(size: int, file: str, members: int = 0) -> None:
    if size > MAX_BYTES or members > MAX_MEMBERS:
        problem = f"A pack may hold {MAX_BYTES // MB:,} MB in {MAX_MEMBERS:,} files; this one holds more."
        raise InputError(problem, "Divide its tasks among several packs.", file)


def check_names(names: Iterable[str], file: str) -> None:
    """Refuses names that would leave their folder, or land on each other, on any common file system."""
    seen: set[str] = set()
    for name in names:
        folded = unicodedata.normalize("NFC", name).casefold()
        if _UNSAFE.search(name) or len(name.encode()) > _LONGEST_NAME or folded in seen:
            problem = f"The file name {name[:_LONGEST_NAME_SHOWN]!r} is not safe, or is there twice."
            raise InputError(problem, ASK_AGAIN, file)
        seen.add(folded)
    if clash := seen & {str(folder) for name in seen for folder in PurePosixPath(name).parents}:
        raise InputError(f"{min(clash)!r} is both a file and a folder.", ASK_AGAIN, file)


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write_new(content: bytes, file: Path) -> None:
    """Write a file whole or not at all, and never over a file with other content."""
    try:
        if file.exists() and file.read_bytes() != content:
            raise InputError("There is another file there already.", "Give this one another name.", file)
    except OSError as error:
        raise unwritable(file, error) from None
    write_file(file, content)
