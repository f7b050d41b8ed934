"""A domain's policy, clause by clause."""

import re
from html import escape
from itertools import groupby

from domains.kit import Domain
from goldsmith.pages.parts.widgets.text import html, tag

_UNDER_A_HEADER = re.compile(r"\s*\|[-:| ]+")
"""This line of a Markdown table is no part of its words."""


def policy_html(domain: Domain, search: str = "") -> str:
    """The clauses that hold every word of `search`, each marked with who checks it."""
    words, for_people = search.casefold().split(), {clause.id for clause in domain.clauses_for_people}
    clauses = [c for c in domain.policy.clauses.values() if all(w in f"{c.id} {c.text}".casefold() for w in words)]
    blocks = []
    for section, own in groupby(clauses, lambda clause: clause.section):
        blocks.append(html(section, "section"))
        for clause in own:
            checker = (
                tag("For people to check", "warn") if clause.id in for_people else tag("Checked by a rule", "good")
            )
            line = f'<div class="gs-line">{checker}{escape(clause.id)}</div>'
            blocks.append(f'<div class="gs-clause">{html(clause_text(clause.text))}{line}</div>')
    return f'<div class="gs-records">{"".join(blocks)}</div>' if blocks else html("No clause has those words.", "muted")


def clause_text(text: str) -> str:
    """A clause without the line breaks of its file, but for those before a list's items or a table's rows."""
    lines = [line.strip() for line in text.splitlines() if not _UNDER_A_HEADER.fullmatch(line)]
    return "".join(f"\n{line}" if line.startswith(("- ", "* ", "|")) else f" {line}" for line in lines).strip()
