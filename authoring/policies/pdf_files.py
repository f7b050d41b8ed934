"""Reading a text PDF as Markdown: its headings, paragraphs, lists and tables, with no word changed.

A PDF knows only where each letter is. Lines in larger or bold type are taken for headings. A line continues the
paragraph before it unless there is a gap between them, it starts with a bullet or a number, or the line before left
room for its first word.
"""

import io
import itertools
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pdfplumber

from authoring.policies import markdown
from authoring.policies.pdf_lines import (
    BULLET,
    NUMBER,
    Line,
    joined,
    lines_on,
    with_footnotes_in_place,
    without_furniture,
)
from authoring.policies.pdf_tables import with_tables
from basics.errors import InputError

MAX_PAGES = 200
_LARGER = 1.08
"""Type counts as larger than the body's from this ratio on."""
_PARAGRAPH_GAP = 0.4
"""A gap that exceeds the usual one between lines by this share of the type's size starts a paragraph."""
_INDENT_POINTS = 12
_DEEPEST_LIST = 3
_LONGEST_BOLD_HEADING = 80


def pdf_as_markdown(content: bytes, file: Path) -> str:
    """Return the PDF's text. Raise `InputError` if it is damaged, locked, scanned or too long."""
    pages: list[list[Line]] = []
    try:
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise InputError(f"The PDF has more than {MAX_PAGES} pages, the limit.", "Keep only the policy.", file)
            heights = [page.height for page in pdf.pages]
            for page in pdf.pages:
                if page.images and not page.chars:
                    problem = "This page is a picture, with no text that can be read."
                    fix = "Use the Word file that it was made from, or take the page out."
                    raise InputError(problem, fix, file, f"page {page.page_number}")
                pages.append(lines_on(page))
                page.close()
    except InputError:
        raise
    except Exception:  # The PDF parser raises nearly every type on a damaged file.
        problem = "This PDF is damaged, or has a password."
        raise InputError(problem, "Save it again with no password, or as .docx or plain text.", file) from None
    lines = [line for page in without_furniture(pages, heights) for line in with_footnotes_in_place(page)]
    return _Layout(with_tables(lines)).as_markdown()


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        text = [line for line in lines if not line.rows]
        letters: Counter[float] = Counter()
        for line in text:
            letters[line.size] += len(line.text)
        self._body_size = max(letters, key=lambda size: letters[size], default=0)
        self._heading_sizes = sorted((size for size in letters if size >= self._body_size * _LARGER), reverse=True)
        self._reach: dict[int, float] = {}
        """How far right the lines that start at each distance from the page's edge go."""
        for line in text:
            self._reach[round(line.left)] = max(line.right, self._reach.get(round(line.left), 0))
        gaps = [below.top - above.bottom for above, below in itertools.pairwise(text)]
        self._line_gap = min((gap for gap in gaps if gap >= 0), default=0)

    def as_markdown(self) -> str:
        paragraphs: list[Line] = []
        previous = None
        for line in self._lines:
            if previous and self._continues(previous, line):
                paragraphs[-1] = replace(paragraphs[-1], text=joined(paragraphs[-1].text, line.text))
            else:
                paragraphs.append(line)
            previous = line
        return "\n\n".join(map(self._written, paragraphs))

    def _continues(self, previous: Line, line: Line) -> bool:
        if previous.rows or line.rows or self._heading_level(previous) != self._heading_level(line):
            return False
        if BULLET.match(line.text):
            return False
        ends_a_sentence = previous.text.endswith((".", "!", "?", ":", ";"))
        starts_a_column = line.page != previous.page or line.top < previous.top
        if starts_a_column:
            return not ends_a_sentence and not self._heading_level(line)
        if line.top - previous.bottom > self._line_gap + line.size * _PARAGRAPH_GAP:
            return False
        letter_width = (line.right - line.left) / len(line.text)
        first_word_width = letter_width * (len(line.text.split()[0]) + 2)
        column_end = max(right for left, right in self._reach.items() if left <= round(previous.left))
        had_room = previous.right + first_word_width < column_end
        if NUMBER.match(line.text):
            return not (had_room or ends_a_sentence)
        return not had_room or line.text[0].islower()

    def _heading_level(self, line: Line) -> int:
        """Return the level of a heading, or 0 for any other line."""
        if line.size in self._heading_sizes:
            return self._heading_sizes.index(line.size) + 1
        if line.is_bold and len(line.text) <= _LONGEST_BOLD_HEADING and not line.text.endswith("."):
            return max(2, len(self._heading_sizes) + 1)
        return 0

    def _written(self, paragraph: Line) -> str:
        if paragraph.rows:
            return markdown.table(paragraph.rows)
        if level := self._heading_level(paragraph):
            return markdown.heading(paragraph.text, level)
        column_start = min(left for left, right in self._reach.items() if right >= paragraph.left)
        depth = min(int((paragraph.left - column_start) / _INDENT_POINTS), _DEEPEST_LIST)
        if bullet := BULLET.match(paragraph.text):
            return markdown.list_item(paragraph.text[bullet.end() :], "-", depth)
        if number := NUMBER.match(paragraph.text):
            return markdown.list_item(paragraph.text[number.end() :], number[0].strip(), depth)
        return paragraph.text
