"""A domain's policy balance report."""

from html import escape

import streamlit as st

from authoring.wording import heading
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import html, table
from goldsmith.pages.shell import session
from review_queue.domains.balancing import balance_of

_ABOUT = "Goldsmith tried each change for random customers, and along this workspace's golden paths."


def show_balance(domain: Domain) -> None:
    with st.spinner("Trying the policy on random cases"):
        report = balance_of(session.workspace(), domain)
    clauses = domain.policy.clauses
    blocks = [html(_ABOUT, "muted")]
    for title, found in report.sections().items():
        rows = [
            (escape(name if name in clauses else heading(name)), escape(why or _text_of(domain, name)))
            for name, why in found
        ]
        blocks.append(html(title, "section") + (table(rows) if rows else html("None.", "muted")))
    actions = [(escape(heading(a.tool)), f"{a.allowed} of {counted(a.possible, 'situation')}") for a in report.actions]
    rules = [(escape(r.clause), f"{r.forbade:,} of {counted(r.judged, 'call')}") for r in report.rules]
    figures = folded("How often each action is allowed", table(actions)) + folded(
        "How often each rule forbids", table(rules)
    )
    with st.columns([3, 1], gap="large")[0]:
        for block in (*blocks, html("The figures", "section") + figures):
            st.html(block)


def _text_of(domain: Domain, clause: str) -> str:
    return " ".join(domain.policy.clauses[clause].text.split()) if clause in domain.policy.clauses else ""
