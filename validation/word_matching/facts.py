"""Proposing the facts that a task doesn't state, from the words of its prompt."""

from basics.english import prompt_words
from domains.kit import Domain
from task_format import Fact, Task
from validation.word_matching.passage import Passage


def proposed_facts(task: Task, domain: Domain, prompt: Passage) -> dict[str, Fact]:
    """A fact with no quote is assumed because the prompt is silent. Where the prompt hints at several values, none."""
    proposed = {}
    for name, kind in domain.facts.items():
        if any(fact.name == name for fact in task.facts):
            continue
        found = ((value, span) for value, cues in kind.values.items() for span in prompt.spans(cues))
        hints = {value: span for value, span in found if span.start not in prompt.negated}
        if any(prompt.keys_in(prompt.sentence_at(span.start)) & prompt_words.PRETENDING for span in hints.values()):
            continue
        if len(hints) == 1:
            [(value, span)] = hints.items()
            proposed[name] = Fact(name=name, value=value, quote=prompt.quote(prompt.sentence_at(span.start)))
        elif not hints and kind.silent is not None:
            proposed[name] = Fact(name=name, value=kind.silent)
    return proposed
