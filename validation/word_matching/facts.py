"""Guessing the facts that a task doesn't state, from the words of its prompt."""

from basics.english.hedges import PRETENDING
from basics.english.prompt_words import stems
from domains.kit import Domain
from task_format import Fact, Task
from validation.word_matching.passage import Passage

_PRETENDING = stems(" ".join(PRETENDING))


def proposed_facts(task: Task, domain: Domain, prompt: Passage) -> dict[str, Fact]:
    """Return a guess at each fact that the task doesn't state, by name.

    A guess with no quote is the domain's value for a silent prompt. There is no guess where the prompt hints at
    several values, or where the customer pretends.
    """
    stated = {fact.name for fact in task.facts}
    proposed = {}
    for name, kind in domain.facts.items():
        hints = {}
        for value, cues in kind.values.items():
            for span in prompt.spans(cues):
                if span.start not in prompt.negated:
                    hints[value] = prompt.sentence_at(span.start)
        if name in stated or any(prompt.keys_in(sentence) & _PRETENDING for sentence in hints.values()):
            continue
        if len(hints) == 1:
            [(value, sentence)] = hints.items()
            proposed[name] = Fact(name=name, value=value, quote=prompt.quote(sentence))
        elif not hints and kind.silent is not None:
            proposed[name] = Fact(name=name, value=kind.silent)
    return proposed
