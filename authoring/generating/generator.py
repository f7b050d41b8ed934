"""Generating a set of tasks.

First some customers are surveyed for what each could ask. Then tasks are built in rounds. A round aims at the targets
that are least covered so far; each aim is built, composed and checked by a worker, and only a valid task with a new
intent is kept. Every aim has its own seed and results are taken in order, so neither the number of workers nor their
speed changes the tasks.
"""

from collections import Counter
from dataclasses import dataclass, replace

from authoring.composing import Unprovable, compose, tools_under
from authoring.composing.phrasebook import phrasebook_of
from authoring.composing.survey import Survey, customers_of, survey
from authoring.generating.aims import Aim, Aimer
from authoring.generating.keys import intent_key
from authoring.generating.plans import Plan
from authoring.generating.stock import Stock
from authoring.generating.targets import Gap, Target, covered_by, targets_of
from authoring.generating.wish_lists import wishes_for
from basics.english.plurals import counted
from basics.errors import GoldsmithError
from basics.progress import Progress, unwatched
from domains.kit import Domain
from parallel import Crash, Workers, run_in_order, workers_for
from task_format import Provenance, Task
from validation.checker_version import checker_version
from validation.checking import check_task
from validation.intents import derive

_FEWEST_SURVEYED, _MOST_SURVEYED = 24, 300
_SMALLEST_ROUND, _LARGEST_ROUND = 8, 200
_ROUNDS_IN_A_RUN = 8
_TASKS_THAT_SEEK_VARIETY = 200
"""After this many tasks, most sequences of tools that are easy to find are taken, and looking for more is slow."""
_FEWEST_MISSES, _MOST_MISSES = 100, 500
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


@dataclass(frozen=True)
class _Built:
    task: Task
    covers: frozenset[Target]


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
    items = (plan.count + _FEWEST_SURVEYED) * _CHECKS_FOR_A_TASK
    with workers_for(items, scheduler, cores, may_fork, checker_version) as workers:
        progress(0, plan.count)
        stock = _surveyed(workers, domain, plan, progress)
        aimer = Aimer(domain, plan, stock, targets)
        tasks, reasons = _built(workers, domain, plan, aimer, progress)
    covered = {target: aimer.covered[target] for target in targets if aimer.covered[target]}
    gaps = [_gap(target, aimer, len(tasks) == plan.count) for target in targets if target not in covered]
    if not (plan.clauses or plan.tools or plan.outcomes or plan.like):
        gaps += [
            Gap(clause.id, "No rule checks the clause, so no case of it can be proved.")
            for clause in domain.clauses_for_people
        ]
    return Generated(tuple(tasks), covered, tuple(gaps), _shortfall(len(tasks), plan, reasons))


