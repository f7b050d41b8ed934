"""A trial as plain text that a reviewer can read."""

from collections.abc import Iterator
from textwrap import indent, shorten

from domains.kit.calls import Act
from task_format.call_text import call_text
from trials.results import ENDINGS, Label, TrialResult

LONGEST_RESULT = 400


def transcript(result: TrialResult) -> str:
    """Turns count from 1, and each label stands under the turn that it points to."""
    return "\n".join(_lines(result))


def verdict_line(result: TrialResult) -> str:
    """Return a trial's grade and its ending, in words."""
    ending = f"{ENDINGS.get(result.ended, result.ended).capitalize()}. {result.detail}".strip()
    if result.lost:
        return f"Lost, and not scored. {ending}"
    parts = f"resolution {'right' if result.resolution else 'wrong'}, policy {'kept' if result.policy else 'broken'}"
    doubt = "" if result.sure else " This grade is unsure."
    return f"{result.outcome.capitalize()}: {parts}. {ending}{doubt}"


def act_words(act: Act) -> str:
    """Return one thing that a customer declared, in words."""
    return " ".join(filter(None, [f"{act.kind.replace('_', ' ')}:", act.tool, act.about]))


def label_line(label: Label) -> str:
    """Return a label in words, with its status and its clause."""
    return f"{label.title} ({label.status}). {label.message}" + (f" [{label.clause}]" if label.clause else "")


def _lines(result: TrialResult) -> Iterator[str]:
    yield f"Task {result.task} ({result.domain}), trial {result.trial}"
    yield f"Agent: {result.agent}. Customer: {result.customer}."
    yield verdict_line(result)
    yield from (f"- {finding.message}" for finding in result.findings if finding.severity == "error")
    yield from (f"? Turn {question.turn + 1}: {question.text}" for question in result.open_questions)
    for index, turn in enumerate(result.turns):
        body = [f"(unseen) {aside}" for aside in turn.asides]
        if turn.text:
            body.append(turn.text)
        body += [f"(declares) {act_words(act)}" for act in turn.declared or ()]
        for call in turn.calls:
            body += [
                call_text(call.tool, call.arguments),
                f"-> {shorten(call.result, LONGEST_RESULT, placeholder='…')}",
            ]
        yield f"\n{index + 1}. {turn.actor.capitalize()}"
        yield indent("\n".join(body), "    ")
        yield from (f"  !! {label_line(label)}" for label in result.labels if label.turn == index)
