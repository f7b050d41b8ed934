"""The lines of a PDF's pages, in the order in which they were written, without the pages' own furniture.

Following that order keeps two columns apart. A wide gap ends a line, so each cell of a table has lines of its own.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

# Word draws its bullets from a symbol font, which comes out as a private character or as a character's number.
BULLET = re.compile(r"(?:[•▪◦●○■\ue000-\uf8ff]|\(cid:\d+\))\s*|[-–*·o]\s+(?=\D)")
NUMBER = re.compile(r"(?:\d{1,3}(?:\.\d{1,3})+\.?|\(?\d{1,3}[.)]|\(?[a-z]\)|[a-z]\.|\([ivx]+\))\s+")
_NOTE_MARK = re.compile(r"\d{1,2}|[*†‡]")
_MARGIN_SHARE = 0.1
"""Running headers and footers lie within this share of the page's height from its edge, or are its outermost lines."""
_MOST_WORDS_BESIDE_A_PAGE_NUMBER = 2

# These are shares of the type's size.
_SPACE = 0.12
_CELL_GAP = 1.0
"""Even justified type seldom has a space as wide as this."""
_LARGEST_DRAWN_BULLET = 0.6
_BULLET_REACH = 2
_SMALL_TYPE = 0.85
_LEAST_OVERLAP = 1 / 3
"""Words on one line overlap at least this much in height."""


@dataclass(frozen=True)
class Line:
    """A Line is a run of words on one baseline, or a whole table. Its measures are in points."""

    text: str
    page: int
    top: float
    bottom: float
    left: float = 0
    right: float = 0
    size: float = 0
    is_bold: bool = False
    raised: tuple[tuple[int, str], ...] = ()
    """Where in the text each footnote's mark stands, and the mark."""
    rows: tuple[tuple[str, ...], ...] = ()
    """The cells, if this is a table."""


