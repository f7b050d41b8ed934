"""A policy in Word or PDF keeps its words, headings, lists and tables."""

import io
import re
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from PIL import Image

from authoring.policies import with_clause_ids
from basics.errors import InputError
from domains.kit.policy import parse_policy

W = nsdecls("w")
LONG = (
    "A claim must be made within 30 days of the loss, unless the customer was in hospital or abroad for the whole of "
    "that time, in which case it must be made within 60 days of the day on which they came home."
)


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def clauses(content):
    policy = parse_policy(with_clause_ids(Path("policy"), content))
    return [(clause.section, clause.text) for clause in policy.clauses.values()]


def test_a_word_policy_keeps_its_headings_lists_and_tables():
    document = docx.Document()
    document.add_heading("Home insurance", 0)
    document.add_heading("Claims", 1)
    document.add_paragraph(LONG)
    document.add_paragraph("These losses are covered:")
    for loss in ("fire", "theft"):
        document.add_paragraph(loss, "List Bullet")
    document.add_paragraph("with a police report", "List Bullet 2")
    document.add_heading("Excess", 1)
    document.add_paragraph("The excess depends on the plan.")
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ("Plan", "Excess", "Basic | Plus", "£250"), strict=True):
        cell.text = text
    assert clauses(saved(document)) == [
        ("Claims", LONG),
        ("Claims", "These losses are covered:\n  - fire\n  - theft\n  - with a police report"),
        ("Excess", "The excess depends on the plan.\n  | Plan | Excess |\n  |---|---|\n  | Basic \\| Plus | £250 |"),
    ]


def test_the_numbers_that_word_shows_are_kept():
    document = docx.Document()
    levels = (("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)"))
    design = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{shown}"/></w:lvl>'
        for level, (style, shown) in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{design}</w:abstractNum>'))
    numbering.append(parse_xml(f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    outline = [(0, "Claims"), (1, "Claim in time."), (1, "Bring these:"), (2, "a photo;"), (2, "a receipt.")]
    for level, text in [*outline, (0, "Refunds"), (1, "See 1.2.")]:
        paragraph = document.add_paragraph(text, "Heading 1" if level == 0 else None)
        number = f'<w:numPr {W}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
        paragraph._p.get_or_add_pPr().append(parse_xml(number))
    assert clauses(saved(document)) == [
        ("1. Claims", "1.1 Claim in time."),
        ("1. Claims", "1.2 Bring these:\n  - (i) a photo;\n  - (ii) a receipt."),
        ("2. Refunds", "2.1 See 1.2."),
    ]


def test_tracked_changes_are_read_as_accepted():
    document = docx.Document()
    paragraph = document.add_paragraph("A refund takes ")._p
    paragraph.append(parse_xml(f"<w:del {W}><w:r><w:delText>30</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {W}><w:r><w:t>45</w:t></w:r></w:ins>"))
    paragraph.append(parse_xml(f'<w:hyperlink {W}><w:r><w:t xml:space="preserve"> days.</w:t></w:r></w:hyperlink>'))
    assert clauses(saved(document)) == [("", "A refund takes 45 days.")]


class Printed(FPDF):
    def header(self):
        self.set_font("helvetica", size=8)
        self.cell(text="Internal use only")
        self.ln(22)

    def footer(self):
        self.set_y(-15)
        self.set_font("helvetica", size=8)
        self.cell(text=f"Page {self.page_no()}")

    def block(self, text, size=11, style="", indent=0, gap=4):
        self.set_font("helvetica", style, size)
        self.set_x(self.l_margin + indent)
        self.multi_cell(0, 5, text, align="L", new_x="LMARGIN", new_y="NEXT")
        self.ln(gap)


def test_a_pdf_keeps_its_headings_lists_and_tables_and_loses_its_page_furniture():
    pdf = Printed()
    pdf.add_page()
    pdf.block("Home insurance", 20)
    pdf.block("Claims", 14)
    pdf.block(LONG)
    pdf.block("These losses are covered:", gap=0)
    for loss in ("fire", "theft"):
        pdf.block(f"- {loss}", indent=6, gap=0)
    pdf.ln(4)
    pdf.block("Excess", style="B")
    pdf.block("The excess depends on the plan.")
    with pdf.table([("Plan", "Excess"), ("Basic", "£250")]):
        pass
    pdf.set_y(-45)
    pdf.block(" ".join([LONG] * 4))  # This runs on to a second page.
    assert pdf.page_no() == 2
    assert clauses(bytes(pdf.output())) == [
        ("Claims", LONG),
        ("Claims", "These losses are covered:\n  - fire\n  - theft"),
        ("Excess", "The excess depends on the plan.\n  | Plan | Excess |\n  |---|---|\n  | Basic | £250 |"),
        ("Excess", " ".join([LONG] * 4)),
    ]


def scanned():
    pdf = FPDF()
    pdf.add_page()
    pdf.image(Image.new("L", (8, 8)))
    return bytes(pdf.output())


def zipped(size):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("part", bytes(size))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (scanned, "page 1: This page is a picture"),
        (lambda: b"%PDF-1.7 and no more", "damaged"),
        (lambda: zipped(10), "not a Word document"),
        (lambda: zipped(129 * 2**20), "unpacks to more than 128 MB"),
        (lambda: b"{\\rtf1 A policy}", "Save it as .docx"),
        (lambda: saved(docx.Document()), "no policy"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, words):
    with pytest.raises(InputError, match=re.escape(words)):
        clauses(make())
