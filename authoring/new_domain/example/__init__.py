"""The tutorial's Word policy and workbook, about an invented insurer. They are made from the text files here."""

import csv
import io
from importlib import resources

POLICY_NAME = "home-insurance-policy.docx"
WORKBOOK_NAME = "home-insurance.xlsx"
_SHEETS = ("customers", "policies", "claims")


def example_policy() -> bytes:
    """Return the policy as a Word file."""
    from docx import Document

    document = Document()
    for line in _lines("policy.txt"):
        if line.startswith("#"):
            marks, _, title = line.partition(" ")
            document.add_heading(title, level=len(marks))
        else:
            document.add_paragraph(line)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def example_workbook() -> bytes:
    """Return the tables as an Excel file."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    for name in _SHEETS:
        sheet = workbook.create_sheet(name.capitalize())
        for row in csv.reader(_lines(f"{name}.csv")):
            sheet.append([int(cell) if cell.isdecimal() else cell for cell in row])
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _lines(name: str) -> list[str]:
    return (resources.files(__package__) / name).read_text("utf-8").splitlines()
