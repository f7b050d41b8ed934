"""A page may use only boxes whose text the browser keeps, and must mark those for secrets."""

import ast
import inspect
import re
from pathlib import Path

import streamlit as st

from goldsmith import pages

FOLDER = Path(pages.__file__).parent
KEPT = {
    "text_area": "stTextArea",
    "text_input": "stTextInput",
    "number_input": "stNumberInput",
    "selectbox": "stSelectbox",
    "multiselect": "stMultiSelect",
}
PICK_A_MOMENT = {"date_input", "time_input"}
"""The manual says that these are not kept. Like a choice in a picker, they hold no words."""
TAKE_NO_TEXT = {
    *("button", "download_button", "form_submit_button", "link_button", "checkbox", "toggle", "radio", "pills"),
    *("segmented_control", "slider", "select_slider", "pagination", "feedback", "file_uploader"),
    *("tabs", "expander", "popover", "container", "form", "dataframe", "altair_chart", "vega_lite_chart"),
}
SECRET = re.compile(r"password|passphrase|secret|\btoken\b|\bapi.key|database (url|address)", re.IGNORECASE)
OWN_BOX = re.compile(r"""<(input|textarea)\b|contenteditable|createElement\(["'](input|textarea)""", re.IGNORECASE)


def is_widget(name):
    """Whatever Streamlit adds that takes input will take a key too."""
    function = getattr(st, name, None)
    return inspect.ismethod(function) and "key" in inspect.signature(function).parameters


def faults_in(source):
    faults = []
    for call in ast.walk(ast.parse(source)):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and is_widget(call.func.attr)):
            continue
        name = call.func.attr
        if name not in {*KEPT, *TAKE_NO_TEXT, *PICK_A_MOMENT}:
            faults.append(f"{name} is not kept")
        label = ast.unparse(call.args[0]) if call.args else ""
        if name in ("text_input", "text_area") and SECRET.search(label) and "type='password'" not in ast.unparse(call):
            faults.append(f"{label} would be kept")
    return faults


def test_no_page_has_a_box_that_is_not_kept_or_a_secret_that_is():
    for file in FOLDER.rglob("*.py"):
        assert faults_in(file.read_text("utf-8")) == [], f"{file}: see shell/kept_text"
    for file in [*FOLDER.rglob("*.py"), *FOLDER.rglob("*.js")]:
        assert not OWN_BOX.search(file.read_text("utf-8")), f"{file} makes a box of its own"


def test_the_scripts_look_for_every_box_that_counts_as_kept():
    script = (FOLDER / "shell/kept_text/boxes.js").read_text("utf-8")
    assert [name for name in KEPT.values() if f'[data-testid="{name}"]' not in script] == []


def test_such_boxes_would_be_noticed():
    page = 'st.chat_input("Ask"); column.data_editor(rows); st.text_input("API key"); st.text_input("Title")'
    assert faults_in(page) == ["chat_input is not kept", "data_editor is not kept", "'API key' would be kept"]
