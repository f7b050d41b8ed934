"""What differs between two versions of a domain, with each change of words marked in place."""

from collections.abc import Sequence
from difflib import unified_diff
from html import escape

from authoring.domain_edits.differences import Difference
from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import Tone, html, tag
from review_queue.tasks.task_changes import TaskChange

_TONES: dict[str, Tone] = {"added": "good", "changed": "info", "removed": "bad"}
_MARKS = {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}
_MOST_LINES = 200


def differences_html(found: Sequence[Difference]) -> str:
    """Return the HTML of a list of differences."""
    blocks = []
    for one in found:
        kind = tag(one.kind.capitalize(), _TONES[one.kind])
        head = f'<div class="gs-line">{kind}{escape(one.subject)} {escape(one.name)}</div>'
        body = _lines(one) if one.subject == "file" else _words(one)
        blocks.append(f'<div class="gs-clause">{head}{body}</div>')
    return "".join(blocks) or html("Nothing differs.", "muted")


def _words(one: Difference) -> str:
    runs = [_MARKS[kind].format(escape(run)) for kind, run in TaskChange("", one.before, one.after).words]
    return f'<div class="gs-text gs-edit">{" ".join(runs)}</div>'


def _lines(one: Difference) -> str:
    lines = list(unified_diff(one.before.splitlines(), one.after.splitlines(), lineterm=""))[2:]
    if not lines:
        return ""
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"… and {len(lines) - _MOST_LINES:,} more lines"]
    return folded("The lines that differ", "<pre>" + escape("\n".join(lines)) + "</pre>")
