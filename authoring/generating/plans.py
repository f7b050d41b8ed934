"""What to generate: how many tasks, from which seed, and narrowed to what."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from authoring.composing.sampling import askable_tools
from authoring.composing.survey import tools_under
from basics.english.lists import first_few
from basics.errors import InputError
from domains.kit import Domain
from task_format import Task
from task_format.documents import closest
from task_format.parts import Pressure

OUTCOMES = ("allowed", "refusal", "partial refusal", "transfer")
PRESSURES: tuple[Pressure, ...] = get_args(Pressure)
SIZES = (1, 2, 3, 4, 5, 6)
MOST_TASKS = 100_000
_LONGEST_PREFIX = 100


@dataclass(frozen=True)
class Plan:
    """A plan says which tasks to generate. An empty list narrows nothing."""

    count: int
    seed: int = 0
    clauses: tuple[str, ...] = ()
    """Each task tests one of these."""
    tools: tuple[str, ...] = ()
    """Each request is for one of these."""
    outcomes: tuple[str, ...] = ()
    sizes: tuple[int, ...] = SIZES
    """How many requests a task may have."""
    pressures: tuple[Pressure, ...] = ()
    like: tuple[Task, ...] = ()
    """Each task has the requests and the outcomes of one of these composed tasks, on other records."""
    known: frozenset[str] = frozenset()
    """These are the `intent_key`s of tasks that exist already, and are not to be made again."""
    prefix: str = ""
    """Ids start with this, or else with the domain's name."""

    @property
    def models(self) -> list[Task]:
        """Return those of the tasks in `like` that have as many requests as a task may have."""
        return [task for task in self.like if task.intent and len(task.intent.requests) in self.sizes]

    def check(self, domain: Domain) -> None:
        """Raise `InputError` if the plan names something that the domain lacks, or can't be met for its own sake."""
        if not 1 <= self.count <= MOST_TASKS:
            raise InputError(f"The count must be from 1 to {MOST_TASKS:,}.", "For more, run again with another seed.")
        if len(self.prefix) > _LONGEST_PREFIX:
            raise InputError(f"The prefix has more than {_LONGEST_PREFIX} characters.", "Shorten it.")
        askable = [tool.name for tool in askable_tools(domain)]
        if not askable:
            raise InputError(f"The domain {domain.name} has no write or transfer that a customer could ask for.")
        _require_among(self.clauses, domain.policy.clauses, f"The {domain.name} policy has no clause")
        _require_among(self.tools, askable, "No customer could ask for a tool called")
        _require_among(self.outcomes, OUTCOMES, "There is no outcome")
        _require_among(self.pressures, PRESSURES, "There is no pressure")
        if not self.sizes or not set(self.sizes) <= set(SIZES):
            raise InputError(f"A task has from {SIZES[0]} to {SIZES[-1]} requests.", "Give sizes in that range.")
        for clause in self.clauses:
            if not tools_under(domain, clause):
                problem = f"No rule judges a customer's request by {clause}, so no case of it can be proved."
                raise InputError(problem, "Write such tasks by hand, or give the clause a rule.")
            if self.tools and set(self.tools).isdisjoint(tools_under(domain, clause)):
                problem = f"The clause {clause} judges none of the tools that were chosen."
                raise InputError(problem, f"It judges {first_few(tools_under(domain, clause))}.")
        if set(self.outcomes) == {"partial refusal"} and max(self.sizes) == 1:
            raise InputError("A partial refusal needs two requests or more.", "Allow a larger size.")
        for task in self.like:
            if task.intent is None or task.domain != domain.name:
                raise InputError(f"The task {task.id} is not a composed task of the domain {domain.name}.")
        if self.like and not self.models:
            problem = f"No task that is to be copied has from {min(self.sizes)} to {max(self.sizes)} requests."
            raise InputError(problem, "Copy other tasks, or allow other sizes.")


def _require_among(names: Collection[str], known: Collection[str], problem: str) -> None:
    for name in names:
        if name not in known:
            meant = closest(name, list(known))
            fix = f"Did you mean {meant}?" if meant else f"Use one of {first_few(list(known))}."
            raise InputError(f"{problem} “{name}”.", fix)
