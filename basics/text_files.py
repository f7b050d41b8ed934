"""Reading users' files as text, JSON and TOML, however they were saved, and writing files whole."""

import gzip
import io
import math
import os
import re
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from basics.errors import InputError
from basics.json_text import MAX_DEPTH, parse_json, straightened, too_deep
from basics.text_encodings import SAMPLE_BYTES, as_utf8, decode_as, encoding_of
from basics.values import Json, leaves

MB = 1024 * 1024
MAX_DATA_BYTES = 512 * MB
MAX_TEXT_BYTES = 16 * MB
MAX_TOML_BYTES = MB
MAX_LINE_BYTES = 16 * MB
MAX_UNPACKED_RATIO = 100
ALWAYS_UNPACKED_BYTES = 32 * MB

Source: TypeAlias = Path | bytes
"""A source is a file on disk, or the content of an upload."""
_pretended: ContextVar[list[Path] | None] = ContextVar("pretended", default=None)

_GZIP_MARK = b"\x1f\x8b"
_FIRST_CHARACTERS_BYTES = 8
_DOS_END_OF_FILE = "\x1a"
# tomllib takes quadratic time and memory over a key with thousands of dots, so such a key is refused first.
_DEEP_TOML_KEY = re.compile(rf"""(?m)(?:^|[{{,])[ \t\[]*+(?:[\w"' \t-]++\.){{{MAX_DEPTH}}}""")
# Before Python 3.14, tomllib gives the line of an error nowhere but at the end of its message.
_TOML_POSITION = re.compile(r"(?s)(?P<reason>.*) \(at (?:line (?P<line>\d+), column \d+|end of document)\)")
_INDENT_AND_KEY = re.compile(r"(?m)^[ \xa0-]*+(?:[\w.\"-]++[ \xa0]*+[:=][ \xa0]*+)?")
FENCE = re.compile(r"\s*+```[\w-]*+[ \t]*+(?:\n|$)")


