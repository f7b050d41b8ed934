"""Choosing what goes into a pack, and building it."""

from collections import Counter
from dataclasses import replace
from functools import partial

import streamlit as st

from basics.english.lists import listed
from basics.english.plurals import counted
from goldsmith.pages.packs.results import show_difference, show_left_out, show_pack_tasks
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets import long_work
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.text import escaped, notify, text
from goldsmith.pages.shell import session
from goldsmith.pages.shell.page import go
from packs import Built, Options
from packs.manifest import parse_splits, splits_text
from review_queue.background import jobs
from review_queue.packs import releases
from review_queue.packs.scopes import Scope
from review_queue.tasks import search
from review_queue.tasks.summaries import APPROVED

BUILDS = "packs:builds"
_JOB, _PREVIEW = "packs:job", "packs:preview"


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
        name, version = _name_and_version()
        wanted = _scope(name)
        options = _options(name)
    with side:
        ready = search.find(workspace, replace(wanted, stage=APPROVED), limit=1).total
        total = search.find(workspace, wanted, limit=1).total
        text(f"Approved: {ready:,} of {counted(total, 'task')}", "section")
        text("Only approved tasks get in. You see what would go out before anything is released.", "muted")
        about = (name, version, options, wanted, ready, total, st.session_state.get(BUILDS))
        if st.button("Preview the pack"):
            work = partial(releases.preview, workspace, name, version, options, wanted)
            long_work.start(_PREVIEW, about, "Working it out", ready, work)
        if built := long_work.result(_PREVIEW, about):
            _offer_release(built, options, wanted)


def _offer_release(built: Built, options: Options, wanted: search.Filter) -> None:
    workspace, manifest = session.workspace(), built.pack.manifest
    if any(release.version == manifest.version for release in releases.releases(workspace, manifest.name)):
        text(f"Nothing has changed since {built.pack.title}, so there is nothing to release.", "strong")
        show_left_out(built.left_out)
        return
    by_domain = Counter(task.domain for task in manifest.tasks)
    held = listed([f"{counted(count, 'task')} of {domain}" for domain, count in sorted(by_domain.items())])
    text(f"{built.pack.title} would hold {held}.", "strong")
    text("A pack that is released can't be changed or removed.", "muted")
    if st.button("Release the pack", type="primary"):
        request = (manifest.name, manifest.version, options, wanted, built.pack.digest)
        st.session_state[_JOB] = releases.start_release(workspace, session.who(), *request).id
        del st.session_state[_PREVIEW]
        st.rerun()
    if built.difference:
        show_difference(built.difference)
    with st.expander("The tasks that go out", expanded=built.difference is None):
        show_pack_tasks(manifest)
    show_left_out(built.left_out)


def _name_and_version() -> tuple[str, str | None]:
    known = ", ".join(dict.fromkeys(release.name for release in releases.releases(session.workspace())))
    with st.container(horizontal=True):
        name = st.text_input(
            "Pack name",
            key="packs:name",
            placeholder="retail-refunds",
            help=escaped(f"The name of an earlier pack makes its next version. So far: {known or 'none'}."),
            persist_state="session",
        )
        version = st.text_input("Version", placeholder="Worked out for you", width=200)
    return name.strip(), version.strip() or None


def _scope(name: str) -> search.Filter:
    """It starts as that of the pack's latest version. For a new pack, what was chosen before the name stays."""
    workspace, person = session.workspace(), session.person()
    last = releases.last_scope(workspace, name)
    start, key = last or Scope(), keyed("packs:scope", name if last else None)
    with st.container(horizontal=True):
        everything = domain_names()
        mine = [domain for domain in everything if person.can("lead", domain)]
        st.session_state.setdefault(f"{key}:domain", start.domain if start.domain in mine else None)
        if mine and mine != everything and st.session_state[f"{key}:domain"] is None:
            st.session_state[f"{key}:domain"] = mine[0]
        domain = st.selectbox("Domain", mine, None, placeholder="Every domain", key=f"{key}:domain")
        tags = set(search.counts(workspace, "tag", search.Filter(domain=domain, blind_to=person.name)))
        if start.tag:  # Even if no task has it now: dropping it would widen the pack.
            tags.add(start.tag)
        st.session_state.setdefault(f"{key}:tag", start.tag)
        tag = st.selectbox("Tag", sorted(tags), None, placeholder="Any tag", key=f"{key}:tag")
    wanted = search.Filter(domain=domain, tag=tag)
    if last and not last.is_that_of(wanted):
        st.warning(escaped(f"The last version held the tasks of {last.words}. You have chosen others."))
    elif last and last.is_guessed:
        st.warning("It is not known whether the last version was built from a tag. See that the right tasks go out.")
    return wanted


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
