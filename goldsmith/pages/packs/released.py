"""The packs that the workspace holds: downloading, exporting and comparing them."""

from functools import partial

import streamlit as st

from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.progress import Progress
from domains.kit import Domain
from goldsmith.pages.packs.results import (
    show_difference,
    show_left_out,
    show_pack_tasks,
    show_rows,
    show_verification,
    start_verifying,
)
from goldsmith.pages.parts.task.tasks import WHY_HIDDEN, blind_name, hidden_here
from goldsmith.pages.parts.trials.trials import pack_trials
from goldsmith.pages.parts.widgets import long_work
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, tag, text
from goldsmith.pages.shell import session
from packs import Pack, diff_packs
from packs.entries import by_reason
from packs.exporting import export_pack
from packs.formats import FORMATS
from review_queue.packs import deliveries, releases
from review_queue.packs.releases import Release


def show() -> None:
    workspace = session.workspace()
    if not (held := {release.title: release for release in releases.releases(workspace)}):
        text("No pack has been built or imported yet.", "muted")
        return
    asked = f"{st.query_params.get('name')} {st.query_params.get('version')}"
    left, right = st.container(key="gs-released").columns([3, 2], gap="large")
    with right:
        release = held[st.selectbox("Pack", list(held), list(held).index(asked) if asked in held else 0)]
        pack = releases.pack(workspace, release.name, release.version)
        with st.container(horizontal=True):
            st.download_button(
                "Download the pack", pack.content, pack.file_name, "application/zip", type="primary", on_click="ignore"
            )
            verify = st.button("Verify")
        if verify:
            start_verifying("packs:verify", pack.digest, pack)
        with errors_shown():
            if verification := long_work.result("packs:verify", pack.digest):
                show_verification(verification)
        with errors_shown():
            _export(pack)
        others = {title: other for title, other in held.items() if other.name == release.name and other != release}
        if others and (title := st.selectbox("Compare with", list(others), None, placeholder="Another version")):
            other = releases.pack(workspace, others[title].name, others[title].version)
            earlier, later = sorted((other, pack), key=lambda one: one.version_numbers)
            text(f"From {earlier.manifest.version} to {later.manifest.version}", "strong")
            show_difference(diff_packs(earlier, later))
    with left:
        _about(release, pack)


def _about(release: Release, pack: Pack) -> None:
    workspace = session.workspace()
    made = f"{'imported' if release.imported else 'built'} by {release.who} on {release.at:%Y-%m-%d}"
    line = html(f"{counted(release.tasks, 'task')}, {made}", "muted")
    line += tag("Self-reviewed", "warn") if release.self_reviewed else ""
    st.html(f'{html(release.title, "section")}<div class="gs-line">{line}</div>')
    if faults := deliveries.faults_in(workspace, release.name, release.version):
        st.warning(f"{counted(len(faults), 'fault')} reported since. Build a new version, and tell whoever has this.")
        hidden = hidden_here(fault.ref for fault in faults)
        rows = []
        for fault in faults:
            if fault.ref in hidden:
                rows.append((f"{fault.ref.domain}/{blind_name(fault.ref)}", WHY_HIDDEN))
            else:
                rows.append((f"{fault.ref.domain}/{fault.ref.id}", fault.text))
        show_rows(("Task", "Fault"), rows)
    if not release.imported:
        show_left_out(releases.left_out(workspace, release.name, release.version))
    pack_trials(release.name, release.version)
    with st.expander("Tasks"):
        show_pack_tasks(pack.manifest)
    if pack.changelog:
        with st.expander("Changelog"):
            st.html(_changelog_html(pack.changelog))
    with st.expander("Data card"):
        # Markdown from elsewhere could load a picture from any address.
        text(pack.card) if release.imported else st.markdown(pack.card)


def _changelog_html(changelog: str) -> str:
    """Only its headings are taken as Markdown, since earlier entries may come from an imported version."""
    lines = []
    for line in changelog.splitlines():
        if line.startswith("##"):
            lines.append(html(line.lstrip("# "), "strong"))
        elif line and not line.startswith("# "):
            lines.append(html(line))
    return f'<div class="gs-changelog">{"".join(lines)}</div>'


def _exported(pack: Pack, format: str, known: list[Domain], progress: Progress) -> tuple[object, ...]:
    export = export_pack(pack, format, known, progress=progress)
    return export.name, export.zipped(), export.warnings


def _export(pack: Pack) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        format = st.selectbox("Export for", list(FORMATS), format_func=lambda name: FORMATS[name].title)
        asked = st.button("Export")
    if asked:
        work = partial(_exported, pack, format, deliveries.installed(session.workspace(), pack))
        long_work.start(
            "packs:export", (pack.digest, format), "Trying every task in that format", len(pack.tasks), work
        )
    if exported := long_work.result("packs:export", (pack.digest, format)):
        name, content, warnings = exported
        st.download_button("Download the export", content, f"{name}.zip", "application/zip", on_click="ignore")
        if reasons := by_reason((warning.domain, warning.task, warning.message) for warning in warnings):
            text(f"These warnings are about the export for {FORMATS[format].title}, not the pack itself.", "muted")
            show_rows(("Warning", "Tasks"), ((message, first_few(tasks, 5)) for message, tasks in reasons.items()))
    with st.expander("What this format loses"):
        st.markdown("\n".join(f"- {escaped(loss)}" for loss in FORMATS[format].loses))
