"""Reading a text PDF as Markdown: its headings, paragraphs, lists and ruled tables, with no word changed.

A PDF knows only where each letter is. Lines in larger or bold type are taken for headings. A line continues the
paragraph before it unless there is a gap between them, it starts with a bullet or a number, or the line before left
room for its first word. Page numbers, and lines that repeat at the top or bottom of the pages, are left out.
"""

import io
import itertools
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pdfplumber

from authoring.policies import markdown
from basics.errors import InputError

MAX_PAGES = 200
_MARGIN_SHARE = 0.1
"""Running headers and footers lie within this share of the page's height from its edge."""
_LARGER = 1.08
"""Type counts as larger than the body's from this ratio on."""
_PARAGRAPH_GAP = 0.4
"""A gap that exceeds the usual one between lines by this share of the type's size starts a paragraph."""
_INDENT_POINTS = 12
_DEEPEST_LIST = 3
_LONGEST_BOLD_HEADING = 80
# Word draws its bullets from a symbol font, which comes out as a private character or as a character's number.
_BULLET = re.compile(r"(?:[•▪◦●○■\ue000-\uf8ff]|\(cid:\d+\))\s*|[-–*·o]\s+(?=\D)")
_NUMBER = re.compile(r"(?:\d{1,3}(?:\.\d{1,3})+\.?|\(?\d{1,3}[.)]|\(?[a-z]\)|\([ivx]+\))\s+")


@dataclass(frozen=True)
class _Line:
    text: str
    page: int
    top: float
    bottom: float
    left: float = 0
    right: float = 0
    size: float = 0
    is_bold: bool = False
    is_in_margin: bool = False
    is_table: bool = False


def pdf_as_markdown(content: bytes, file: Path) -> str:
    """Return the PDF's text. Raise `InputError` if it is damaged, locked, scanned or too long."""
    lines: list[_Line] = []
    try:
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            pages = len(pdf.pages)
            if pages > MAX_PAGES:
                raise InputError(f"The PDF has more than {MAX_PAGES} pages, the limit.", "Keep only the policy.", file)
            for page in pdf.pages:
                lines += _lines_on(page, file)
                page.close()
    except InputError:
        raise
    except Exception:  # The PDF parser raises nearly every type on a damaged file.
        problem = "This PDF is damaged, or has a password."
        raise InputError(problem, "Save it again with no password, or as .docx or plain text.", file) from None
    return _Layout(_without_running_lines(lines, pages)).as_markdown()


def _lines_on(page: Any, file: Path) -> list[_Line]:
    if page.images and not page.chars:
        problem = "This page is a picture, with no text that can be read."
        fix = "Use the Word file that it was made from, or take the page out."
        raise InputError(problem, fix, file, f"page {page.page_number}")
    tables = [table for table in page.find_tables() if len(table.rows) > 1 and len(table.columns) > 1]
    outside = page
    for table in tables:
        outside = outside.outside_bbox(table.bbox, strict=False)
    margin = page.height * _MARGIN_SHARE
    lines = []
    # Following the order in which the text was written keeps two columns apart.
    for found in outside.extract_text_lines(use_text_flow=True):
        letters = [letter for letter in found["chars"] if letter["text"].isalnum()] or found["chars"]
        line = _Line(
            text=markdown.one_line(found["text"]),
            page=page.page_number,
            top=found["top"],
            bottom=found["bottom"],
            left=found["x0"],
            right=found["x1"],
            size=round(min(letter["size"] for letter in letters), 1),
            is_bold=all("bold" in str(letter["fontname"]).lower() for letter in letters),
            is_in_margin=found["bottom"] < margin or found["top"] > page.height - margin,
        )
        lines.append(line)
    for table in tables:
        _, top, _, bottom = table.bbox
        above = [number for number, line in enumerate(lines, 1) if line.top < top and not line.is_in_margin]
        entry = _Line(markdown.table(table.extract()), page.page_number, top, bottom, is_table=True)
        lines.insert(max(above, default=0), entry)
    return lines


