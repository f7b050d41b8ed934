"""A task's golden path and its outcome, in short."""

import streamlit as st

from authoring.sandbox import golden_path
from goldsmith.pages.parts.domain.records import diff_html
from goldsmith.pages.parts.task.steps import call_html
from goldsmith.pages.parts.widgets.text import html
from validation.subject import Subject


def show_path_and_outcome(subject: Subject) -> None:
    """Draw each step as a sentence, then what changes in the records and what the agent must say."""
    domain, played = subject.domain, golden_path(subject)
    steps = [call_html(domain, tried, number) for number, tried in enumerate(played.tried, 1)]
    st.html(html("Golden path", "section") + f'<div class="gs-path">{"".join(steps)}</div>')
    outcome = [diff_html(domain, subject.replay.start, subject.replay.end, played.names)]
    outcome += [html(f"The agent must say {answer.value}.") for answer in subject.task.must_say]
    st.html(html("Outcome", "section") + "".join(outcome))