def lines_on(page: Any) -> list[Line]:
    """Return the lines of a pdfplumber page. A table that is ruled both ways is one of them."""
    tables = [table for table in page.find_tables() if len(table.rows) > 1 and len(table.columns) > 1]
    outside = page
    for table in tables:
        outside = outside.outside_bbox(table.bbox, strict=False)
    runs: list[list[Any]] = []
    # Some programs write no spaces, and only leave room for them.
    words = outside.extract_words(use_text_flow=True, x_tolerance_ratio=_SPACE, extra_attrs=["size"], return_chars=True)
    for word in words:
        if runs and _follows(runs[-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    shapes = outside.curves + outside.rects
    lines = [_line(run, page.page_number, shapes) for run in runs]
    for table in tables:
        _, top, _, bottom = table.bbox
        above = [number for number, line in enumerate(lines, 1) if page.height * _MARGIN_SHARE < line.top < top]
        rows = tuple(tuple(cell or "" for cell in row) for row in table.extract())
        lines.insert(max(above, default=0), Line("", page.page_number, top, bottom, rows=rows))
    return lines


def _follows(run: list[Any], word: Any) -> bool:
    last = run[-1]
    size = max(last["size"], word["size"])
    overlap = min(last["bottom"], word["bottom"]) - max(last["top"], word["top"])
    gap = word["x0"] - last["x1"]
    if overlap < min(last["size"], word["size"]) * _LEAST_OVERLAP or gap < -size:
        return False
    is_marker = len(run) == 1 and any(marker.match(f"{last['text']} {word['text']}") for marker in (BULLET, NUMBER))
    return is_marker or gap < size * _CELL_GAP


def _line(words: list[Any], page: int, shapes: list[Any]) -> Line:
    letters = [letter for word in words for letter in word["chars"]]
    letters = [letter for letter in letters if letter["text"].isalnum()] or letters
    [(size, _)] = Counter(round(letter["size"], 1) for letter in letters).most_common(1)
    usual = next(letter for letter in letters if round(letter["size"], 1) == size)
    left, text, raised = words[0]["x0"], "", []
    if bullet := next((shape for shape in shapes if _is_bullet(shape, left, usual)), None):
        left, text = bullet["x0"], "• "
    for before, word in zip([None, *words], words, strict=False):
        if before and word["x0"] - before["x1"] > size * _SPACE:
            text += " "
        is_raised = word["size"] < size * _SMALL_TYPE and word["bottom"] < usual["bottom"] - size * _SPACE
        if is_raised and _NOTE_MARK.fullmatch(word["text"]):
            raised.append((len(text), word["text"]))
        text += word["text"]
    is_bold = all("bold" in str(letter["fontname"]).lower() for letter in letters)
    return Line(text, page, usual["top"], usual["bottom"], left, words[-1]["x1"], size, is_bold, tuple(raised))


def _is_bullet(shape: Any, left: float, letter: Any) -> bool:
    """Return whether a shape is the bullet of a line that starts at `left`. A browser draws bullets as shapes."""
    size = letter["size"]
    is_small = size * _SPACE < min(shape["width"], shape["height"]) and shape["width"] < size * _LARGEST_DRAWN_BULLET
    is_level = letter["top"] <= shape["top"] and shape["bottom"] <= letter["bottom"]
    return is_small and is_level and 0 < left - shape["x1"] < size * _BULLET_REACH


def without_furniture(pages: list[list[Line]], heights: list[float]) -> list[list[Line]]:
    """Return each page's lines without its number, and without those that repeat at the top or bottom of the pages."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.top)

    outermost, in_margin = set(), set()
    for lines, height in zip(pages, heights, strict=True):
        text = [line for line in lines if not line.rows]
        margin = height * _MARGIN_SHARE
        in_margin |= {line for line in text if line.bottom < margin or line.top > height - margin}
        outermost |= {line for line in text if not any(other.bottom < line.top for other in lines)}
        outermost |= {line for line in text if not any(other.top > line.bottom for other in lines)}
    repeats = Counter(pattern(line) for line in in_margin | outermost)
    furniture = set()
    for line in in_margin | outermost:
        is_repeated = repeats[pattern(line)] >= max(2, len(pages) - 1)  # The first page often has none.
        is_footer = line in in_margin and line.top > heights[line.page - 1] / 2
        if is_repeated or _is_page_number(line, len(pages), is_footer):
            furniture.add(line)
    return [[line for line in lines if line not in furniture] for lines in pages]


def _is_page_number(line: Line, pages: int, is_footer: bool) -> bool:
    """Return whether a line is its page's number. Only in a footer may it have words, as in "Page 2 of 3"."""
    if not is_footer:
        return line.text.strip("-– ") == str(line.page)
    is_short = len(re.findall(r"[^\W\d]+", line.text)) <= _MOST_WORDS_BESIDE_A_PAGE_NUMBER
    return is_short and re.findall(r"\d+", line.text) in ([str(line.page)], [str(line.page), str(pages)])


def with_footnotes_in_place(lines: list[Line]) -> list[Line]:
    """Return a page's lines with each footnote in brackets where it is cited, so that its clause has it."""
    cited = {mark: line for line in lines for place, mark in line.raised if place > 0}
    notes: dict[str, Line] = {}
    body, mark = [], None
    for line in lines:
        start = _NOTE_MARK.match(line.text)
        if start and start[0] in cited and start[0] not in notes and _is_note(line, cited[start[0]]):
            mark = start[0]
            notes[mark] = replace(line, text=line.text[start.end() :].lstrip(".) "))
        elif mark and line.size == notes[mark].size and line.top > notes[mark].top:
            notes[mark] = replace(line, text=joined(notes[mark].text, line.text))
        else:
            mark = None
            body.append(line)
    return [_citing(line, notes) for line in body]


def _is_note(line: Line, citing: Line) -> bool:
    starts_raised = any(place == 0 for place, _ in line.raised)
    return line.top > citing.top and (starts_raised or line.size < citing.size)


def _citing(line: Line, notes: dict[str, Line]) -> Line:
    text = line.text
    for place, mark in reversed(line.raised):
        if mark in notes:
            text = f"{text[:place].rstrip()} ({notes[mark].text}){text[place + len(mark) :]}"
    return replace(line, text=text)


def joined(first: str, second: str) -> str:
    """Return two lines as one. A hyphen at the end of the first may belong to the word, so it stays."""
    return first + second if re.search(r"\w-$", first) else f"{first} {second}"
