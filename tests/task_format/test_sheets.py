import datetime
import io

import openpyxl
import pytest

from basics.errors import InputError
from domains.kit import load_domain
from support.task_format.samples import TASK, read, refusal
from task_format import Ask, Pin, Step, parse_tasks
from task_format.call_text import parse_calls
from task_format.converting import dump_tasks
from task_format.sheets import preview_sheet, read_table, to_csv
from task_format.sheets.columns import corrected

CALLS = [("get_order_details", {"order_id": "#W1"}), ("cancel_pending_order", {"order_id": "#W1", "reason": "late"})]


def calls(task):
    return [(step.tool, step.arguments) for step in task.golden]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def one_argument(domain, tool, name, *cells):
    rows = [["id", "prompt", "tool", name], *([f"t{n}", "Hello", tool, cell] for n, cell in enumerate(cells))]
    return parse_tasks(workbook(Tasks=rows), "a.xlsx", domain)


@pytest.mark.parametrize(
    "cell",
    [
        'get_order_details(order_id="#W1")\ncancel_pending_order(order_id="#W1", reason="late")',
        "1. get_order_details(#W1) 2. cancel_pending_order(order_id=“#W1”, reason=‘late’)",
        "[get_order_details('#W1'), cancel_pending_order('#W1', reason: 'late',)]",
        '[{"name": "get_order_details", "kwargs": {"order_id": "#W1"}},\n'
        '{"tool": "cancel_pending_order", "arguments": {"order_id": "#W1", "reason": "late"}}]',
    ],
)
def test_steps_as_people_write_them(cell):
    [task] = read(to_csv([["Task ID", "Prompt", "Golden steps"], ["a", "Hello", cell]]), "a.csv", domain="retail")
    assert calls(task) == CALLS


@pytest.mark.parametrize("text", ['look(a=__import__("os").getcwd())', "look(a=1 + 1)", "look(a=1, a=2)", 'look(a="'])
def test_a_call_is_never_code(text):
    with pytest.raises(InputError):
        parse_calls(text)


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_row_a_step_under_a_title_with_gaps(mark):
    text = """March tasks,,,,,,

TASK ID,DOMAIN,User Prompt,Step #,Tool,Order ID,Reason
a,Retail,Hello,2,cancel_pending_order,#W1,late
,,,,,,
a,retail,,1,get_order_details,#W1,
,,,3,get_order_details,#W1,
b,retail,Goodbye,,,,
"""
    first, second = read(text.replace(",", mark), "a.csv")
    assert (first.domain, first.prompt.request, calls(first), calls(second)) == (
        "retail",
        "Hello",
        [*CALLS, CALLS[0]],
        [],
    )


def test_the_sheet_of_tasks_is_found_and_the_guess_can_be_corrected():
    content = workbook(
        About=[["Read me"]], Work=[["Case", "Story", "Actions", "Owner"], ["a", "Hello", "none", "Team"]]
    )
    preview = preview_sheet(content, "a.xlsx", "retail")
    assert preview.mapping == {"Case": "id", "Story": "keep", "Actions": "golden", "Owner": "keep"}
    assert '--map "Story=request"' in str(preview.loaded.errors[0])
    mapping = corrected(corrected(preview.mapping, "Owner", "request"), "Story", "request")
    [task] = preview_sheet(content, "a.xlsx", "retail", mapping).loaded.tasks
    assert (task.prompt.request, task.imported) == ("Hello", {"sheet": {"Owner": "Team"}})
    assert read_table(dump_tasks([task], "csv")).records()[0]["Owner"] == "Team"


def test_a_zip_code_gets_its_zero_back_and_says_so():
    [entry] = one_argument("retail", "find_user_id_by_name_zip", "zip", 2134).entries
    assert entry.task.golden[0].arguments == {"zip": "02134"}
    assert entry.notes == ("zip 2134 is read as 02134.",)


