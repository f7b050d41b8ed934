import re

import pytest

from support.paths import ROOT
from support.task_format.samples import read
from task_format import Task
from task_format.sheets import FIELDS

DOCS = ROOT / "docs"


@pytest.mark.parametrize(("page", "keys"), [("task-files.md", Task.model_fields), ("spreadsheets.md", FIELDS)])
def test_the_manual_names_every_key_and_its_examples_can_be_read(page, keys):
    text = (DOCS / page).read_text("utf-8")
    assert [key for key in keys if f"`{key}`" not in text] == []
    examples = re.findall(r"(?s)```(yaml|csv)\n(.*?)```", text)
    assert {bool(read(example, f"example.{format}")[0].golden) for format, example in examples} == {True}
