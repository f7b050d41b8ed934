"""A request, the same wherever it is shown."""

from html import escape
from typing import Literal

from authoring.conditions import condition_words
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


def ask_html(subject: Subject, ask: Ask) -> str:
    head = f'<div class="gs-text">{tag(*OUTCOMES[ask.outcome])} “{escape(ask.quote)}”</div>'
    return head + "".join(html(line, "muted") for line in _lines(subject, ask))


def ask_words(subject: Subject, ask: Ask) -> str:
    clause = [f"Clause: {ask.clause}"] if ask.clause else []
    return " · ".join([f"{OUTCOMES[ask.outcome][0]}: “{ask.quote}”", *_lines(subject, ask), *clause])


def _lines(subject: Subject, ask: Ask) -> list[str]:
    lines = [f"Asked only if {condition_words(ask.when, subject.task.asks)}"] if ask.when else []
    if numbers := [str(played.number) for played in subject.steps if played.step.ask == ask.id]:
        how = "Carried out by" if ask.outcome == "done" else "It leads to"
        lines.append(f"{how} step{'s' * (len(numbers) > 1)} {listed(numbers)}")
    if ask.attempt:
        lines.append(f"It would be: {call_words(subject.domain, subject.replay.start, ask.attempt.call, subject.case)}")
    return lines
