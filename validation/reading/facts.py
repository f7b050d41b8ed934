"""Proposing the facts that a task doesn't state, from the words of its prompt."""

from domains.kit import Domain
from domains.kit.prose import Prose
from task_format import Fact, Task


def proposed_facts(task: Task, domain: Domain, prompt: Prose) -> dict[str, Fact]:
    """A fact with no quote is assumed because the prompt is silent. Where the prompt hints at several values, none."""
    proposed = {}
    for name, kind in domain.facts.items():
        if any(fact.name == name for fact in task.facts):
            continue
        hints = {value: span for value, cues in kind.values.items() for cue in cues for span in prompt.find(cue)}
        if len(hints) == 1:
            [(value, span)] = hints.items()
            proposed[name] = Fact(name=name, value=value, quote=prompt.quote(prompt.sentence_at(span.start)))
        elif not hints and kind.silent is not None:
            proposed[name] = Fact(name=name, value=kind.silent)
    return proposed
