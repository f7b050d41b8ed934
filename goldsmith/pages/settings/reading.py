"""Which models read a domain's tasks, and how many of them must agree."""

import streamlit as st

from basics.english.lists import listed
from basics.english.plurals import counted
from goldsmith.pages.parts.widgets.text import escaped, notify, text
from goldsmith.pages.shell import session
from review_queue.readings import settings
from review_queue.readings.settings import MOST_READERS, ReadingSettings
from review_queue.trials import models


def show(domain: str) -> None:
    """Draw the form of a domain's reading settings."""
    workspace = session.workspace()
    now, names = settings.current(workspace, domain), [model.name for model in models.available(workspace)]
    text(
        "A task is valid only once someone has read its prompt blind, and arrived at the golden outcome. A model can "
        "do that in the background. Otherwise a reviewer does, at the start of the task's review."
    )
    if not names:
        text("No model is set up, so reviewers read every task. An admin can add one under Models.", "muted")
    elif (reading := len(settings.reading_models(workspace, domain))) < now.readers:
        problem = f"{now.readers} models must agree, and this domain has {counted(reading, 'model')} to read it."
        st.warning(escaped(f"{problem} Until there are enough, reviewers read every task."))
    else:
        text(f"Now read by {listed(settings.reading_models(workspace, domain))}.", "muted")
    with st.form(f"reading:{domain}", border=False, width=560):
        hint = "One reviewer's blind reading is always enough."
        readers = st.number_input("Models that must agree", 1, MOST_READERS, now.readers, help=hint)
        kept = [name for name in now.models if name in names]
        chosen = st.multiselect("Models that read", names, kept, placeholder="The first ones under Models")
        dollars = st.number_input("Spending cap of one job, $", 0.01, value=now.dollars, placeholder="No cap")
        on_submitting = st.checkbox("Read each task when it is submitted", now.on_submitting)
        saving = st.form_submit_button("Save", type="primary")
    text("Asking for more readers leaves approved tasks approved.", "muted")
    if saving:
        new = ReadingSettings(readers, tuple(chosen), on_submitting, dollars)
        settings.change(workspace, session.who(), domain, new)
        notify("The reading settings are saved.")
        st.rerun()
