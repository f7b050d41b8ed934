"""Turning the bytes of a user's file into text.

A file that is sound UTF-8 is read as UTF-8, whatever else was asked for, so that naming an encoding for one old
spreadsheet can't spoil the files beside it. Any other file is read in the encoding that the user chose or, failing
that, in the one that chardet finds likeliest. On a few words chardet can be wrong, so each guess is recorded for the
command or the page to show.
"""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from basics.errors import InputError

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
}
"""These are the encodings that Windows and Excel save in, each with the name that a user would know it by."""

ENCODING_VARIABLE = "GOLDSMITH_ENCODING"
"""This environment variable carries a command's --encoding, so that its worker processes read files as it does."""

SAMPLE_BYTES = 200_000
"""This is as much of a file as chardet looks at."""

# Without ISO-8859-9 among the candidates, chardet takes Turkish for Icelandic.
# Baltic has to be asked for: among the candidates, it would turn the Western name Zoë into Zoė.
_CANDIDATES = {*ENCODINGS, "iso8859-9", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"} - {"cp1257"}
# A piece is a line, or part of a long one. It runs on over the bytes that can be inside a character, so none is cut.
_PIECE = re.compile(rb"[^\n]{1,200}[@-\xff]*")
# Goldsmith has always read Windows' Western encoding, and a lone £ or é fits several others about as well. So that
# such files keep their meaning, Western wins whenever it scores at least this share of the best score.
_WESTERN_SHARE = 0.75
_FIX = "Save it as UTF-8, or name its encoding: beside the upload, or with --encoding."


@dataclass
class EncodingChoice:
    """An encoding choice holds what the user asked for, and what had to be guessed where they asked for nothing."""

    encoding: str | None
    guesses: dict[str, str] = field(default_factory=dict)
    """This maps the name of each file to the encoding that was guessed for it."""


_choice: ContextVar[EncodingChoice | None] = ContextVar("encoding_choice", default=None)


@contextmanager
def choosing_encoding(encoding: str | None) -> Iterator[EncodingChoice]:
    """Inside this block, read files that are not UTF-8 in this encoding. With None, guess each file's."""
    if encoding:
        _check_known(encoding)
    choice = EncodingChoice(encoding)
    token = _choice.set(choice)
    try:
        yield choice
    finally:
        _choice.reset(token)


def describe_encoding(encoding: str) -> str:
    """Return an encoding's name for a user, such as "Turkish (cp1254)"."""
    if encoding.startswith("utf"):
        return encoding.upper()
    if encoding in ENCODINGS:
        return f"{ENCODINGS[encoding]} ({encoding})"
    return encoding


def encoding_of(content: bytes, file: str | Path = "") -> str:
    """Return the encoding in which to read content that is not UTF-8. Raise `InputError` if there is none."""
    choice = _choice.get() or EncodingChoice(None)
    chosen = choice.encoding or os.environ.get(ENCODING_VARIABLE)
    if chosen:
        _check_known(chosen)
        return chosen
    # Imported here because an exported pack carries this module to places where only UTF-8 is met.
    import chardet

    sample = _sample(content, file)
    ranked = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES, prefer_superset=True)
    best = ranked[0]
    if best["encoding"] is None:
        raise InputError("The file is not text.", _FIX, file)
    encoding = codecs.lookup(best["encoding"]).name
    for other in ranked:
        if other["encoding"] == "Windows-1252" and other["confidence"] >= best["confidence"] * _WESTERN_SHARE:
            encoding = "cp1252"
    if not encoding.startswith("utf"):
        choice.guesses[str(file)] = encoding
    return encoding


def as_utf8(content: bytes) -> str | None:
    """Return the content as text if it is sound UTF-8, and otherwise None."""
    # English in UTF-16 would pass for UTF-8, but for its zero bytes.
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return content.decode()
    return None


def decode_as(content: bytes, encoding: str, file: str | Path = "") -> str:
    """Return the content as text in this encoding, or raise `InputError` with the line that does not fit it."""
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = f"The file is not text in the encoding {describe_encoding(encoding)}, or is cut short."
        raise InputError(problem, _FIX, file, f"line {line}") from None
    if "\0" in text:
        raise InputError("The file is not text.", _FIX, file)
    return text


def _sample(content: bytes, file: str | Path) -> bytes:
    """Return the part of the content that shows its encoding."""
    start = content[:SAMPLE_BYTES]
    if b"\0" in start:
        return start
    # Lines without accents say nothing about the encoding, and would drown the few that do.
    sample = bytearray()
    for match in _PIECE.finditer(content):
        if not match[0].isascii():
            sample += match[0] + b"\n"
            if len(sample) >= SAMPLE_BYTES:
                break
    _refuse_damaged_utf8(bytes(sample), content, file)
    return bytes(sample)


def _refuse_damaged_utf8(sample: bytes, content: bytes, file: str | Path) -> None:
    """Refuse UTF-8 with a few bad bytes in it. Read in another encoding, all its sound letters would be garbled."""
    text = sample.decode(errors="replace")
    bad = text.count("\ufffd")
    sound = sum(not character.isascii() for character in text) - bad
    if sound < bad and not content.startswith(codecs.BOM_UTF8):
        return
    try:
        content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        fix = "Retype this line's accents. If it is all in one other encoding, name that."
        raise InputError("The file mixes UTF-8 with another encoding.", fix, file, f"line {line}") from None


def _check_known(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding “{encoding}”.", f"Use one such as {', '.join(ENCODINGS)}.") from None
