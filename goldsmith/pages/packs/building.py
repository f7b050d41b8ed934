"""Choosing what goes into a pack, and building it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from authoring.wording import counted
from goldsmith.pages.packs.results import show_difference, show_left_out
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets import long_work
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from packs import Options
from packs.manifest import parse_splits, splits_text
from review_queue.background import jobs
from review_queue.packs import releases
from review_queue.tasks import search
from review_queue.tasks.summaries import APPROVED

BUILDS = "packs:builds"
_JOB = "packs:job"


def show() -> None:
    workspace = session.workspace()
    if _JOB in st.session_state:
        if (job := jobs.job(workspace, st.session_state[_JOB])).active:
            _watch(job.id)
            return
        del st.session_state[_JOB]
        if job.state == jobs.DONE:
            notify(job.message)
            st.session_state[BUILDS] = st.session_state.get(BUILDS, 0) + 1
            go("packs", name=job.result["name"], version=job.result["version"])
        st.error(escaped(job.message or "The build was cancelled."))
    form, side = st.columns([3, 2], gap="large")
    with form:
        name, version, wanted = _contents()
        options = _options(name)
    with side:
        ready = search.find(workspace, replace(wanted, stage=APPROVED), limit=1).total
        total = search.find(workspace, wanted, limit=1).total
        text(f"Approved: {ready:,} of {counted(total, 'task')}", "section")
        text("Only approved tasks get in. A preview says what would be left out, and why, and stores nothing.", "muted")
        with st.container(horizontal=True):
            build, preview = st.button("Build the pack", type="primary"), st.button("Preview")
        if build:
            st.session_state[_JOB] = releases.start_release(workspace, session.who(), name, version, options, wanted).id
            st.rerun()
        about = (name, version, options, wanted, ready, total, st.session_state.get(BUILDS))
        if preview:
            work = partial(releases.preview, workspace, name, version, options, wanted)
            long_work.start("packs:preview", about, "Working it out", ready, work)
        if built := long_work.result("packs:preview", about):
            text(f"{built.pack.title} would hold {counted(len(built.pack.tasks), 'task')}.", "strong")
            if built.difference:
                show_difference(built.difference)
            show_left_out(built.left_out)


def _contents() -> tuple[str, str | None, search.Filter]:
    workspace, person = session.workspace(), session.person()
    known = ", ".join(dict.fromkeys(release.name for release in releases.releases(workspace)))
    with st.container(horizontal=True):
        name = st.text_input(
            "Pack name",
            key="packs:name",
            placeholder="retail-refunds",
            help=escaped(f"The name of an earlier pack makes its next version. So far: {known or 'none'}."),
            persist_state="session",
        )
        version = st.text_input("Version", placeholder="Worked out for you", width=200)
    with st.container(horizontal=True):
        everything = domain_names()
        mine = [domain for domain in everything if person.can("lead", domain)]
        domain = st.selectbox("Domain", mine, None if mine == everything else 0, placeholder="Every domain")
        tags = list(search.counts(workspace, "tag", search.Filter(domain=domain)))
        tag = st.selectbox("Tag", tags, None, placeholder="Any tag")
    return name.strip(), version.strip() or None, search.Filter(domain=domain, tag=tag)


def _options(name: str) -> Options:
    """They start as those of the pack's latest version."""
    before = releases.options_of(session.workspace(), name)
    key = keyed("packs:options", before.model_dump())
    description = st.text_input("Description", before.description, key=f"{key}:description")
    with st.container(horizontal=True):
        licence = st.text_input("Licence", before.licence, key=f"{key}:licence", placeholder="None granted")
        splits = st.text_input(
            "Splits",
            splits_text(before.splits),
            key=f"{key}:splits",
            help="Names and shares, as in train=80, test=20. A task keeps its split from version to version.",
        )
        seed = st.number_input(
            "Seed", value=before.seed, key=f"{key}:seed", help="Another seed deals the splits again.", width=120
        )
    hidden = st.checkbox("Give reviewers pseudonyms", before.pseudonymous, key=f"{key}:pseudonymous")
    return Options(
        description=description.strip(),
        licence=licence.strip(),
        splits=parse_splits(splits),
        seed=seed,
        pseudonymous=hidden,
    )


@st.fragment(run_every=1)
def _watch(id: int) -> None:
    job = jobs.job(session.workspace(), id)
    if not job.active:
        st.rerun()
    doing = "waiting for its turn" if job.state == jobs.QUEUED else "being built"
    words = f"{job.title} is {doing}. You can leave this page: it will be under Released."
    st.progress(job.done / job.total, escaped(words))
