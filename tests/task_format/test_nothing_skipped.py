"""Every sheet and file of tasks is read, and what is not read is named."""

import io
import zipfile

import openpyxl

from authoring.new_domain.tables import read_tables
from task_format import parse_tasks
from task_format.reading import stream_tasks
from task_format.sheets import read_table, to_xlsx

HEADER = ["id", "domain", "prompt", "golden"]


def test_all_sheets_and_a_file_from_notepad_are_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    book.active.append(["Instructions"])
    for title in ("March", "April"):
        sheet = book.create_sheet(title)
        sheet.append(HEADER)
        sheet.append([title, "retail", "Hi", "none"])
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "b.yaml.txt").write_text("id: b\ndomain: retail\n")
    (tmp_path / "c.ods").write_text("")
    passed_over = []
    items = list(stream_tasks(tmp_path, pass_over=passed_over.append))
    assert [item.task.id for item in items] == ["March", "April", "b"]
    assert passed_over == [f"sheet Cover of {tmp_path / 'a.xlsx'}", str(tmp_path / "c.ods")]


def test_nan_and_null_are_names_only_in_a_column_of_text(tmp_path):
    (file := tmp_path / "people.csv").write_text("id,name,age\nA,Nan,Null\nB,Null,7\nC,NULL,8\n")
    assert read_tables([file], {})["people"] == {
        "A": {"id": "A", "name": "Nan"},
        "B": {"id": "B", "name": "Null", "age": 7},
        "C": {"id": "C", "age": 8},
    }


def test_data_may_be_toml(tmp_path):
    (file := tmp_path / "db.toml").write_text('[[bills]]\nbill_id = "B1"\ndue = 2025-02-03\n')
    assert read_tables([file], {}) == {"bills": {"B1": {"bill_id": "B1", "due": "2025-02-03"}}}


def test_half_a_character_leaves_a_workbook_readable():
    assert read_table(to_xlsx([["a", "b"], ["x\ud83d", "y"]])).rows[0].cells == ("x_xD83D_", "y")


def test_an_xml_entity_is_refused():
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(to_xlsx([HEADER]))) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            entity = b'<!DOCTYPE a [<!ENTITY a "a">]>' if name.endswith("sheet1.xml") else b""
            target.writestr(name, entity + source.read(name))
    assert "damaged" in parse_tasks(changed.getvalue(), "a.xlsx").errors[0].problem
