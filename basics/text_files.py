"""Reading users' files as text, JSON and TOML, however they were saved, and writing files whole."""

import codecs
import gzip
import io
import math
import os
import re
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from basics.errors import InputError
from basics.json_text import MAX_DEPTH, parse_json, straightened, too_deep
from basics.values import Json, leaves

MB = 1024 * 1024
MAX_DATA_BYTES = 512 * MB
MAX_TEXT_BYTES = 16 * MB
MAX_TOML_BYTES = MB
MAX_LINE_BYTES = 16 * MB
MAX_UNPACKED_RATIO = 100
ALWAYS_UNPACKED_BYTES = 32 * MB

Source: TypeAlias = Path | bytes
"""A file on disk, or the content of an upload."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_UTF8 = "Save it as UTF-8."
FENCE = re.compile(r"\s*+```[\w-]*+[ \t]*+(?:\n|$)")


def read_text(file: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(read_bytes(file, file, limit), file)


def read_json(file: Path) -> Json:
    return parse_json(read_text(file, MAX_DATA_BYTES), file)


def read_toml(file: Path) -> dict[str, Any]:
    text = unfenced(read_text(file, MAX_TOML_BYTES))
    # tomllib takes quadratic time and memory over a key with thousands of dots.
    if re.search(rf"""(?m)(?:^|[{{,])[ \t\[]*+(?:[\w"' \t-]++\.){{{MAX_DEPTH}}}""", text):
        raise too_deep(file)
    try:
        try:
            value = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            value = tomllib.loads(text := straightened(plainly_spaced(text), toml=True))
    except RecursionError:
        raise too_deep(file) from None
    except ValueError as error:
        raise _toml_error(str(error), text, file) from None
    for path, leaf in leaves(value):
        if len(path) > MAX_DEPTH:
            raise too_deep(file)
        if isinstance(leaf, float) and not math.isfinite(leaf):
            raise InputError(f"{leaf} is not a number.", "Write an ordinary one.", file, ".".join(map(str, path)))
    return value


def read_bytes(source: Source, name: str | Path, limit: int) -> bytes:
    """The content, unpacked if it is gzip."""
    with _opened(source, name, limit) as stream:
        content = stream.read() if stream.seekable() else stream.read(limit + 1)
    if len(content) > limit:
        raise _too_large(name, limit)
    return content


def read_lines(source: Source, name: str | Path, limit: int) -> Iterator[tuple[int, str | InputError]]:
    """Each line that is not blank, with its number, in little memory. One that can't be decoded comes as its error."""
    with _opened(source, name, limit) as stream:
        buffered = io.BufferedReader(cast(io.RawIOBase, stream))
        wide = _wide_encoding(buffered.peek(64)[:64])
        # Latin-1 keeps each byte, so that every line can be decoded by itself.
        text = io.TextIOWrapper(buffered, wide or "latin-1")
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_BYTES + 1), ""), 1):
                if len(line) > MAX_LINE_BYTES:
                    problem = f"This line is longer than {MAX_LINE_BYTES // MB} MB, the limit."
                    raise InputError(problem, "Put one record on each line.", name, f"line {number}")
                try:
                    if line != "\n" and (line := line if wide else decode(line.encode("latin-1"), name)).strip():
                        yield number, line
                except InputError as error:
                    yield number, InputError(error.problem, error.fix, name, f"line {number}")
        except UnicodeError:
            raise InputError("The file's text is damaged.", _SAVE_AS_UTF8, name) from None


def decode(content: bytes, file: str | Path = "") -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows' Western encoding."""
    encoding = _wide_encoding(content[:64])
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError("The file is not text, or is cut short.", _SAVE_AS_UTF8, file) from None
        text = _western(content, error.start, file)
    if "\0" in text:
        raise InputError("The file is not text.", _SAVE_AS_UTF8, file)
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def unfenced(text: str) -> str:
    """Without the ``` lines that come along when a whole file is pasted from a chat. Lines keep their numbers."""
    if not (opening := FENCE.match(text)):
        return text
    inside = text[opening.end() :].rstrip()
    return "\n" * opening[0].count("\n") + inside[:-3] if inside.endswith("\n```") else text


def plainly_spaced(text: str) -> str:
    """With ordinary spaces for the no-break ones that a web page leaves in indents and around keys."""
    start = r"(?m)^[ \xa0-]*+(?:[\w.\"-]++[ \xa0]*+[:=][ \xa0]*+)?"
    return re.sub(start, lambda match: match[0].replace("\xa0", " "), text) if "\xa0" in text else text


def write_file(file: Path, content: str | bytes) -> None:
    """Whole or not at all. Text is written as UTF-8."""
    with replacing(file) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(file: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the file's place at the end, so that a failure leaves nothing half-written."""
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


def unwritable(file: Path, error: OSError) -> InputError:
    return InputError(f"The file can't be written ({error.strerror}).", "Check the path.", file)


@contextmanager
def _opened(source: Source, name: str | Path, limit: int) -> Iterator[IO[bytes]]:
    try:
        size = len(source) if isinstance(source, bytes) else source.stat().st_size
        if size > limit:
            raise _too_large(name, limit)
        with io.BufferedReader(io.BytesIO(source)) if isinstance(source, bytes) else source.open("rb") as stream:
            if stream.peek(2)[:2] != b"\x1f\x8b":
                yield stream
                return
            # Measured first and not kept, so that a small file that unpacks to a huge one costs no memory.
            with gzip.GzipFile(fileobj=stream) as unpacked:
                while unpacked.read(MB):
                    if unpacked.tell() > limit:
                        raise _too_large(name, limit)
                    if unpacked.tell() > max(ALWAYS_UNPACKED_BYTES, stream.tell() * MAX_UNPACKED_RATIO):
                        problem = f"The file unpacks to more than {MAX_UNPACKED_RATIO} times its size, the limit."
                        raise InputError(problem, "Unpack it first, or split it.", name)
                unpacked.seek(0)
                yield cast(IO[bytes], unpacked)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError("This gzip file is damaged or cut short.", "Copy or pack it again.", name) from None
    except OSError as error:
        raise InputError(f"The file can't be read ({error.strerror}).", "Check the path.", name) from None


def _too_large(name: str | Path, limit: int) -> InputError:
    return InputError(f"The file is larger than {limit // MB} MB, the limit.", "Split it into smaller files.", name)


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4 and not min(even, odd):
        return "utf-16-be" if even else "utf-16-le"
    return None


def _western(content: bytes, first_bad: int, file: str | Path) -> str:
    place = "line " + str(content.count(b"\n", 0, first_bad) + 1)
    if b"\0" in content:
        raise InputError("The file is not text.", _SAVE_AS_UTF8, file)
    if re.search(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\x82][\x80-\xbf]|\xef\xbb\xbf", content):
        raise InputError("The file mixes UTF-8 with another encoding.", "Retype this line's accents.", file, place)
    # Western words never have four accented letters in a row; Cyrillic, Greek and East Asian ones always do.
    if re.search(rb"[\x80-\x9f\xa1-\xff]{4}|[\x81\x8d\x8f\x90\x9d]", content):
        raise InputError("Goldsmith can't tell which encoding the file has.", _SAVE_AS_UTF8, file, place)
    return content.decode("cp1252")


def _toml_error(message: str, text: str, file: Path) -> InputError:
    match = re.fullmatch(r"(?s)(.*) \(at (?:line (\d+), column \d+|end of document)\)", message)
    if not match:
        return InputError("A number in this file has too many digits.", "Put it in quotes.", file)
    lines = text.split("\n")
    number = int(match[2] or len(lines))
    if re.search("overwrite|twice", match[1]):
        keys = [re.split(r"[=#]", line)[0].strip() for line in lines[:number]]
        if keys[-1] in keys[:-1]:
            first = number - 1 - keys[-2::-1].index(keys[-1])
            return InputError(f"{keys[-1]} is also on line {first}.", "Keep one of the two.", file, f"line {number}")
    return InputError(f"This is not TOML: {match[1]}.", "Correct it there.", file, f"line {number}")