def read_text(file: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """Return the text of a file. Raise `InputError` if it can't be read, or is larger than the limit."""
    return decode(read_bytes(file, file, limit), file)


def read_json(file: Path) -> Json:
    """Return the value in a JSON file. Raise `InputError` with the place of any fault."""
    return parse_json(unfenced(read_text(file, MAX_DATA_BYTES)), file)


def read_toml(file: Path) -> dict[str, Any]:
    """Return the settings in a TOML file. Curly quotes and no-break spaces from a word processor are forgiven."""
    text = unfenced(read_text(file, MAX_TOML_BYTES))
    if _DEEP_TOML_KEY.search(text):
        raise too_deep(file)
    try:
        try:
            value = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            text = straightened(plainly_spaced(text), toml=True)
            value = tomllib.loads(text)
    except RecursionError:
        raise too_deep(file) from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(error, text, file) from None
    except ValueError:
        raise InputError("A number in this file has too many digits.", "Put it in quotes.", file) from None
    for path, leaf in leaves(value):
        if len(path) > MAX_DEPTH:
            raise too_deep(file)
        if isinstance(leaf, float) and not math.isfinite(leaf):
            raise InputError(f"{leaf} is not a number.", "Write an ordinary one.", file, ".".join(map(str, path)))
    return value


def read_bytes(source: Source, name: str | Path, limit: int) -> bytes:
    """Return the content, unpacked if it is gzip. Raise `InputError` if it is larger than the limit."""
    with _opened(source, name, limit) as stream:
        # A pipe has no size to check beforehand. A file does, and asking it for `limit` bytes would reserve them all.
        content = stream.read() if stream.seekable() else stream.read(limit + 1)
    if len(content) > limit:
        raise _too_large(name, limit)
    return content


def read_lines(source: Source, name: str | Path, limit: int) -> Iterator[tuple[int, str | InputError]]:
    """Yield each line that is not blank, with its number, in little memory.

    A line that can't be decoded comes as its error, and the lines after it are still read.
    """
    with _opened(source, name, limit) as stream:
        buffered = io.BufferedReader(cast(io.RawIOBase, stream))
        start = buffered.peek()
        # In UTF-16 and UTF-32, which have zero bytes, the ends of lines can't be found before decoding.
        is_wide = b"\0" in start[:_FIRST_CHARACTERS_BYTES]
        lines: Iterator[tuple[int, str | InputError]]
        if is_wide:
            lines = _numbered_lines(buffered, encoding_of(start, name), name)
        else:
            # Latin-1 keeps each byte as it is, so that every line can be decoded by itself.
            lines = _decoded_lines(_numbered_lines(buffered, "latin-1", name), name)
        for number, line in lines:
            if isinstance(line, InputError):
                yield number, line
            elif (text := _tidied(line)).strip():
                yield number, text


def decode(content: bytes, file: str | Path = "") -> str:
    """Return the content as text with plain line ends. `basics.text_encodings` says how the encoding is chosen."""
    text = as_utf8(content)
    if text is None:
        text = decode_as(content, encoding_of(content, file), file)
    return _tidied(text)


def unfenced(text: str) -> str:
    """Return the text without the ``` lines that come along when it is pasted from a chat. Lines keep their numbers."""
    opening = FENCE.match(text)
    if not opening:
        return text
    inside = text[opening.end() :].rstrip()
    if not inside.endswith("\n```"):
        return text
    return "\n" * opening[0].count("\n") + inside.removesuffix("```")


def plainly_spaced(text: str) -> str:
    """Return the text with ordinary spaces for the no-break ones that a web page leaves in indents and around keys."""
    if "\xa0" not in text:
        return text
    return _INDENT_AND_KEY.sub(lambda match: match[0].replace("\xa0", " "), text)


def write_file(file: Path, content: str | bytes) -> None:
    """Write the file whole or not at all. Text is written as UTF-8."""
    if isinstance(content, str):
        content = content.encode()
    with replacing(file) as stream:
        stream.write(content)


@contextmanager
def replacing(file: Path) -> Iterator[IO[bytes]]:
    """Give a stream whose content takes the file's place at the end, so that a failure leaves nothing half-written."""
    if (pretended := _pretended.get()) is not None:
        require_writable(file)
        with open(os.devnull, "wb") as nowhere:
            yield nowhere
        pretended.append(file)
        return
    _refuse_devices_and_pipes(file)
    partial = file.parent / f".{os.urandom(8).hex()}.partial"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as stream:
                yield stream
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(file, error) from None


@contextmanager
def writing_nothing() -> Iterator[list[Path]]:
    """Make `write_file` and `replacing` only pretend inside the block, and give the files that they would write."""
    files: list[Path] = []
    token = _pretended.set(files)
    try:
        yield files
    finally:
        _pretended.reset(token)


def write_to_cache(file: Path, content: str) -> None:
    """Write a file of Goldsmith's own cache, which even a dry run needs."""
    Context().run(write_file, file, content)


def require_writable(file: Path) -> None:
    """Raise `InputError` if it is plain already that `replacing` could not write the file."""
    _refuse_devices_and_pipes(file)
    nearest = next(folder for folder in file.absolute().parents if folder.exists())
    if file.is_dir() or not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError("The file can't be written.", "Check the path.", file)


def _refuse_devices_and_pipes(file: Path) -> None:
    """A new file would take the place of the device or the pipe itself, and nothing would be sent to it."""
    if os.path.exists(file) and not (os.path.isfile(file) or os.path.isdir(file)):
        raise InputError("This is a device or a pipe.", "Name an ordinary file.", file)


def unwritable(file: Path, error: OSError) -> InputError:
    """Return the error that tells a user why a file could not be written."""
    return InputError(f"The file can't be written ({error.strerror}).", "Check the path.", file)


@contextmanager
def _opened(source: Source, name: str | Path, limit: int) -> Iterator[IO[bytes]]:
    try:
        size = len(source) if isinstance(source, bytes) else source.stat().st_size
        if size > limit:
            raise _too_large(name, limit)
        with _stream_of(source) as stream:
            if not stream.peek(len(_GZIP_MARK)).startswith(_GZIP_MARK):
                yield stream
                return
            with gzip.GzipFile(fileobj=stream) as unpacked:
                _check_unpacked_size(unpacked, stream, name, limit)
                unpacked.seek(0)
                yield cast(IO[bytes], unpacked)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("This gzip file is damaged or cut short.", "Copy or pack it again.", name) from None
    except OSError as error:
        raise InputError(f"The file can't be read ({error.strerror}).", "Check the path.", name) from None


def _stream_of(source: Source) -> io.BufferedReader:
    if isinstance(source, bytes):
        return io.BufferedReader(cast(io.RawIOBase, io.BytesIO(source)))
    return source.open("rb")


def _check_unpacked_size(unpacked: gzip.GzipFile, packed: IO[bytes], name: str | Path, limit: int) -> None:
    """Unpack the file without keeping any of it, so that a small file that unpacks to a huge one costs no memory."""
    while unpacked.read(MB):
        if unpacked.tell() > limit:
            raise _too_large(name, limit)
        if unpacked.tell() > max(ALWAYS_UNPACKED_BYTES, packed.tell() * MAX_UNPACKED_RATIO):
            problem = f"The file unpacks to more than {MAX_UNPACKED_RATIO} times its size, the limit."
            raise InputError(problem, "Unpack it first, or split it.", name)


def _too_large(name: str | Path, limit: int) -> InputError:
    return InputError(f"The file is larger than {limit // MB} MB, the limit.", "Split it into smaller files.", name)


def _tidied(text: str) -> str:
    text = text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def _numbered_lines(stream: IO[bytes], encoding: str, name: str | Path) -> Iterator[tuple[int, str]]:
    text = io.TextIOWrapper(stream, encoding)
    number = 0
    try:
        while line := text.readline(MAX_LINE_BYTES + 1):
            number += 1
            if len(line) > MAX_LINE_BYTES:
                problem = f"This line is longer than {MAX_LINE_BYTES // MB} MB, the limit."
                raise InputError(problem, "Put one record on each line.", name, f"line {number}")
            if line != "\n":
                yield number, line
    except UnicodeError:
        raise InputError("The file's text is damaged.", "Save it as UTF-8.", name) from None


def _decoded_lines(lines: Iterator[tuple[int, str]], name: str | Path) -> Iterator[tuple[int, str | InputError]]:
    """Decode lines that were read as Latin-1.

    One line is too little to tell an encoding by. So at the first line that is not UTF-8, some more are read ahead,
    and the encoding that they show together serves for the rest of the file.
    """
    for number, line in lines:
        text = as_utf8(line.encode("latin-1"))
        if text is None:
            break
        yield number, text
    else:
        return
    ahead = [(number, line), *_read_ahead(lines)]
    try:
        encoding = encoding_of("".join(line for _, line in ahead).encode("latin-1"), name)
    except InputError:
        # The file is damaged UTF-8, so each bad line gets its own error below.
        encoding = "utf-8"
    for number, line in chain(ahead, lines):
        content = line.encode("latin-1")
        try:
            yield number, as_utf8(content) or decode_as(content, encoding, name)
        except InputError as error:
            yield number, InputError(error.problem, error.fix, name, f"line {number}")


def _read_ahead(lines: Iterator[tuple[int, str]]) -> list[tuple[int, str]]:
    ahead = []
    size = 0
    for number, line in lines:
        ahead.append((number, line))
        size += len(line)
        if size >= SAMPLE_BYTES:
            break
    return ahead


def _toml_error(error: tomllib.TOMLDecodeError, text: str, file: Path) -> InputError:
    match = _TOML_POSITION.fullmatch(str(error))
    if not match:
        return InputError(f"This is not TOML: {error}.", "Correct it.", file)
    lines = text.split("\n")
    number = int(match["line"] or len(lines))
    # A line that is sound by itself is wrong only because its key is taken.
    if _is_toml(lines[number - 1]) and (key := _toml_key(lines[number - 1])):
        for earlier in range(number - 1, 0, -1):
            if _toml_key(lines[earlier - 1]) == key:
                return InputError(f"{key} is also on line {earlier}.", "Keep one of the two.", file, f"line {number}")
    return InputError(f"This is not TOML: {match['reason']}.", "Correct it there.", file, f"line {number}")


def _toml_key(line: str) -> str:
    return re.split(r"[=#]", line)[0].strip()


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
