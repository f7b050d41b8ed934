"""What building, comparing and verifying come to."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from basics.english.lists import first_few
from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import WHY_HIDDEN, blind_name, hidden_here, shown_ids
from goldsmith.pages.parts.widgets import long_work
from goldsmith.pages.parts.widgets.text import escaped, table, text
from goldsmith.pages.shell import session
from packs import Difference, LeftOut, Pack, Verification, verify_pack
from packs.entries import by_reason
from packs.manifest import Manifest
from review_queue import TaskRef
from review_queue.packs import deliveries


def show_rows(header: Sequence[str], rows: Iterable[Iterable[str]], most: int = 200) -> None:
    cells = [[escape(cell) for cell in row] for row in rows]
    st.html(table(cells[:most], header, "list"))
    if len(cells) > most:
        text(f"And {len(cells) - most:,} more.", "muted")


def show_left_out(left_out: Sequence[LeftOut]) -> None:
    text(f"Left out: {counted(len(left_out), 'task')}" if left_out else "Nothing is left out.", "strong")
    if left_out:
        hidden = hidden_here(TaskRef(out.domain, out.task) for out in left_out)
        rows = []
        for out in left_out:
            ref = TaskRef(out.domain, out.task)
            if ref in hidden:
                rows.append((ref.domain, blind_name(ref), WHY_HIDDEN))
            else:
                rows.append((*ref, out.reason))
        show_rows(("Why", "Tasks"), ((reason, first_few(tasks)) for reason, tasks in by_reason(rows).items()))


def show_pack_tasks(manifest: Manifest) -> None:
    """List a pack's tasks, each with its split."""
    ids = shown_ids(TaskRef(task.domain, task.id) for task in manifest.tasks)
    rows = [(task.domain, ids[TaskRef(task.domain, task.id)], task.split) for task in manifest.tasks]
    show_rows(("Domain", "Task", "Split"), rows)


def show_difference(difference: Difference) -> None:
    """Show whether scores stay comparable, and each change."""
    text(difference.comparability)
    ids = shown_ids(TaskRef(task.domain, task.task) for task in difference.tasks)
    rows = []
    for task in difference.tasks:
        rows.append((f"{task.domain}/{ids[TaskRef(task.domain, task.task)]}", task.change, ", ".join(task.parts)))
    rows += [(f"The domain {name}", "changed", ", ".join(files)) for name, files in difference.domains.items()]
    if rows:
        show_rows(("What", "Change", "In"), rows)


def start_verifying(key: str, about: str, pack: Pack) -> None:
    known, tasks = deliveries.installed(session.workspace(), pack), len(pack.manifest.tasks)
    long_work.start(key, about, "Replaying every task", tasks, lambda seen: verify_pack(pack, known, progress=seen))


def show_verification(verification: Verification) -> None:
    {"verified": st.success, "incomplete": st.warning, "failed": st.error}[verification.result](
        escaped(verification.summary)
    )
    if details := (*verification.problems, *verification.not_run):
        show_rows((), ([line] for line in details))
    text(f"Digest: {verification.digest}", "muted")
