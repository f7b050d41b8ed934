"""A task under examination, with what several checks need worked out once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from basics.findings import Finding, Location, Remedy, Severity, digest_of
from basics.values import Json
from domains.kit import Case, Domain, Outcome, Ruling
from task_format import Fact, Step, Task
from validation.replay import NO_SIBLINGS, Siblings, customer_of, replay
from validation.word_matching.facts import proposed_facts
from validation.word_matching.passage import Passage


@dataclass(frozen=True, eq=False)
class PlayedStep:
    """A played step is a golden step with its outcome and the rules' rulings on it."""

    number: int
    """Steps are counted from 1."""
    step: Step
    kind: str | None
    """The kind of its tool; None if there is no such tool."""
    case: Case
    """The case as it was before this step."""
    outcome: Outcome
    rulings: tuple[Ruling, ...]

    def finding(
        self,
        code: str,
        severity: Severity,
        message: str,
        fix: str = "",
        *,
        argument: str | None = None,
        clause: str | None = None,
        evidence: Mapping[str, Json] | None = None,
        remedies: tuple[Remedy, ...] = (),
        of_domain: bool = False,
        from_words: bool = False,
        entry: str | None = None,
        values: tuple[str, ...] = (),
        rule: str = "",
    ) -> Finding:
        """Return a finding about this step. `entry`, `values` and `rule` go into its `Location`."""
        return Finding(
            code,
            severity,
            message,
            fix,
            place=f"step {self.number}",
            step=self.step.id,
            tool=self.step.tool,
            argument=argument,
            clause=clause,
            evidence=evidence or {},
            remedies=remedies,
            of_domain=of_domain,
            location=Location("step", entry, digest_of(self.step.arguments), values, rule),
            from_words=from_words,
        )


class Subject:
    """A subject is a task under examination, with its set-up applied and its golden path replayed.

    `facts` are a reader's answers to the domain's questions, by name. They take the place of those guessed from
    the prompt's words. Making a subject raises `SetupError` if the set-up fails.
    """

    def __init__(
        self, task: Task, domain: Domain, siblings: Siblings = NO_SIBLINGS, facts: Mapping[str, Json] | None = None
    ) -> None:
        self._facts_read = facts or {}
        self.task, self.domain, self.siblings = task, domain, siblings
        self.replay = replay(task, domain, siblings)

    @cached_property
    def prompt(self) -> Passage:
        """Return the prompt, split into words and sentences."""
        return Passage(self.task.prompt.text)

    @cached_property
    def persona(self) -> range:
        """Return the positions of the prompt's words that only describe the customer."""
        end = len(self.task.prompt.persona.strip())
        return range(sum(token.start < end for token in self.prompt.tokens))

    @cached_property
    def customer(self) -> str | None:
        """Return the customer that the task or its steps name, or else the only one whose id is in the prompt."""
        if (customer := customer_of(self.task, self.domain, self.replay.outcomes)) is not None:
            return customer
        table = self.domain.settings.customers
        written = {self.prompt.text[token.start : token.end] for token in self.prompt.tokens if token.kind == "id"}
        named = [id for id in written if self.replay.start.record(table, id)]
        return named[0] if len(named) == 1 else None

    @cached_property
    def proposed_facts(self) -> dict[str, Fact]:
        """Return the facts that were read or guessed from the prompt. A ruling that turns on one is not certain."""
        proposed = proposed_facts(self.task, self.domain, self.prompt)
        for name in self.unstated(self._facts_read):
            proposed[name] = Fact(name=name, value=self._facts_read[name])
        return proposed

    def unstated(self, names: Iterable[str]) -> list[str]:
        """Return those of the names that are facts of the domain which the task doesn't state."""
        stated = {fact.name for fact in self.task.facts}
        return sorted(name for name in set(names) if name in self.domain.facts and name not in stated)

    @cached_property
    def case(self) -> Case:
        """Return the case before any call. A fact that the task states wins over a proposed one."""
        facts = [*self.proposed_facts.values(), *self.task.facts]
        return Case(self.customer, {fact.name: fact.value for fact in facts})

    @cached_property
    def steps(self) -> list[PlayedStep]:
        """Return the golden steps, each judged in the state that the earlier ones leave."""
        played, case = [], self.case
        for number, (step, outcome) in enumerate(zip(self.task.steps, self.replay.outcomes, strict=True), 1):
            rulings = tuple(self.domain.judge(outcome.before, outcome.call, case))
            played.append(PlayedStep(number, step, self.domain.kind_of(step.tool), case, outcome, rulings))
            case = case.after(outcome)
        return played

    @cached_property
    def writes(self) -> list[PlayedStep]:
        """Return the steps whose tools change the data."""
        return [played for played in self.steps if played.kind == "write"]

    @property
    def replays(self) -> bool:
        """Say whether every step that is more than a look-up succeeds."""
        return all(played.outcome.ok for played in self.steps if played.kind != "read")
