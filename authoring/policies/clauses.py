"""Proposing the clauses of a policy that was written for people, and an id for each. No word is changed.

The lines are first gathered into blocks: headings, paragraphs, list items, and tables or examples. Plain text has no
markup, so a heading is known by being short and not ending like a sentence. Blocks that only complete the one before
are then nested in it. Each block that is left becomes a clause, named after its heading and its first telling words.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from authoring.policies.documents import policy_text
from basics.english.plurals import without_plural_s
from basics.english.words import POLICY_FILLER, SENTENCE_WORDS, any_of
from basics.errors import InputError
from domains.kit.policy import parse_policy

_MARKER = re.compile(r"([-*+•–·▪◦●○■])\s+|(\d{1,3}(?:\.\d{1,3})+\.?|\(?\d{1,3}[.)]|\(?[a-z]\)|[a-z]\.|\([ivx]+\))\s+")
_RULER = re.compile(r"[-=_*]{3,}")
_STARTS_A_SENTENCE = re.compile(rf"(?i)\b{any_of(SENTENCE_WORDS)}\b")
_SENTENCE_END = tuple(".!?:;,。")
_WRAP_WIDTHS = range(60, 100)
"""A file whose widest line is in this range was probably wrapped by an editor."""
_LONGEST_HEADING = 7
_LONGEST_LABEL = 4
"""A heading has no more words than the first of these; one that ends in a colon, than the second."""
_TAB_WIDTH = 4
_WRAP_SLACK = 4
"""A line counts as full if the next word would have come this close to the widest line's end."""
_WORDS_OF_A_SECTION, _WORDS_OF_AN_ID = 2, 3
_LONGEST_KEYWORD = 20
_CHARACTERS_READ = 400
"""An id's words are taken from this much of its clause's start."""


@dataclass
class _Block:
    lines: list[str]
    indent: int = 0
    marker: str = ""
    is_heading: bool = False
    is_verbatim: bool = False
    """A table, or a fenced example."""
    parts: list["_Block"] = field(default_factory=list)


def with_clause_ids(file: Path, content: bytes | None = None) -> str:
    """Return a policy as Markdown, with each paragraph or list item a clause. Ids that it has are kept.

    A list that completes a sentence, an indented list and a table stay with the clause that they follow.
    The file is Word, PDF, Markdown or text. For an upload, `content` holds its bytes.
    """
    text = policy_text(file, content).replace("\xa0", " ").expandtabs(_TAB_WIDTH)
    taken = Counter(list(parse_policy(text, file).clauses))
    blocks = _nested(_blocks(text.splitlines()))
    if all(block.is_heading for block in blocks):
        raise InputError("There is no policy in this file.", "Check that it was saved.", file)
    written: list[str] = []
    section = "general"
    for number, block in enumerate(blocks):
        first, *rest = block.lines
        if block.is_heading:
            section = "-".join(_keywords(first)[:_WORDS_OF_A_SECTION]) or "general"
            if not first.startswith("#"):
                level = "##" if number else "#"
                first = f"{level} {block.marker}{first}"
            written += ["", first, ""]
            continue
        if block.is_verbatim:
            written += ["", *block.lines, ""]
            continue
        if not parse_policy(first).clauses:
            first = f"[{new_clause_id(section, ' '.join(block.lines), taken)}] {block.marker}{first}"
        written += [f"- {first}", *(f"  {line}" for line in rest)]
        for part in block.parts:
            written += _nested_lines(part)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(written)).strip() + "\n"


def marker_length(words: str) -> int:
    """Return how many characters at the start of a clause are its number or letter, as in "3.2 " or "(a) "."""
    marker = _MARKER.match(words)
    return marker.end() if marker else 0


def _nested_lines(part: _Block) -> list[str]:
    if part.is_verbatim:
        return [f"  {line}" for line in part.lines]
    first, *rest = part.lines
    return [f"  - {part.marker}{first}", *(f"    {line}" for line in rest)]


def _blocks(lines: list[str]) -> list[_Block]:
    blocks: list[_Block] = []
    current: _Block | None = None
    is_fenced = False
    widest = min(max(map(len, lines), default=0), _WRAP_WIDTHS.stop)
    for raw, following in zip(lines, [*lines[1:], ""], strict=False):
        line, indent = raw.strip(), len(raw) - len(raw.lstrip())
        if is_fenced or line.startswith(("```", "|")):
            if not (current and current.is_verbatim):
                blocks.append(current := _Block([], is_verbatim=True))
            if line:
                current.lines.append(raw.rstrip())
            if line.startswith("```"):
                is_fenced = not is_fenced
        elif not line or _RULER.fullmatch(line):
            if line and current and len(current.lines) == 1 and not current.lines[0].endswith("."):
                current.is_heading = True
            current = None
        elif current and _continues(current, line, widest):
            current.lines.append(line)
        else:
            current = _new_block(line, indent, following, blocks)
            blocks.append(current)
    return blocks


