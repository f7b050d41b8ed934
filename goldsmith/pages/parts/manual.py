"""The manual's pages, from the Markdown under docs/, as HTML whose links stay inside the workbench."""

import base64
import mimetypes
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PACKAGE = Path(__file__).parents[2]
# The wheel carries docs/ inside the package; a checkout has it alongside.
_FOLDER = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"
_FIRST = ("first-task", "glossary", "authors", "batches", "reviewers", "leads", "findings", "validity")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
FINDINGS = "findings"


@dataclass(frozen=True)
class ManualPage:
    name: str
    source: str

    @property
    def title(self) -> str:
        match = re.search(r"^# (.+)", self.source, re.MULTILINE)
        return match[1].replace("`", "") if match else self.name.capitalize()

    def html(self, address: Callable[[str, str], str], target: str = "") -> str:
        """`address(page, anchor)` is where a link to another page leads.

        The heading whose anchor is `target`, or the heading or row that explains that code, gets the class `gs-target`.
        """
        tokens = _MARKDOWN.parse(self.source)
        for token, words in _headings_and_rows(tokens):
            if token.type == "heading_open":
                token.attrSet("id", _anchor(words))
            if target and (token.attrGet("id") == target or target in _codes(words)):
                token.attrSet("class", "gs-target")
                target = ""
        for child in (child for token in tokens for child in token.children or ()):
            if child.type == "link_open":
                _relink(child, address)
            elif child.type == "image":
                child.attrSet("src", _embedded(str(child.attrGet("src"))))
        return _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})

    def explains(self, code: str) -> bool:
        return any(code in _codes(words) for _, words in _headings_and_rows(_MARKDOWN.parse(self.source)))


@cache
def manual() -> dict[str, ManualPage]:
    """By name, with the pages that most people need first."""
    pages = [ManualPage(path.stem, path.read_text(encoding="utf-8")) for path in _FOLDER.glob("*.md")]
    pages.sort(key=lambda page: (_FIRST.index(page.name) if page.name in _FIRST else len(_FIRST), page.title))
    return {page.name: page for page in pages}


def search(text: str) -> list[ManualPage]:
    words = text.casefold().split()
    return [page for page in manual().values() if all(word in page.source.casefold() for word in words)]


def _headings_and_rows(tokens: list[Token]) -> Iterator[tuple[Token, str]]:
    """Each with its words; for a row, those of its first cell."""
    for position, token in enumerate(tokens):
        if token.type in ("heading_open", "tr_open"):
            yield token, tokens[position + (1 if token.type == "heading_open" else 2)].content


def _codes(words: str) -> list[str]:
    return re.findall(r"`([^`]+)`", words) or [words.strip()]


def _anchor(heading: str) -> str:
    """As code hosts make it, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _relink(link: Token, address: Callable[[str, str], str]) -> None:
    href = str(link.attrGet("href"))
    path, _, anchor = href.partition("#")
    if href.startswith(("https://", "http://")):
        link.attrs |= {"target": "_blank", "rel": "noreferrer"}
    elif (name := path.removeprefix("./").removesuffix(".md")) in manual():
        link.attrSet("href", address(name, anchor))
    elif path:
        del link.attrs["href"]  # A file of the source tree, which the workbench does not serve.


def _embedded(source: str) -> str:
    path = _FOLDER / source
    if not path.is_file():
        return ""
    return f"data:{mimetypes.guess_type(path)[0]};base64,{base64.b64encode(path.read_bytes()).decode()}"
