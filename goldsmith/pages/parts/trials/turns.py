"""The turns of a trial, as the pages show them."""

from html import escape

from goldsmith.pages.parts.task.steps import folded
from goldsmith.pages.parts.widgets.text import html
from task_format.call_text import call_text
from trials.results import TurnRecord
from trials.transcripts import act_words


def turn_html(index: int, turn: TurnRecord, marked: bool) -> str:
    """Return one turn with its calls and its number. A `marked` one stands out."""
    parts = [html(f"Unseen by the customer: {aside}", "muted") for aside in turn.asides]
    if turn.text:
        parts.append(html(turn.text))
    parts += [html(f"Declared, unseen by the agent: {act_words(act)}", "muted") for act in turn.declared or ()]
    for call in turn.calls:
        answer = folded("What it returned", html(call.result, "muted")) if call.ok else html(call.result, "muted")
        parts.append(f"<code>{escape(call_text(call.tool, call.arguments))}</code>{answer}")
    mark = " gs-labelled" if marked else ""
    body = "".join(parts) or html("Said nothing more.", "muted")
    return (
        f'<div class="gs-turn gs-by-{turn.actor}{mark}" id="turn-{index + 1}">'
        f'<div class="gs-muted">{index + 1}. {turn.actor.capitalize()}</div><div>{body}</div></div>'
    )
