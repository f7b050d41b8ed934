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


def test_a_list_that_overrides_its_design_shows_its_own_markers():
    document = docx.Document()
    level = '<w:lvl w:ilvl="0"><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{level("decimal", "%1.")}</w:abstractNum>'))
    override = f'<w:lvlOverride w:ilvl="0">{level("bullet", "o")}</w:lvlOverride>'
    numbering.append(parse_xml(f'<w:num {W} w:numId="90"><w:abstractNumId w:val="90"/>{override}</w:num>'))
    number = f'<w:numPr {W}><w:ilvl w:val="0"/><w:numId w:val="90"/></w:numPr>'
    document.add_paragraph("Cash is refunded at the branch.")._p.get_or_add_pPr().append(parse_xml(number))
    assert clauses(saved(document)) == [("", "Cash is refunded at the branch.")]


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


def one_page():
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica", size=11)
    return pdf


@pytest.mark.parametrize("borders", ["NONE", "HORIZONTAL_LINES", "ALL"])
@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE"])
def test_a_pdf_table_needs_no_ruled_lines_and_may_run_over_a_page(borders, alignment):
    rows = [
        ("Bike", "Per hour", "Note"),
        ("City", "£2.00", "Any branch"),
        ("Electric, including cargo models with a child seat fitted to them", "£4.50", "Adults"),
        ("Tandem", "", "Two riders, each of whom must show a document at the desk"),
        ("Child", "£1.00", "With an adult"),
    ]
    pdf = Printed()
    pdf.add_page()
    pdf.block(LONG)
    pdf.set_y(-60)
    pdf.block("The fee depends on the bike:")
    with pdf.table(rows, borders_layout=borders, v_align=alignment, text_align="L", line_height=5, padding=(1, 3)):
        pass
    assert pdf.page_no() == 2
    pdf.ln(4)
    pdf.block("Fees under £1 are waived.")
    header, *others = [f"  | {' | '.join(row)} |" for row in rows]
    table = "\n".join(["The fee depends on the bike:", header, "  |---|---|---|", *others])
    assert [text for _, text in clauses(bytes(pdf.output()))] == [LONG, table, "Fees under £1 are waived."]


def test_a_pdf_that_only_leaves_room_between_its_words_keeps_them_apart():
    pdf, left = one_page(), 20
    for word in ["A", "claim", "must", "be", "made", "within", "30", "days."]:
        pdf.text(left, 40, word)
        left += pdf.get_string_width(word) + 0.9
    assert clauses(bytes(pdf.output())) == [("", "A claim must be made within 30 days.")]


def test_a_pdf_footnote_goes_where_it_is_cited_and_a_lone_pages_number_is_left_out():
    pdf = one_page()
    pdf.set_y(40)
    pdf.write_html("<p>Never read out a card's number.<sup>1</sup> Ask for it instead.</p>")
    pdf.write_html(f"<p>{LONG}</p>")
    pdf.set_font("helvetica", size=8)
    pdf.text(10, 255, "1 The last four digits")
    pdf.text(10, 259, "may be given.")
    pdf.text(100, 290, "Page 1 of 1")
    assert [text for _, text in clauses(bytes(pdf.output()))] == [
        "Never read out a card's number. (The last four digits may be given.) Ask for it instead.",
        LONG,
    ]


def test_a_pdf_list_may_have_drawn_bullets_or_letters():
    pdf = one_page()
    pdf.text(20, 40, "These losses are covered:")
    for top, loss in ((45, "fire"), (50, "theft")):
        pdf.ellipse(27, top - 2, 1.4, 1.4, "F")
        pdf.text(31, top, loss)
    pdf.text(20, 60, "Bring these:")
    pdf.text(27, 65, "a. a photo;")
    pdf.text(27, 70, "b. a receipt.")
    assert [text for _, text in clauses(bytes(pdf.output()))] == [
        "These losses are covered:\n  - fire\n  - theft",
        "Bring these:\n  - a. a photo;\n  - b. a receipt.",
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
        (lambda: b"<!DOCTYPE html><p>A policy.</p>", "This file is a web page"),
        (lambda: saved(docx.Document()), "no policy"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, words):
    with pytest.raises(InputError, match=re.escape(words)):
        clauses(make())
