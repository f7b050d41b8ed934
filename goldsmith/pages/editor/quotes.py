"""Picking words of the prompt, a clause, or the condition under which something applies."""

from collections.abc import Sequence

import streamlit as st

from authoring.conditions import ask_conditions, condition_words
from authoring.edits import quotable
from domains.kit import Domain
from goldsmith.pages.parts.widgets.inputs import pick
from task_format import Ask, Task


def quote_input(label: str, task: Task, key: str, start: str = "", first: Sequence[str] = ()) -> str:
    """`first` are offered before the prompt's sentences."""
    options = list(dict.fromkeys([*([start] if start else []), *first, *quotable(task)]))
    hint = "Choose a sentence, or type a few of the prompt's words"
    chosen = st.selectbox(label, options, 0 if start else None, key=key, placeholder=hint, accept_new_options=True)
    return chosen or ""


def clause_words(domain: Domain, id: str | None) -> str:
    clause = domain.policy.clauses.get(id or "")
    return f"{id}: {' '.join(clause.text.split())}" if clause else id or "None"


def when_input(label: str, asks: Sequence[Ask], key: str, start: str | None) -> str | None:
    options = list(dict.fromkeys(["", *ask_conditions(asks), start or ""]))
    if len(options) == 1:
        return None
    return pick(label, options, lambda c: f"If {condition_words(c, asks)}" if c else "Always", key, start or "") or None
