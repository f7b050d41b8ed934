"""Reading a Word document as Markdown: its headings, paragraphs, lists, tables and notes, with no word changed.

Tracked changes are read as if accepted. Comments, pictures, and the pages' headers and footers are left out.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from authoring.policies import markdown
from authoring.policies.word_numbering import Numbering, first, found
from basics.errors import InputError
from basics.text_files import MB

MAX_UNPACKED_BYTES = 128 * MB
_BODY_TEXT_LEVEL = "9"
"""Word gives headings the outline levels 0 to 8, and ordinary text this one."""
_LONGEST_STYLE_CHAIN = 10
_NOT_IN_A_LIST = ("", "0")
# Word saves a text box twice, once as a fallback for older versions. Text that was moved is also still where it was.
_IS_SHOWN = "not(ancestor::*[local-name()='Fallback'] or ancestor::w:moveFrom or ancestor::w:del)"
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
_NOTES = {"footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES}


def word_as_markdown(content: bytes, file: Path) -> str:
    """Return the document's text. Raise `InputError` if it is no Word document, or is past the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                problem = f"The document unpacks to more than {MAX_UNPACKED_BYTES // MB} MB, the limit."
                raise InputError(problem, "Take its pictures out.", file)
        document = docx.Document(io.BytesIO(content))
        return "\n\n".join(_Reader(document).blocks_in(document.element.body))
    except InputError:
        raise
    except Exception:  # python-docx and zipfile raise nearly every type on a damaged file.
        problem = "This is not a Word document, or it is damaged."
        raise InputError(problem, "Save the policy as .docx, or as plain text.", file) from None


class _Reader:
    def __init__(self, document: Any) -> None:
        self._styles = document.styles.element
        parts = {link.reltype: link.target_part for link in document.part.rels.values() if not link.is_external}
        self._numbering = None
        if RELATIONSHIP_TYPE.NUMBERING in parts:
            self._numbering = Numbering(parts[RELATIONSHIP_TYPE.NUMBERING].element)
        self._notes: dict[tuple[str, str], Any] = {}
        for kind, relation in _NOTES.items():
            if relation in parts:
                for note in parse_xml(parts[relation].blob):
                    self._notes[qn(f"w:{kind}Reference"), note.get(qn("w:id"))] = note

    def blocks_in(self, container: Any) -> Iterator[str]:
        for element in container:
            if element.tag == qn("w:p"):
                block = self._paragraph(element)
            elif element.tag == qn("w:tbl"):
                block = markdown.table(self._cells(row) for row in found(element, "w:tr"))
            else:  # A content control, say, wraps paragraphs.
                yield from self.blocks_in(element)
                continue
            if block:
                yield block

    def _paragraph(self, paragraph: Any) -> str:
        text = self._text(paragraph)
        style = first(paragraph, "w:pPr/w:pStyle/@w:val")
        style_name = first(self._styles, "w:style[@w:styleId=$id]/w:name/@w:val", id=style).lower()
        if not text or re.fullmatch(r"toc (\d|heading)", style_name):  # The contents only repeat the headings.
            return ""
        if style_name == "title":
            return markdown.heading(text, 1)
        marker, depth = self._marker(paragraph)
        outline_level = self._property(paragraph, "w:outlineLvl") or _BODY_TEXT_LEVEL
        if outline_level != _BODY_TEXT_LEVEL:
            if marker not in ("", "-"):
                text = f"{marker} {text}"
            return markdown.heading(text, int(outline_level) + 2)
        if not marker:
            return text
        # Word's own styles for deeper items, such as List Bullet 2, are lists of their own at level 0.
        if named_depth := re.fullmatch(r"list (?:bullet|number) (\d)", style_name):
            depth = max(depth, int(named_depth[1]) - 1)
        return markdown.list_item(text, marker, depth)

    def _marker(self, paragraph: Any) -> tuple[str, int]:
        list_id = self._property(paragraph, "w:numPr/w:numId")
        if self._numbering is None or list_id in _NOT_IN_A_LIST:
            return "", 0
        level = int(self._property(paragraph, "w:numPr/w:ilvl") or 0)
        return self._numbering.next_marker(list_id, level), level

    def _property(self, paragraph: Any, path: str) -> str:
        """Return a property of a paragraph: its own, or else that of its style or of one that the style builds on."""
        value = first(paragraph, f"w:pPr/{path}/@w:val")
        style = first(paragraph, "w:pPr/w:pStyle/@w:val")
        for _ in range(_LONGEST_STYLE_CHAIN):
            if value or not style:
                break
            value = first(self._styles, f"w:style[@w:styleId=$id]/w:pPr/{path}/@w:val", id=style)
            style = first(self._styles, "w:style[@w:styleId=$id]/w:basedOn/@w:val", id=style)
        return value

    def _cells(self, row: Any) -> list[str]:
        cells = []
        for cell in found(row, "w:tc | w:sdt/w:sdtContent/w:tc"):
            cells.append(self._text(cell))
            if found(cell, "w:tcPr/w:gridSpan"):
                cells += [""] * (int(first(cell, "w:tcPr/w:gridSpan/@w:val")) - 1)
        return cells

    def _text(self, element: Any) -> str:
        """Return the words in an element. A footnote stands in brackets where it is cited, so its clause has it."""
        pieces = []
        for piece in found(element, f".//w:p | .//w:r[{_IS_SHOWN}]/*"):
            if piece.tag == qn("w:t"):
                pieces.append(piece.text or "")
            elif piece.tag == qn("w:p"):
                pieces.append(" ")
            elif piece.tag in _CHARACTERS:
                pieces.append(_CHARACTERS[piece.tag])
            elif (note := self._notes.pop((piece.tag, piece.get(qn("w:id"))), None)) is not None:
                pieces.append(f" ({self._text(note)})")
        return markdown.one_line("".join(pieces))
