"""A report on trials as lines of text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from basics.english.lists import first_few
from basics.english.plurals import counted
from trials.jobs import TrialJob
from trials.metrics import Estimate
from trials.reports import NO_CLAUSE, RunReport, TrialReport
from trials.results import ENDINGS, TrialResult

_MOST_NAMED = 20


def progress_line(result: TrialResult, done: int, total: int, spent: float) -> str:
    """Return the line that says how a trial ended, and how far the run is."""
    why = f" ({ENDINGS[result.ended]}. {result.detail})" if result.lost else ""
    cost = f", ${spent:.4f}" if spent else ""
    return f"[{done}/{total}{cost}] {result.task} #{result.trial}: {result.outcome}{why}"


def report_lines(report: TrialReport) -> Iterator[str]:
    """Yield each run's figures, then the tasks that stand out, then the warnings."""
    for run in report.runs:
        yield from _run_lines(run)
    for mark, meaning in (("saturated", "every trial passed"), ("suspect", "every trial failed")):
        if names := [entry.task for entry in report.tasks if entry.difficulty.mark == mark]:
            yield f"{mark.capitalize()} ({meaning}): {first_few(names, _MOST_NAMED)}"
    yield from (f"Warning: {warning}" for warning in report.warnings)


def _run_lines(run: RunReport) -> Iterator[str]:
    yield f"Agent: {run.agent}. Customer: {run.customer}."
    yield f"  {counted(run.trials, 'trial')} of {counted(run.tasks, 'task')}, {sum(run.lost.values())} lost"
    yield from (f"    {count} because {ENDINGS[ended]}" for ended, count in run.lost.items())
    rows = {
        "Passed": run.passed,
        "Passed, unspoiled": run.passed_unspoiled if run.passed_unspoiled != run.passed else "",
        "Sure": run.sure,
        "Whose fault": ", ".join(f"{party} {count:,}" for party, count in sorted(run.faults.items())),
        "Resolution": run.resolution,
        "Policy kept": run.policy,
        "Unverified writes": run.unverified,
        "Tokens a dialogue": f"{run.tokens:,.0f}" if run.tokens else "unknown",
        "Cost": "unknown" if run.cost is None else f"${run.cost:.4f}",
    }
    yield from (f"  {name:<19}{value}" for name, value in rows.items() if value)
    yield from _estimates("pass^", run.pass_hat)
    if run.passed_unspoiled != run.passed:
        yield from _estimates("unspoiled pass^", run.pass_hat_unspoiled)
    yield from _estimates("pass@", run.pass_at)
    yield from _estimates("recorded pass^", run.recorded_pass_hat)
    for title, shares in (("By clause", run.by_clause), ("By pressure", run.by_pressure)):
        if shares.keys() - {NO_CLAUSE}:
            yield f"  {title}"
            yield from (f"    {name}: {share}" for name, share in shares.items())
    if run.labels:
        yield "  Triage"
        yield from (f"    {label.trials:>4}  {label.title}" for label in run.labels)
    yield ""


def _estimates(name: str, estimates: Sequence[Estimate]) -> Iterator[str]:
    for one in estimates:
        interval = f"95%: {one.low:.2f} to {one.high:.2f}"
        spread = f"; unsure grades allow {one.range_words}" if one.range_words else ""
        yield f"  {f'{name}{one.k}':<19}{one.value:.3f}  ({interval}; {counted(one.tasks, 'task')}{spread})"


def foretold(jobs: Sequence[TrialJob], earlier: Sequence[TrialResult], out: Path) -> str:
    """Return what a run would play, given the results that are in its file already."""
    scored = {result.id for result in earlier if not result.lost}
    waiting = [job for job in jobs if job.id not in scored]
    tasks = {(job.task.domain, job.task.id) for job in waiting}
    settings = jobs[0].settings
    return (
        f"It would play {counted(len(waiting), 'trial')} of {counted(len(tasks), 'task')}, with "
        f"{settings.agent_model.name} as the agent and {settings.customer_model.name} as the customer, and add them "
        f"to {out}. Scored there already: {len(jobs) - len(waiting):,}."
    )
