"""Showing text exactly as it was typed. Streamlit reads most strings as Markdown, so users' text goes through here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from html import escape
from itertools import pairwise
from typing import Literal, TypeAlias

import streamlit as st

from basics.english.plurals import counted
from basics.english.prose import Prose
from basics.errors import GoldsmithError
from validation.readings import NOT_YET_READ, passes_checks
from validation.reports import Report

Style: TypeAlias = Literal["plain", "muted", "strong", "title", "section", "quote"]
Tone: TypeAlias = Literal["good", "bad", "warn", "info", "quiet"]

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Emoji codes, links and arrows are found after escapes are removed. An invisible word joiner breaks them up.
_STILL_READ = re.compile(r":(?=[\w/+-])|@|www(?=\.)|[-<>~](?=[-=>])", re.IGNORECASE)
_VERDICTS: dict[str, Tone] = {"valid": "good", "invalid": "bad", "undecided": "warn"}


def escaped(words: str) -> str:
    """For wherever Streamlit reads Markdown: labels, help, toasts, `st.error`, and the options of radios and pills."""
    joined = _STILL_READ.sub(lambda match: f"{match[0]}\u2060", words.strip())
    return re.sub(r"\s*\n\s*", "  \n", _PUNCTUATION.sub(lambda match: f"\\{match[0]}", joined))


def html(words: str, style: Style = "plain") -> str:
    role = {"title": ' role="heading" aria-level="1"', "section": ' role="heading" aria-level="2"'}.get(style, "")
    return f'<div class="gs-text gs-{style}"{role}>{escape(words)}</div>'


def text(words: str, style: Style = "plain") -> None:
    st.html(html(words, style))


def tag(words: str, tone: Tone = "quiet") -> str:
    """A small coloured label, as HTML."""
    return f'<span class="gs-tag gs-{tone}">{escape(words)}</span>'


def verdict_tag(verdict: str | None, only_unread: bool = False) -> str:
    """Return a verdict as a label. A task that lacks only a witness is no cause for alarm, and doesn't look it."""
    if only_unread:
        return tag(NOT_YET_READ, "info")
    return tag(verdict.capitalize(), _VERDICTS[verdict]) if verdict else tag("Not checked")


def report_tag(report: Report) -> str:
    """Return a report's verdict as a label."""
    return verdict_tag(report.verdict, report.verdict != "valid" and passes_checks(report))


def marked(words: str, quotes: Mapping[str, str], underlined: Sequence[tuple[int, int]] = ()) -> str:
    """Return HTML of a text with each quote highlighted, and the characters of the ranges `underlined`.

    `quotes` maps a quote to what shows when one points at it.
    """
    prose = Prose(words)
    spans = [(span, note) for quote, note in quotes.items() if (span := prose.locate(quote))]
    places = [(prose.tokens[span.start].start, prose.tokens[span.stop - 1].end, note) for span, note in spans]
    cuts = {0, len(words)}
    for start, end, _ in places:
        cuts.update((start, end))
    for start, end in underlined:
        cuts.update((start, end))
    pieces = []
    for start, end in pairwise(sorted(cuts)):
        notes = "\n".join(dict.fromkeys(note for first, last, note in places if first <= start and end <= last))
        piece = escape(words[start:end])
        if notes:
            piece = f'<mark title="{escape(notes)}">{piece}</mark>'
        if any(first <= start and end <= last for first, last in underlined):
            piece = f'<span class="gs-unaccounted">{piece}</span>'
        pieces.append(piece)
    return f'<div class="gs-text">{"".join(pieces)}</div>'


def table(rows: Iterable[Iterable[str]], header: Iterable[str] = (), kind: str = "fields") -> str:
    """HTML of a table whose cells are HTML already."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="gs-table gs-{kind}">{head and f"<tr>{head}</tr>"}{body}</table>'


def moment(at: datetime) -> str:
    """How long ago, which reads the same in every time zone; after a week, the date."""
    passed = datetime.now(UTC) - at
    if passed >= timedelta(days=7):
        return f"{at.day} {at:%b %Y}"
    for unit in ("day", "hour", "minute"):
        if count := max(0, passed // timedelta(**{f"{unit}s": 1})):
            return f"{counted(count, unit)} ago"
    return "just now"


def notify(words: str) -> None:
    """A toast that survives a rerun or a change of page."""
    st.session_state.setdefault("notices", []).append(words)


def show_notices() -> None:
    for words in st.session_state.pop("notices", []):
        st.toast(escaped(words))


@contextmanager
def errors_shown() -> Iterator[None]:
    """Shows a `GoldsmithError` where it happened, and carries on with the rest of the page."""
    try:
        yield
    except GoldsmithError as error:
        st.error(escaped(str(error)))
