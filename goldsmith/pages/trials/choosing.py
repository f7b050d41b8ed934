"""Choosing which tasks a run plays."""

import streamlit as st

from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.inputs import pick
from goldsmith.pages.shell import session
from review_queue import TaskRef
from review_queue.tasks import search
from review_queue.tasks.summaries import APPROVED
from review_queue.trials import trial_results, trial_runs
from review_queue.trials.trial_results import Scope
from trials.jobs import DEFAULT_TRIALS

_WHICH = {
    "Those that pass the checks": {"verdict": search.PASSING},
    "Those in review": {"stage": search.IN_REVIEW},
    "Approved ones": {"stage": APPROVED},
    "All of them": {},
}


def tasks_in(scope: Scope) -> tuple[trial_runs.Revisions, int]:
    workspace = session.workspace()
    if scope.pack:
        return trial_results.in_pack(workspace, *scope.pack), DEFAULT_TRIALS
    if scope.domain and scope.task:
        return trial_runs.latest(workspace, [TaskRef(scope.domain, scope.task)]), DEFAULT_TRIALS
    with st.container(horizontal=True):
        domain = pick("Domain", domain_names(), str, "trials:run-domain")
        which = _WHICH[st.selectbox("Tasks", list(_WHICH))]
    wanted = search.Filter(domain=domain, verdict=which.get("verdict"), stage=which.get("stage"))
    return trial_runs.latest(workspace, search.refs(workspace, wanted) if domain else []), DEFAULT_TRIALS
