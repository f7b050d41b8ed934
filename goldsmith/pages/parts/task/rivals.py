"""A rival beside the golden path: the calls of each, and what each does to the database."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby

from authoring.rivals import Side, compared_fields
from authoring.wording import path_words, value_words
from basics.values import Json
from goldsmith.pages.parts.widgets.text import html
from review_queue.tasks.task_changes import TaskChange
from validation.subject import Subject


def rivals_html(subject: Subject, golden: Side, rival: Side, other: str = "") -> str:
    """Return the two side by side, with what tells them apart marked. `other` names whose outcome the rival is."""
    rows = [f'<tr><th style="width: 22%"></th><th>Golden path</th><th>{escape(other or "Rival")}</th></tr>']
    if not other:
        rows.append(_row("choice", *(html(side.label, "strong") for side in (golden, rival))))
    rows.append(_row("calls", _calls(golden.acts, rival.acts), _calls(rival.acts, golden.acts)))
    rows += _changes(subject, golden, rival)
    return f'<table class="gs-table gs-rivals">{"".join(rows)}</table>'


def _row(field: str, golden: str, rival: str, kind: str = "differs") -> str:
    return f'<tr class="gs-{kind}"><td class="gs-field">{escape(field)}</td><td>{golden}</td><td>{rival}</td></tr>'


def _calls(own: Sequence[str], other: Sequence[str]) -> str:
    counterparts = iter([words for words in other if words not in own])
    calls = [escape(words) if words in other else _marked(words, next(counterparts, "")) for words in own]
    return "".join(f'<div class="gs-block gs-text">{call}</div>' for call in calls) or "No change is made."


def _marked(words: str, counterpart: str) -> str:
    runs = [(kind, escape(run)) for kind, run in TaskChange("", counterpart, words).words if kind != "removed"]
    return " ".join(run if kind == "same" else f"<mark>{run}</mark>" for kind, run in runs)


def _changes(subject: Subject, golden: Side, rival: Side) -> Iterator[str]:
    start, names = subject.replay.start, {**golden.names, **rival.names}
    for key, fields in groupby(compared_fields(start, golden.end, rival.end), lambda field: field.record):
        state = next(state for state in (start, golden.end, rival.end) if state.record(*key))
        yield f'<tr class="gs-record"><td colspan="3">{escape(subject.domain.label(state, *key))}</td></tr>'
        for field in fields:
            same = field.golden == field.rival
            left, right = (_value(value, names, same) for value in (field.golden, field.rival))
            yield _row(path_words(field.path) or "record", left, right, "same" if same else "differs")


def _value(value: Json, names: Mapping[str, str], same: bool) -> str:
    words = escape(value_words(value, names))
    return words if same else f"<mark>{words}</mark>"
