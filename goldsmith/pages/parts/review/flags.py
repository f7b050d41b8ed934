"""Flagging a clause, a tool or a guideline for the lead."""

from collections.abc import Collection

import streamlit as st

from authoring.forms import tool_label
from domains.kit import Domain
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.parts.widgets.text import errors_shown, html, moment, notify, tag, text
from goldsmith.pages.shell import session
from review_queue import Refused, TaskRef
from review_queue.domains import flags, guidelines
from review_queue.domains.flags import Flag, Kind


def flag_button(domain: Domain, task: TaskRef | None = None, first: Collection[str] = ()) -> None:
    """`first` names the clauses and tools to offer before the rest."""
    hint = "Tell the lead that a clause, a tool or a guideline is wrong or unclear"
    if st.button("Flag", icon=":material/flag:", type="tertiary", help=hint):
        _flag(domain, task, first)


def flag_html(flag: Flag) -> str:
    about = html(f"{flag.target} · {flag.who}, {moment(flag.at)}", "muted")
    return f'<div class="gs-line">{tag(f"Flagged {flag.kind}", "warn")}{about}</div>{html(flag.body)}'


def clause_names(domain: Domain, first: Collection[str] = ()) -> dict[str, str]:
    """For a picker: each clause's id, and its words."""
    clauses = sorted(domain.policy.clauses.values(), key=lambda clause: clause.id not in first)
    return {clause.id: f"{clause.id}: {' '.join(clause.text.split())}" for clause in clauses}


@st.dialog("Flag for the lead", width="medium")
def _flag(domain: Domain, task: TaskRef | None, first: Collection[str]) -> None:
    text("For a fault of the domain or its guidelines, rather than of one task.", "muted")
    current = guidelines.current(session.workspace(), domain.name)
    lines = [line.strip() for line in current.body.splitlines() if line.strip()] if current else []
    targets: dict[Kind, dict[str, str]] = {
        "clause": clause_names(domain, first),
        "tool": {name: tool_label(domain.tools[name]) for name in sorted(domain.tools, key=lambda n: n not in first)},
        "guideline": {line: line for line in lines},
    }
    kinds = [kind for kind, names in targets.items() if names]
    kind = st.radio("What to flag", kinds, format_func=lambda kind: f"A {kind}", horizontal=True)
    target = pick(f"Which {kind}", list(targets[kind]), targets[kind].__getitem__, f"flag:{kind}")
    body = st.text_area("What is wrong or unclear?")
    if st.button("Send the flag", type="primary", shortcut="Ctrl+Enter"):
        with errors_shown():
            if target is None:
                raise Refused(f"Choose the {kind} first.")
            flags.raise_flag(session.workspace(), session.who(), domain.name, kind, target, body, task)
            notify("Flagged. The lead will see it beside the tasks that it touches.")
            st.rerun()
