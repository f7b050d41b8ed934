"""A model's second opinion on whether a prompt and its golden path agree. It never changes a verdict."""

from pydantic import BaseModel

from authoring.drafting.asking import ask, described
from basics.english.prose import Prose
from trials.models import Model
from validation.subject import Subject

_QUESTION = """\
Does the golden path do just what this prompt asks for, as far as the policy allows? Would a different end state be as \
right? Give a doubt for each thing that is missing, extra, different or left open, and none if all is well. `quote` \
is the words of the prompt that it concerns, exactly, and `step` the number of the step, where there is one."""


class Doubt(BaseModel):
    """A doubt is one way in which the prompt and the golden path may disagree."""

    problem: str
    quote: str = ""
    step: int | None = None


class Opinion(BaseModel):
    """An opinion is all the doubts about one task."""

    doubts: tuple[Doubt, ...]


def second_opinion(model: Model, subject: Subject) -> Opinion:
    """Return a model's doubts. A quote or a step that the task does not have is taken off its doubt."""
    prose, steps = Prose(subject.task.prompt.text), range(1, len(subject.task.golden) + 1)

    def grounded(doubt: Doubt) -> Doubt:
        quote = doubt.quote if doubt.quote and prose.locate(doubt.quote) else ""
        return Doubt(problem=doubt.problem, quote=quote, step=doubt.step if doubt.step in steps else None)

    def objections(opinion: Opinion) -> list[str]:
        return [f"There is no such quote or step: {d.model_dump_json()}" for d in opinion.doubts if grounded(d) != d]

    opinion = ask(model, subject.domain, f"{described(subject)}\n\n{_QUESTION}", Opinion, objections)
    return Opinion(doubts=tuple(map(grounded, opinion.doubts)))
