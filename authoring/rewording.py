"""Replacing words in one sentence of a prompt, so that the task's quotes of that sentence still hold."""

import re
from collections.abc import Mapping

from basics.english.prose import Prose
from basics.english.words import any_of
from basics.values import Json
from task_format import Task

_PARTS_WITH_QUOTES = ("asks", "facts", "must_say", "must_not_say")


def with_words_replaced(task: Task, sentence: str, replacements: Mapping[str, str]) -> Task:
    """Return the task with these words replaced in a sentence of its prompt, and in each quote that this breaks."""
    pattern = re.compile(rf"(?<!\w){any_of(replacements)}(?!\w)")

    def replaced(text: str) -> str:
        return pattern.sub(lambda match: replacements[match[0]], text)

    fields = task.to_json()
    parts = fields.get("prompt", {})
    fields["prompt"] = {name: text.replace(sentence, replaced(sentence)) for name, text in parts.items()}
    prompt = Prose(Task.model_validate(fields).prompt.text)
    for entry in _entries_with_quotes(fields):
        if entry.get("quote") and prompt.locate(entry["quote"]) is None:
            entry["quote"] = replaced(entry["quote"])
    return Task.model_validate(fields)


def _entries_with_quotes(fields: Json) -> list[Json]:
    entries = [entry for part in _PARTS_WITH_QUOTES for entry in fields.get(part, ())]
    for step in fields.get("golden", ()):
        for pins in step.get("pins", {}).values():
            entries += pins if isinstance(pins, list) else [pins]
    return entries
