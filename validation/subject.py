"""A task under examination, with what several checks need worked out once."""

from dataclasses import dataclass
from functools import cached_property

from basics.findings import Finding, Severity
from domains.kit import Case, Domain, Outcome, Ruling
from task_format import Fact, Step, Task
from validation.replay import NO_SIBLINGS, Siblings, customer_of, replay
from validation.word_matching.facts import proposed_facts
from validation.word_matching.passage import Passage


@dataclass(frozen=True, eq=False)
class PlayedStep:
    number: int
    """From 1."""
    step: Step
    kind: str | None
    """The kind of its tool; None if there is no such tool."""
    case: Case
    """As it was before this step."""
    outcome: Outcome
    rulings: tuple[Ruling, ...]

    def finding(self, code: str, severity: Severity, message: str, fix: str = "", **more: object) -> Finding:
        place = f"step {self.number}"
        return Finding(code, severity, message, fix, place, self.step.id, self.step.tool, **more)  # type: ignore[arg-type]


class Subject:
    """Raises `SetupError` if the task can't even start."""

    def __init__(self, task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS) -> None:
        self.task, self.domain, self.siblings = task, domain, siblings
        self.replay = replay(task, domain, siblings)

    @cached_property
    def prompt(self) -> Passage:
        return Passage(self.task.prompt.text)

    @cached_property
    def persona(self) -> range:
        """The words of the prompt that only describe the customer."""
        end = len(self.task.prompt.persona.strip())
        return range(sum(token.start < end for token in self.prompt.tokens))

    @cached_property
    def customer(self) -> str | None:
        """As the task or its golden path gives it; failing that, the one customer whose id is in the prompt."""
        if (customer := customer_of(self.task, self.domain, self.replay.outcomes)) is not None:
            return customer
        table = self.domain.settings.customers
        written = {self.prompt.text[token.start : token.end] for token in self.prompt.tokens if token.kind == "id"}
        named = [id for id in written if self.replay.start.record(table, id)]
        return named[0] if len(named) == 1 else None

    @cached_property
    def proposed_facts(self) -> dict[str, Fact]:
        """Goldsmith's own reading. A ruling that turns on one of these is not certain."""
        return proposed_facts(self.task, self.domain, self.prompt)

    @cached_property
    def case(self) -> Case:
        """Before any call."""
        return Case(
            self.customer, {fact.name: fact.value for fact in (*self.proposed_facts.values(), *self.task.facts)}
        )

    @cached_property
    def steps(self) -> list[PlayedStep]:
        played, case = [], self.case
        for number, (step, outcome) in enumerate(zip(self.task.steps, self.replay.outcomes, strict=True), 1):
            rulings = tuple(self.domain.judge(outcome.before, outcome.call, case))
            played.append(PlayedStep(number, step, self.domain.kind_of(step.tool), case, outcome, rulings))
            case = case.after(outcome)
        return played

    @cached_property
    def writes(self) -> list[PlayedStep]:
        return [played for played in self.steps if played.kind == "write"]

    @property
    def replays(self) -> bool:
        """Whether every step that is more than a look-up succeeds."""
        return all(played.outcome.ok for played in self.steps if played.kind != "read")