def _new_block(line: str, indent: int, following: str, earlier: list[_Block]) -> _Block:
    match = _MARKER.match(line)
    if match is None:
        return _Block([line], indent, is_heading=_is_heading(line, following.strip()))
    bullet, number = match.groups()
    words = line[match.end() :]
    # A list's item counts as deeper than a paragraph at the same margin.
    block = _Block([words], indent + 1)
    if number:
        block.marker = f"{number} "
    is_item = bullet or not number[0].isdecimal() or _is_next(number, following, earlier)
    block.is_heading = not is_item and _is_heading(words, following.strip())
    return block


def _continues(block: _Block, line: str, widest: int) -> bool:
    """Return whether a line continues a block.

    Word processors give a paragraph one line; editors wrap it, and then its lines are nearly full.
    """
    if block.is_heading or block.is_verbatim or line.startswith("#") or _MARKER.match(line):
        return False
    last = block.lines[-1]
    width_with_next_word = block.indent * _TAB_WIDTH + len(last) + len(line.split()[0])
    is_full = widest in _WRAP_WIDTHS and width_with_next_word >= widest - _WRAP_SLACK
    return not parse_policy(line).clauses and (is_full or line[0].islower() or not last.endswith(tuple(".!?。")))


def _is_next(number: str, following: str, earlier: list[_Block]) -> bool:
    """Whether a numbered line has a sibling right beside it, or completes a sentence: an item, and not a heading."""
    sibling = _MARKER.match(following)
    if sibling and sibling[2] and re.sub(r"\d+", "", sibling[2]) == re.sub(r"\d+", "", number):
        return True
    if not earlier or earlier[-1].is_heading:
        return False
    last = earlier[-1].lines[-1]
    return last.endswith(":") or (bool(earlier[-1].marker) and not last.endswith(_SENTENCE_END))


def _is_heading(line: str, following: str) -> bool:
    words = line.strip("*_ ")
    if line.startswith("#"):
        return True
    if following[:1].islower() and not _MARKER.match(following):
        return False
    if words.endswith(":"):
        return words.isupper() or (len(words.split()) <= _LONGEST_LABEL and not _STARTS_A_SENTENCE.search(words))
    return len(words.split()) <= _LONGEST_HEADING and not words.endswith(_SENTENCE_END) and not words.startswith("[")


def _nested(blocks: list[_Block]) -> list[_Block]:
    top: list[_Block] = []
    for block in blocks:
        if top and _belongs_to(block, top[-1]):
            top[-1].parts.append(block)
        else:
            top.append(block)
    return top


def _belongs_to(block: _Block, last: _Block) -> bool:
    if last.is_heading or last.is_verbatim or block.is_heading:
        return False
    ends_in_a_colon = last.lines[-1].rstrip("*_").endswith(":")
    leads_in = ends_in_a_colon or last.indent > 0
    # Word starts a list of bullets at the first level, even under a numbered clause.
    is_bullet_of_a_number = bool(last.marker) and not block.marker and block.indent == last.indent
    is_lettered = last.marker[:1].isdecimal() and re.match(r"\(?[a-z]", block.marker) is not None
    is_listed = (leads_in and block.indent > last.indent) or (ends_in_a_colon and is_bullet_of_a_number)
    belongs = block.is_verbatim or is_lettered or is_listed
    return belongs and not parse_policy(block.lines[0]).clauses


def _keywords(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    words = re.findall(r"[a-z]{2,}", plain[:_CHARACTERS_READ])
    return list(dict.fromkeys(word[:_LONGEST_KEYWORD] for word in words if word not in POLICY_FILLER))


def new_clause_id(section: str, text: str, taken: Counter[str]) -> str:
    """Return an id made of the section and the text's first telling words, and add it to those taken."""
    known = {without_plural_s(word) for word in section.split("-")}
    words = [word for word in _keywords(text) if without_plural_s(word) not in known] or ["clause"]
    stem = f"{section}.{'-'.join(words[:_WORDS_OF_AN_ID])}"
    taken[stem] += 1
    id = stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
    while id != stem and taken[id]:
        taken[stem] += 1
        id = f"{stem}-{taken[stem]}"
    return id
