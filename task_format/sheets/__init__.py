"""Tasks in CSV and Excel files, a row a task or a row a step; and plain tables."""

from task_format.sheets.columns import FIELDS, Column
from task_format.sheets.csv_files import to_csv
from task_format.sheets.exporting import sheet_rows
from task_format.sheets.importing import Preview, WorkbookPreview, preview_sheet, preview_workbook
from task_format.sheets.tables import EmptyTableError, Row, SheetTable, read_table
from task_format.sheets.workbooks import to_xlsx

__all__ = [
    "FIELDS",
    "Column",
    "EmptyTableError",
    "Preview",
    "Row",
    "SheetTable",
    "WorkbookPreview",
    "preview_sheet",
    "preview_workbook",
    "read_table",
    "sheet_rows",
    "to_csv",
    "to_xlsx",
]
