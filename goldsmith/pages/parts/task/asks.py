"""A request, the same wherever it is shown."""

from collections.abc import Sequence
from html import escape
from typing import Literal

from authoring.conditions import asks_named, condition_words, literal
from authoring.wording import call_words
from basics.english.lists import listed
from goldsmith.pages.parts.widgets.text import Tone, html, tag
from task_format import Ask
from validation.subject import Subject

OUTCOMES: dict[Literal["done", "refused", "withdrawn", "untriggered"], tuple[str, Tone]] = {
    "done": ("Done", "good"),
    "refused": ("Refused", "bad"),
    "withdrawn": ("Withdrawn", "quiet"),
    "untriggered": ("Never comes up", "quiet"),
}


def ask_html(subject: Subject, ask: Ask, guessed: Sequence[Ask] = ()) -> str:
    """Return a request with what comes of it. Its condition may name one of the `guessed`, which the task lacks."""
    tags = tag(*OUTCOMES[ask.outcome])
    if _is_fallback(ask):
        tags = f"{tag('Fallback', 'info')} {tags}"
    head = f'<div class="gs-text">{tags} “{escape(ask.quote)}”</div>'
    return head + "".join(html(line, "muted") for line in _lines(subject, ask, guessed))


def _is_fallback(ask: Ask) -> bool:
    """Return whether a request waits on another, other than by simply coming after it is done."""
    named = asks_named(ask.when)
    return bool(named) and all(ask.when != f"done({literal(id)})" for id in named)


def ask_words(subject: Subject, ask: Ask) -> str:
    clause = [f"Clause: {ask.clause}"] if ask.clause else []
    return " · ".join([f"{OUTCOMES[ask.outcome][0]}: “{ask.quote}”", *_lines(subject, ask), *clause])


def _lines(subject: Subject, ask: Ask, guessed: Sequence[Ask] = ()) -> list[str]:
    lines = [f"Asked only if {condition_words(ask.when, [*guessed, *subject.task.asks])}"] if ask.when else []
    if numbers := [str(played.number) for played in subject.steps if played.step.ask == ask.id]:
        how = "Carried out by" if ask.outcome == "done" else "It leads to"
        noun = "steps" if len(numbers) > 1 else "step"
        lines.append(f"{how} {noun} {listed(numbers)}")
    if ask.attempt:
        lines.append(f"It would be: {call_words(subject.domain, subject.replay.start, ask.attempt.call, subject.case)}")
    return lines