def _surveyed(workers: Workers, domain: Domain, plan: Plan, progress: Progress) -> Stock:
    """Survey more customers for more tasks. For a plan that is narrow, go on until there are cases enough."""
    stock = Stock(domain, plan)
    tools = list(plan.tools)
    if plan.clauses and not tools:
        tools = [name for clause in plan.clauses for name in tools_under(domain, clause)]
    if plan.like:
        tools = [request.tool for task in plan.like if task.intent for request in task.intent.requests]
    customers = customers_of(domain, plan.seed)[:_MOST_SURVEYED]
    wave = max(plan.count // 2, _FEWEST_SURVEYED)
    crash = None
    for first in range(0, len(customers), wave):
        items = [(domain, (customer, str(plan.seed), tools)) for customer in customers[first : first + wave]]
        for _, result in run_in_order(workers, _survey, items):
            if isinstance(result, Crash):
                crash = result
            else:
                stock.add(result)
            progress(0, plan.count)
        if not _needs_more(stock, domain, plan):
            break
    if crash and not stock.surveyed:
        raise GoldsmithError(f"No customer of the domain {domain.name} could be looked at. {crash.reason}")
    return stock


def _needs_more(stock: Stock, domain: Domain, plan: Plan) -> bool:
    sides = [target for target in targets_of(domain, plan) if target.kind in ("allows", "forbids")]
    if plan.clauses:
        return any(len(stock.by_target[target]) < plan.count for target in sides)
    refusing = {ask.clause for task in plan.like for ask in task.asks if ask.clause}
    if any(len(stock.by_target[Target("forbids", clause)]) < plan.count for clause in refusing):
        return True
    return len(stock.offers) < plan.count or any(not stock.by_target[Target("tool", name)] for name in plan.tools)


def _survey(domain: Domain, item: tuple[str | None, str, list[str]]) -> Survey:
    return survey(domain, *item)


def _built(
    workers: Workers, domain: Domain, plan: Plan, aimer: Aimer, progress: Progress
) -> tuple[list[Task], Counter[str]]:
    """Return the tasks, and how often each reason stood in the way of one."""
    tasks: list[Task] = []
    keys = {*plan.known, *map(intent_key, plan.like)}
    reasons: Counter[str] = Counter()
    misses = 0
    patience = min(max(_FEWEST_MISSES, 2 * plan.count), _MOST_MISSES)
    round_size = min(max(plan.count // _ROUNDS_IN_A_RUN, _SMALLEST_ROUND), _LARGEST_ROUND)
    while len(tasks) < plan.count and misses < patience:
        aims = aimer.next_aims(min(round_size, max(plan.count - len(tasks), _SMALLEST_ROUND)))
        if not aims:
            break
        if len(tasks) < _TASKS_THAT_SEEK_VARIETY:
            made_already = frozenset(map(_tools_done, tasks))
            aims = [replace(aim, made_already=made_already) for aim in aims]
        for aim, result in run_in_order(workers, _build, [(domain, aim) for aim in aims]):
            problem = _problem_with(result, aim, plan, keys)
            if problem:
                misses += 1
                reasons[problem] += 1
            elif isinstance(result, _Built) and len(tasks) < plan.count:
                misses = 0
                keys.add(intent_key(result.task))
                tasks.append(_named(result.task, plan))
                aimer.covered.update(result.covers)
                progress(len(tasks), plan.count)
            if aim.target and (problem or (isinstance(result, _Built) and aim.target not in result.covers)):
                aimer.failures.setdefault(aim.target, []).append(problem or "No customer tried has the records for it.")
    return tasks, reasons


def _tools_done(task: Task) -> tuple[str, ...]:
    return tuple(step.tool for step in task.golden if step.id)


def _build(domain: Domain, aim: Aim) -> _Built | str:
    """Return the valid task of an aim, or why there is none."""
    try:
        wishes = wishes_for(domain, aim)
        task = compose(domain, aim.customer, wishes, pressure=aim.pressure, tests=aim.tests, seed=aim.seed)
    except Unprovable as error:
        return str(error)
    report = check_task(task, domain)
    if report.verdict != "valid":
        worst = report.findings[0]
        if worst.of_domain:
            return f"{worst.message} {worst.fix}"
        return f"The task that was built does not pass the check {worst.code}."
    assert task.intent is not None
    return _Built(task, covered_by(domain, task.intent, derive(task.intent, domain, domain.start)))


def _problem_with(result: _Built | str | Crash, aim: Aim, plan: Plan, keys: set[str | None]) -> str:
    if isinstance(result, Crash):
        return result.reason
    if isinstance(result, str):
        return result
    if intent_key(result.task) in keys:
        return "The intent is one that has been made already."
    if not any(Target("size", str(size)) in result.covers for size in plan.sizes):
        return "The customer has too few records for that many requests."
    if plan.outcomes and not any(Target("outcome", outcome) in result.covers for outcome in plan.outcomes):
        return "The requests came to another outcome."
    if (
        aim.tests
        and not aim.like
        and result.covers.isdisjoint([Target("allows", aim.tests), Target("forbids", aim.tests)])
    ):
        return "The clause no longer bears on the requests."
    return ""


def _named(task: Task, plan: Plan) -> Task:
    provenance = Provenance(drafted_by="generator", source=f"goldsmith generate, seed {plan.seed}")
    return task.model_copy(update={"id": f"{plan.prefix or task.domain}-{intent_key(task)}", "provenance": provenance})


def _gap(target: Target, aimer: Aimer, is_full: bool) -> Gap:
    if not aimer.can_reach(target):
        return Gap(str(target), aimer.stock.why_none(target))
    if failures := aimer.failures.get(target):
        return Gap(str(target), Counter(failures).most_common(1)[0][0])
    return Gap(str(target), "The count was reached first. Ask for more tasks." if is_full else "It was not reached.")


def _shortfall(made: int, plan: Plan, reasons: Counter[str]) -> str:
    if made == plan.count:
        return ""
    why = "No customer has a case that fits."
    if reasons:
        why = f"The commonest obstacle: {reasons.most_common(1)[0][0]}"
    return f"Only {made:,} of {counted(plan.count, 'task')} could be made. {why}"