def test_a_number_that_may_have_lost_digits_is_reported():
    [entry] = one_argument("retail", "find_user_id_by_name_zip", "zip", 21).entries
    assert "Check that it has not lost a zero" in entry.notes[0]
    [error] = one_argument("retail", "get_product_details", "product_id", "6.08649E+09").errors
    assert (error.place, "last digits are lost" in error.problem) == ("row 2, column “product_id”", True)


def test_an_id_that_became_a_number_is_text_again():
    id = next(iter(load_domain("retail").start.base.tables["products"]))
    loaded = one_argument("retail", "get_product_details", "product_id", int(id), f"{int(id):,}")
    assert [task.golden[0].arguments for task in loaded.tasks] == [{"product_id": id}] * 2


@pytest.mark.parametrize(
    "cells",
    [[cell] for cell in (datetime.date(2024, 5, 3), 45415, "3.5.2024", "May 3rd, 2024", "3-May-2024", "2024/05/03")]
    + [["03/05/2024", "24/05/2024"], ["5/3/2024", "5/24/2024"]],
)
def test_dates(cells):
    task = one_argument("airline", "search_direct_flight", "date", *cells).tasks[0]
    assert (task.id, task.golden[0].arguments) == ("t0", {"date": "2024-05-03"})


@pytest.mark.parametrize("others", [[], ["24/05/2024", "05/24/2024"]])
def test_a_date_that_reads_two_ways_is_not_guessed(others):
    [error] = one_argument("airline", "search_direct_flight", "date", "03/05/2024", *others).errors
    assert "could be 2024-03-05 or 2024-05-03" in error.problem


def test_a_must_say_with_a_decimal_comma():
    [task] = read("id;prompt;steps;must say\na;Hello;none;1.212,40\n", "a.csv", domain="retail")
    assert task.must_say[0].value == "1212.40"


@pytest.mark.parametrize(
    ("rows", "part"),
    [
        ("a,Hello,none\na,Again,none", "row 3: The task id “a” is also in a.csv, row 2."),
        ("a,Hello, you,none", "row 2: This row has more cells"),
        ('a,"Hello,none', "row 2: A quotation mark is not closed"),
        ("a,Hello,look(", "row 2, column “steps”"),
        ("a,Hello,none\nTotal,,", "row 3: This row has no prompt and no steps."),
        (",Hello,none", "row 2: This row has no task id."),
        ("", "no tasks under the header"),
    ],
)
def test_a_fault_is_named_with_its_row(rows, part):
    assert part in refusal(f"id,prompt,steps\n{rows}\n", "a.csv", domain="retail")


@pytest.mark.parametrize(("cell", "part"), [("#REF!", "shows the error #REF!"), ("=A1", "formula with no result")])
def test_a_cell_without_a_value_is_not_read_as_empty(cell, part):
    assert part in refusal(workbook(A=[["id", "prompt", "steps"], ["a", "Hello", cell]]), "a.xlsx", domain="retail")


@pytest.mark.parametrize("tool", ["À", "None", "two words"])
def test_a_tool_with_an_odd_name_comes_back(tool):
    task = TASK.model_copy(update={"golden": (Step(tool=tool),)})
    assert read(dump_tasks([task], "csv", "step"), "a.csv") == [task]


def test_text_never_becomes_a_formula():
    task = TASK.model_copy(update={"id": "=1+1"})
    assert b'"\'=1+1"' in dump_tasks([task], "csv")
    assert openpyxl.load_workbook(io.BytesIO(dump_tasks([task], "xlsx"))).active["A2"].data_type == "s"


def test_an_edited_step_keeps_its_ask_and_pins():
    step = TASK.golden[1].model_copy(update={"ask": "it", "pins": {"reason": Pin(quote="Cancel")}})
    task = TASK.model_copy(update={"golden": (step,), "asks": (Ask(id="it", quote="Cancel"),)})
    edited = dump_tasks([task], "csv").replace(b"cancel_pending_order(", b"look()\ncancel_pending_order(")
    [back] = read(edited.replace(b"#W1", b"#W2"), "a.csv")
    assert (back.asks, back.golden[0].ask) == (task.asks, None)
    assert back.golden[1] == step.model_copy(update={"arguments": step.arguments | {"order_id": "#W2"}})