def _without_running_lines(lines: list[_Line], pages: int) -> list[_Line]:
    def pattern(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.top)

    repeats = Counter(pattern(line) for line in lines if line.is_in_margin)
    kept = []
    for line in lines:
        is_page_number = line.text.strip("-– ") == str(line.page)
        is_repeated = repeats[pattern(line)] >= max(2, pages - 1)  # The first page often has none.
        if not (line.is_in_margin and (is_page_number or is_repeated)):
            kept.append(line)
    return kept


class _Layout:
    def __init__(self, lines: list[_Line]) -> None:
        self._lines = lines
        text = [line for line in lines if not line.is_table]
        letters: Counter[float] = Counter()
        for line in text:
            letters[line.size] += len(line.text)
        self._body_size = max(letters, key=lambda size: letters[size], default=0)
        self._heading_sizes = sorted((size for size in letters if size >= self._body_size * _LARGER), reverse=True)
        self._left = min((line.left for line in text), default=0)
        self._widest = max((line.right - line.left for line in text), default=0)
        self._right = max((line.right for line in text), default=0)
        gaps = [below.top - above.bottom for above, below in itertools.pairwise(text)]
        self._line_gap = min((gap for gap in gaps if gap >= 0), default=0)

    def as_markdown(self) -> str:
        paragraphs: list[_Line] = []
        previous = None
        for line in self._lines:
            if previous and self._continues(previous, line):
                # A hyphen at the end of a line may belong to the word, so it stays.
                joint = "" if re.search(r"\w-$", previous.text) else " "
                paragraphs[-1] = replace(paragraphs[-1], text=paragraphs[-1].text + joint + line.text)
            else:
                paragraphs.append(line)
            previous = line
        return "\n\n".join(map(self._written, paragraphs))

    def _continues(self, previous: _Line, line: _Line) -> bool:
        if previous.is_table or line.is_table or self._heading_level(previous) != self._heading_level(line):
            return False
        if _BULLET.match(line.text):
            return False
        ends_a_sentence = previous.text.endswith((".", "!", "?", ":", ";"))
        starts_a_column = line.page != previous.page or line.top < previous.top
        if starts_a_column:
            return not ends_a_sentence and not self._heading_level(line)
        if line.top - previous.bottom > self._line_gap + line.size * _PARAGRAPH_GAP:
            return False
        letter_width = (line.right - line.left) / len(line.text)
        first_word_width = letter_width * (len(line.text.split()[0]) + 2)
        column_end = min(self._right, previous.left + self._widest)
        had_room = previous.right + first_word_width < column_end
        if _NUMBER.match(line.text):
            return not (had_room or ends_a_sentence)
        return not had_room or line.text[0].islower()

    def _heading_level(self, line: _Line) -> int:
        """Return the level of a heading, or 0 for any other line."""
        if line.size in self._heading_sizes:
            return self._heading_sizes.index(line.size) + 1
        if line.is_bold and len(line.text) <= _LONGEST_BOLD_HEADING and not line.text.endswith("."):
            return max(2, len(self._heading_sizes) + 1)
        return 0

    def _written(self, paragraph: _Line) -> str:
        if paragraph.is_table:
            return paragraph.text
        if level := self._heading_level(paragraph):
            return markdown.heading(paragraph.text, level)
        indent = paragraph.left - self._left
        depth = 0
        if indent < self._widest:  # Any further in, and it is the start of another column.
            depth = min(int(indent / _INDENT_POINTS), _DEEPEST_LIST)
        if bullet := _BULLET.match(paragraph.text):
            return markdown.list_item(paragraph.text[bullet.end() :], "-", depth)
        if number := _NUMBER.match(paragraph.text):
            return markdown.list_item(paragraph.text[number.end() :], number[0].strip(), depth)
        return paragraph.text
