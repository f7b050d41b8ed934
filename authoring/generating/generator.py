"""Generating a set of tasks.

First some customers are surveyed for what each could ask. Then tasks are built in rounds. A round aims at the targets
that are least covered so far; each aim is built, composed and checked by a worker, and only a valid task with a new
intent is kept. Every aim has its own seed and results are taken in order, so neither the number of workers nor their
speed changes the tasks.

A small domain runs out of things to ask. Only then are the same requests made again, in another manner: under
another pressure, or with ids for descriptions.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import product

from authoring.composing.phrasebook import phrasebook_of
from authoring.generating.aims import Aim, Aimer
from authoring.generating.building import MADE_ALREADY, Built, build
from authoring.generating.gaps import MISSED, gaps_of
from authoring.generating.keys import intent_key, manner_of
from authoring.generating.plans import PRESSURES, Plan
from authoring.generating.surveying import FEWEST_SURVEYED, MOST_TIME_OUTS, stock_for
from authoring.generating.targets import Gap, Target, targets_of
from basics.english.plurals import counted
from basics.progress import Progress, unwatched
from domains.kit import Domain
from parallel import Crash, Workers, run_in_order, workers_for
from task_format import Provenance, Task
from validation.checker_version import checker_version

_SMALLEST_ROUND, _LARGEST_ROUND = 8, 200
_ROUNDS_IN_A_RUN = 8
_TASKS_THAT_SEEK_VARIETY = 200
"""After this many tasks, most sequences of tools that are easy to find are taken, and looking for more is slow."""
_REPEATS_FOR_A_TASK = 0.5
"""With more repeated intents than this for each task made, the domain is running out of its usual ones."""
_FEWEST_MISSES, _MOST_MISSES = 100, 200
"""After about this many aims in a row that give no new task, the domain is taken to have no more."""
_CHECKS_FOR_A_TASK = 3
"""Building a task costs about as much as this many checks."""


@dataclass(frozen=True)
class Generated:
    """This holds the generated tasks, each checked and valid, and says what they cover and what they don't."""

    tasks: tuple[Task, ...]
    covered: dict[Target, int]
    """For each target that was aimed at and covered, how many tasks cover it."""
    gaps: tuple[Gap, ...]
    shortfall: str = ""
    """Why there are fewer tasks than were asked for, if there are."""
    repeated: int = 0
    """The last so many tasks have the requests of another in a different manner, because the data has no others."""

    @property
    def caveat(self) -> str:
        """Return what a user must know about how many tasks there are and how much they differ, if anything."""
        if not self.repeated:
            return self.shortfall
        different = counted(len(self.tasks) - self.repeated, "different set")
        return (
            f"The data gave only {different} of requests. The other {self.repeated:,} repeat one of those under "
            f"another pressure, or name its records in another way. {self.shortfall}"
        ).strip()


def generate(
    domain: Domain,
    plan: Plan,
    *,
    cores: int | None = None,
    scheduler: str | None = None,
    may_fork: bool = False,
    progress: Progress = unwatched,
) -> Generated:
    """Return the tasks of a plan. The same plan, domain and release of Goldsmith give the same tasks.

    Raise `InputError` if the plan does not fit the domain.
    """
    plan.check(domain)
    phrasebook_of(domain)
    targets = targets_of(domain, plan)
    items = (plan.count + FEWEST_SURVEYED) * _CHECKS_FOR_A_TASK
    with workers_for(items, scheduler, cores, may_fork, checker_version) as workers:
        progress(0, plan.count)
        stock = stock_for(workers, domain, plan, progress)
        aimer = Aimer(domain, plan, stock, targets)
        rounds = _Rounds(plan, aimer)
        rounds.run(workers, progress)
        different = len(rounds.tasks)
        rounds.repeat_in_other_manners(workers, progress)
    is_full = len(rounds.tasks) == plan.count
    covered = {target: aimer.covered[target] for target in targets if aimer.covered[target]}
    gaps = gaps_of(targets, aimer, different == plan.count)
    shortfall = "" if is_full else rounds.shortfall()
    return Generated(tuple(rounds.tasks), covered, tuple(gaps), shortfall, len(rounds.tasks) - different)


