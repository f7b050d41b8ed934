"""Taking into a draft the version that was adopted meanwhile, and deciding what both have changed."""

import streamlit as st

from authoring.domain_edits.differences import differences
from authoring.domain_edits.merging import Clash, Side
from basics.english.plurals import counted
from domains.kit import Domain
from goldsmith.pages.parts.domain.differences import differences_html
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import errors_shown, html, notify, table, text
from goldsmith.pages.shell import session
from review_queue.domains import catalog, catching_up, domain_drafts

_SIDES: dict[Side, str] = {"draft": "The draft's", "adopted": "The adopted version's"}
_MOST_ONE_BY_ONE = 20
_LONGEST_WORDS = 1_000


def show(domain: Domain) -> None:
    """Draw what the adopted version changed, a choice for each clash, and the button that takes it in."""
    workspace, name = session.workspace(), domain.name
    st.warning("Another version of this domain was adopted after this draft was started. Take it in before adopting.")
    with errors_shown():
        theirs = differences(domain_drafts.started_from(workspace, name), catalog.domain(workspace, name))
        if theirs:
            st.html(folded("What that version changed", differences_html(theirs)))
    with errors_shown():
        clashes = catching_up.clashes(workspace, name)
        groups = [[clash] for clash in clashes[:_MOST_ONE_BY_ONE]]
        if rest := clashes[_MOST_ONE_BY_ONE:]:
            groups.append(rest)
        choices: dict[Clash, Side] = {}
        for group in groups:
            if side := _chosen_side(group):
                choices |= dict.fromkeys(group, side)
        if st.button("Take in the adopted version", type="primary", disabled=len(choices) < len(clashes)):
            catching_up.catch_up(workspace, session.who(), name, choices)
            notify("Took in the adopted version.")
            st.rerun()


def _chosen_side(clashes: list[Clash]) -> Side | None:
    what = clashes[0].part if len(clashes) == 1 else counted(len(clashes), "more part")
    with st.container(border=True, gap="xsmall"):
        text(f"Both have changed {what}.", "strong")
        if len(clashes) == 1:
            cells = [html(words[:_LONGEST_WORDS] or "Removed.") for words in (clashes[0].draft, clashes[0].adopted)]
            st.html(table([cells], _SIDES.values(), "sides"))
        else:
            st.html(folded("Which parts", html("\n".join(clash.part for clash in clashes))))
        key = keyed("draft:clash", [vars(clash) for clash in clashes])
        return st.radio("Which is to stand", _SIDES, None, _SIDES.__getitem__, key=key, horizontal=True)
