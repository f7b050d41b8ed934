"""The file of readings that travels beside a file of tasks."""

import json
from collections.abc import Sequence

import streamlit as st

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.errors import InputError
from goldsmith.pages.parts.widgets.text import escaped, text
from task_format import Task
from task_format.folders import READINGS_FILE
from validation.readings import Reading
from validation.readings.files import ReadingIndex, read_readings


def readings_input(key: str, tasks: Sequence[Task]) -> ReadingIndex | None:
    """Return the readings to import with these tasks, if a file of them has been chosen. Raises `InputError`."""
    hint = f"A reading is one reader's blind answer to a task. They are kept in a file such as {READINGS_FILE}."
    if not st.toggle("Bring their readings too", key=f"{key}:with-readings", help=hint):
        return None
    file = st.file_uploader("A file of readings (JSON Lines)", key=f"{key}:readings")
    if file is None:
        text("Until you choose a file, the tasks come without readings.", "muted")
        return None
    readings = read_readings(file.getvalue(), file.name)
    if not readings:
        raise InputError("There are no readings in this file.", "Choose a file that holds some.", file.name)
    index = ReadingIndex(readings)
    read = sum(bool(index.of(task)) for task in tasks)
    text(f"It has readings of {read:,} of the {counted(len(tasks), 'task')}.", "muted")
    text("Readings stay, even if you undo the import. One that differs from an approved task reopens it.", "muted")
    if unused := index.unused:
        names = first_few([reading.task or f"case {reading.case}" for reading in unused])
        st.warning(escaped(f"No task of this file matches {counted(len(unused), 'reading')}: {names}."))
    return index


def readings_download(readings: Sequence[Reading]) -> None:
    """Offer the readings of exported tasks, under the name by which commands find them."""
    if not readings:
        return
    lines = "".join(f"{json.dumps(reading.to_json())}\n" for reading in readings)
    label = f"Download their {counted(len(readings), 'reading')}"
    st.download_button(label, lines, READINGS_FILE, on_click="ignore", icon=":material/download:")
    text("Keep the readings in the same folder as the tasks. Without them the tasks arrive unread.", "muted")