class _Rounds:
    """This builds tasks round after round, and remembers what stood in the way of those that came to nothing."""

    def __init__(self, plan: Plan, aimer: Aimer) -> None:
        self.plan, self.aimer = plan, aimer
        self.tasks: list[Task] = []
        self._keys = {*plan.known, *map(intent_key, plan.like)}
        self._keys_by_customer: dict[str | None, set[str]] = defaultdict(set)
        self._problems: Counter[str] = Counter()
        self._time_outs: list[str] = []
        self._misses = 0

    def run(self, workers: Workers, progress: Progress) -> None:
        count, domain = self.plan.count, self.aimer.domain
        patience = min(max(_FEWEST_MISSES, 2 * count), _MOST_MISSES)
        while len(self.tasks) < count and self._misses < patience and (aims := self._next_aims()):
            for aim, result in run_in_order(workers, build, [(domain, aim) for aim in aims]):
                self._take(aim, result)
                progress(len(self.tasks), count)
                if len(self.tasks) == count or len(self._time_outs) == MOST_TIME_OUTS:
                    return

    def repeat_in_other_manners(self, workers: Workers, progress: Progress) -> None:
        """Make up the count, if it was new requests that ran out."""
        plan, domain = self.plan, self.aimer.domain
        if len(self.tasks) == plan.count or plan.like or self._time_outs or not self._problems[MADE_ALREADY]:
            return
        originals = sorted(self.tasks, key=_turn_to_be_repeated)
        pressures = list(dict.fromkeys(plan.pressures or PRESSURES))
        aims: list[Aim] = []
        for by_id, turn, task in product((None, True, False), range(1, len(pressures) + 1), originals):
            pressure = pressures[(pressures.index(task.pressure) + turn) % len(pressures)]
            aim = Aim(f"{task.id} {len(aims)}", task.customer, pressure, tests=task.tests)
            aims.append(replace(aim, repeats=task, by_id=by_id))
        manners = {intent_key(task): {manner_of(task)} for task in originals}
        for _, result in run_in_order(workers, build, [(domain, aim) for aim in aims]):
            if isinstance(result, Built) and (made := manners.get(result.key)) and manner_of(result.task) not in made:
                made.add(manner_of(result.task))
                self._keep(result, f"-{len(made)}")
                progress(len(self.tasks), plan.count)
            if len(self.tasks) == plan.count:
                return

    def shortfall(self) -> str:
        stock = self.aimer.stock
        obstacles = Counter(self._time_outs) or self._problems or stock.obstacles or Counter(stock.problems.values())
        why = "No customer has a case that fits."
        for commonest, _ in obstacles.most_common(1):
            why = f"The commonest obstacle: {commonest}"
            if commonest == MADE_ALREADY:
                why = "The others that were tried had been made already. For more, add customers or records."
        return f"Only {len(self.tasks):,} of {counted(self.plan.count, 'task')} could be made. {why}"

    def _next_aims(self) -> list[Aim]:
        count, made = self.plan.count, len(self.tasks)
        size = max(min(count // _ROUNDS_IN_A_RUN, _LARGEST_ROUND, count - made), _SMALLEST_ROUND)
        is_running_out = self._problems[MADE_ALREADY] > made * _REPEATS_FOR_A_TASK
        sequences: frozenset[tuple[str, ...]] = frozenset()
        if made < _TASKS_THAT_SEEK_VARIETY and not is_running_out:
            sequences = frozenset(tuple(step.tool for step in task.golden if step.id) for task in self.tasks)
        aims = []
        for aim in self.aimer.next_aims(size):
            known = frozenset(self._keys_by_customer[aim.customer])
            aims.append(replace(aim, known=known, made_already=sequences, seeks_the_unusual=is_running_out))
        return aims

    def _take(self, aim: Aim, result: Built | str | Crash) -> None:
        if isinstance(result, Crash):
            problem = result.reason
            if result.timed_out:
                self._time_outs.append(problem)
        elif isinstance(result, str):
            problem = result
        else:
            problem = self._problem_with(result, aim)
        if isinstance(result, Built) and not problem:
            self._keep(result)
            if aim.target in result.covers:
                return
        else:
            self._misses += 1
            self._problems[problem] += 1
        if aim.target:
            self.aimer.failures.setdefault(aim.target, []).append(problem or MISSED)

    def _keep(self, built: Built, id_ending: str = "") -> None:
        plan, task = self.plan, built.task
        self._misses = 0
        self._keys.add(built.key)
        self._keys_by_customer[task.customer].add(built.key)
        self.aimer.covered.update(built.covers)
        provenance = Provenance(drafted_by="generator", source=f"goldsmith generate, seed {plan.seed}")
        id = f"{plan.prefix or task.domain}-{built.key}{id_ending}"
        self.tasks.append(task.model_copy(update={"id": id, "provenance": provenance}))

    def _problem_with(self, built: Built, aim: Aim) -> str:
        plan, covers = self.plan, built.covers
        if built.key in self._keys:
            return MADE_ALREADY
        if not any(Target("size", str(size)) in covers for size in plan.sizes):
            return "The customer has too few records for that many requests."
        if plan.outcomes and not any(Target("outcome", outcome) in covers for outcome in plan.outcomes):
            return "The requests came to another outcome."
        if (
            aim.tests
            and not aim.like
            and covers.isdisjoint([Target("allows", aim.tests), Target("forbids", aim.tests)])
        ):
            return "The clause no longer bears on the requests."
        return ""


def _turn_to_be_repeated(task: Task) -> tuple[bool, bool]:
    """Pressure tells most on a refusal, and least on a call that is transferred anyway."""
    return "transfer" in task.metadata.tags, all(ask.outcome != "refused" for ask in task.asks)
