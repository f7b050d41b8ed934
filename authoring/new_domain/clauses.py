"""Proposing the clauses of a policy that was written for people, and an id for each. No word is changed."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from basics.errors import InputError
from basics.text_files import MB, decode, read_bytes, unfenced
from domains.kit.policy import parse_policy

MAX_POLICY_BYTES = MB
_MARKER = re.compile(r"([-*+•–·▪◦●○■])\s+|(\d{1,3}(?:\.\d{1,3})+\.?|\(?\d{1,3}[.)]|\(?[a-z]\)|[a-z]\.|\([ivx]+\))\s+")
_RULER = re.compile(r"[-=_*]{3,}")
_STARTS_A_SENTENCE = re.compile(
    r"(?i)\b(?:we|you|they|if|when|unless|only|is|are|can|may|must|should|never|not|these)\b"
)
_SENTENCE_END = tuple(".!?:;,。")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about after agent all also always an and any are as at be been before being both but by can cannot could
        customer customers do does each every for from has have how if in into is it its may more must need needs of on
        once one only or other our own per please policy shall should so such than that the their them then there these
        they this those to under unless up user users was we were what when where which while who will with within
        would you your""",
    )
)


@dataclass
class _Block:
    lines: list[str]
    indent: int = 0
    marker: str = ""
    is_heading: bool = False
    is_verbatim: bool = False
    """A table, or a fenced example."""
    parts: list["_Block"] = field(default_factory=list)


def with_clause_ids(file: Path) -> str:
    """The policy as Markdown, each paragraph or list item a clause. Ids that it has already are kept.

    A list that completes a sentence, an indented list and a table stay with the clause that they follow.
    """
    content = read_bytes(file, file, MAX_POLICY_BYTES)
    if content.startswith((b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise InputError("This is a PDF or a word processor's file.", "Save it as plain text or Markdown.", file)
    text = unfenced(decode(content, file)).replace("\xa0", " ").expandtabs(4)
    taken = Counter(list(parse_policy(text, file).clauses))
    blocks = _nested(_blocks(text.splitlines()))
    if all(block.is_heading for block in blocks):
        raise InputError("There is no policy in this file.", "Check that it was saved.", file)
    written: list[str] = []
    section = "general"
    for number, block in enumerate(blocks):
        first, *rest = block.lines
        if block.is_heading:
            section = "-".join(_keywords(first)[:2]) or "general"
            written += ["", first if first.startswith("#") else f"{'##' if number else '#'} {block.marker}{first}", ""]
            continue
        if block.is_verbatim:
            written += ["", *block.lines, ""]
            continue
        if not parse_policy(first).clauses:
            first = f"[{_new_id(section, ' '.join(block.lines), taken)}] {block.marker}{first}"
        written += [f"- {first}", *(f"  {line}" for line in rest)]
        for part in block.parts:
            lead = "  " if part.is_verbatim else f"  - {part.marker}"
            written += [f"{lead}{part.lines[0]}", *(f"  {'  ' * (not part.is_verbatim)}{x}" for x in part.lines[1:])]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(written)).strip() + "\n"


def _blocks(lines: list[str]) -> list[_Block]:
    blocks: list[_Block] = []
    current: _Block | None = None
    is_fenced = False
    widest = min(max(map(len, lines), default=0), 100)
    for raw, following in zip(lines, [*lines[1:], ""], strict=False):
        line, indent = raw.strip(), len(raw) - len(raw.lstrip())
        if is_fenced or line.startswith(("```", "|")):
            if not (current and current.is_verbatim):
                blocks.append(current := _Block([], is_verbatim=True))
            current.lines += [raw.rstrip()] * bool(line)
            is_fenced ^= line.startswith("```")
        elif not line or _RULER.fullmatch(line):
            if line and current and len(current.lines) == 1 and not current.lines[0].endswith("."):
                current.is_heading = True
            current = None
        elif current and _continues(current, line, widest):
            current.lines.append(line)
        else:
            match = _MARKER.match(line)
            words = line[match.end() :] if match else line
            current = _Block([words], indent + bool(match), f"{match[2]} " if match and match[2] else "")
            is_item = bool(match and (match[1] or not match[2][0].isdecimal() or _is_next(match[2], following, blocks)))
            current.is_heading = not is_item and _is_heading(words, following.strip())
            blocks.append(current)
    return blocks


def _continues(block: _Block, line: str, widest: int) -> bool:
    """Word processors give a paragraph one line; editors wrap it, and then its lines are nearly full."""
    if block.is_heading or block.is_verbatim or line.startswith("#") or _MARKER.match(line):
        return False
    last = block.lines[-1]
    is_full = 60 <= widest < 100 and len(last) + len(line.split()[0]) + block.indent * 4 >= widest - 4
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
        return words.isupper() or (len(words.split()) <= 4 and not _STARTS_A_SENTENCE.search(words))
    return len(words.split()) <= 7 and not words.endswith(_SENTENCE_END) and not words.startswith("[")


def _nested(blocks: list[_Block]) -> list[_Block]:
    top: list[_Block] = []
    for block in blocks:
        last = top[-1] if top and not (top[-1].is_heading or top[-1].is_verbatim or block.is_heading) else None
        leads_in = last and (last.lines[-1].rstrip("*_").endswith(":") or last.indent)
        is_lettered = last and last.marker[:1].isdecimal() and re.match(r"\(?[a-z]", block.marker)
        belongs = last and (block.is_verbatim or is_lettered or (leads_in and block.indent > last.indent))
        if last and belongs and not parse_policy(block.lines[0]).clauses:
            last.parts.append(block)
        else:
            top.append(block)
    return top


def _keywords(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower().replace("'", "")
    return list(dict.fromkeys(word[:20] for word in re.findall(r"[a-z]{2,}", plain[:400]) if word not in _FILLER))


def _new_id(section: str, text: str, taken: Counter[str]) -> str:
    known = {word.removesuffix("s") for word in section.split("-")}
    words = [word for word in _keywords(text) if word.removesuffix("s") not in known] or ["clause"]
    stem = f"{section}.{'-'.join(words[:3])}"
    taken[stem] += 1
    id = stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
    while id != stem and taken[id]:
        taken[stem] += 1
        id = f"{stem}-{taken[stem]}"
    return id
