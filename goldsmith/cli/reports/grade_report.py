"""Grades as JSON Lines, or as text with a summary."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from basics.english.plurals import counted
from goldsmith.cli.reports.findings import finding_json
from trials.metrics import Tally, is_rewarded, pass_hat_k, recorded_tallies_of, tallies_of
from trials.results import LOST, TrialResult
from validation.grading.faulty_tasks import TASK_FAULTS

_LARGEST_K = 8


def json_line(result: TrialResult) -> str:
    """Return one grade as a line of JSON."""
    findings = [{**finding_json(finding, "place"), "turn": finding.evidence.get("turn")} for finding in result.findings]
    questions = []
    for one in result.questions:
        answer = {"answer": one.answer, "answered_by": one.answered_by or None, "quote": one.quote or None}
        questions.append({"key": one.key, "turn": one.turn, "question": one.text, "guess": one.guess, **answer})
    line = {name: getattr(result, name) for name in ("task", "trial", "state", "resolution", "policy", "passed")}
    line |= {"sure": result.sure, "fault": result.fault, "findings": findings, "questions": questions}
    return json.dumps(line | {name: getattr(result, name) for name in ("domain", "ended", "recorded_reward")})


def grade_lines(result: TrialResult, notes: bool) -> Iterator[str]:
    """Yield one grade as text: the verdict, the errors, what is still open, and any fault that is not the agent's."""
    name = f"Task {result.task}, trial {result.trial}"
    if result.lost:
        yield f"{name}: lost, because {LOST[result.ended]}"
        return
    failed = [part for part in ("resolution", "policy") if not getattr(result, part)]
    verdict = f"FAILED on {' and '.join(failed)}" if failed else "passed"
    remarks = []
    if not result.sure:
        remarks.append("unsure")
    if result.spoiled:
        remarks.append(f"the {result.fault}'s fault")
    yield f"{name}: {verdict} ({'; '.join(remarks)})" if remarks else f"{name}: {verdict}"
    open_keys = {question.key for question in result.questions if question.is_open}
    for finding in result.findings:
        where = ", ".join(filter(None, (finding.code, finding.place, finding.clause)))
        if finding.severity != "note":
            lead = "probably: " if finding.evidence.get("question") in open_keys else ""
            yield f"  {lead}{finding.message} [{where}]"
        elif notes and finding.code not in TASK_FAULTS:
            yield f"  note: {finding.message} [{where}]"
    for question in result.open_questions:
        yield f"  open, turn {question.turn + 1}: {question.text}"
    for label in result.labels:
        if label.fault in ("task", "customer"):
            yield f"  {label.fault}: {label.message} [{label.code}]"


def summary_lines(results: Sequence[TrialResult]) -> Iterator[str]:
    """Yield the totals and pass^k. `results` holds each trial once."""
    if not results:
        return
    scored = [result for result in results if not result.lost]
    passed, resolved, kept = (sum(getattr(r, part) for r in scored) for part in ("passed", "resolution", "policy"))
    yield ""
    yield (
        f"{passed:,} of {counted(len(scored), 'episode')} passed: "
        f"{resolved:,} resolved the task, and {kept:,} kept to the policy."
    )
    if len(scored) < len(results):
        yield f"Lost and not scored: {len(results) - len(scored):,} of {len(results):,}."
    if unsure := sum(not result.sure for result in scored):
        yield f"Unsure: {unsure:,} of {len(scored):,}. Have a model answer the open questions with --reader."
    faults = Counter(result.fault for result in scored if result.spoiled)
    if faults:
        yield f"Counted apart: {faults['task']:,} through the task's fault, and {faults['customer']:,} the customer's."
    yield from _estimates("Goldsmith's grade", tallies_of(scored))
    if faults:
        yield from _estimates("Without those    ", tallies_of(result for result in scored if not result.spoiled))
    yield from _estimates("Recorded rewards ", recorded_tallies_of(scored))
    rewarded = [result for result in scored if is_rewarded(result)]
    stricter = [result for result in rewarded if not result.passed]
    if stricter:
        codes: Counter[str] = Counter()
        for result in stricter:
            codes.update(sorted({finding.code for finding in result.findings if finding.severity == "error"}))
        why = ", ".join(f"{code} ({count})" for code, count in codes.most_common())
        yield f"Recorded passes that fail here: {len(stricter):,} of {len(rewarded):,}, for {why}."


def _estimates(name: str, tallies: Sequence[Tally]) -> Iterator[str]:
    """Yield pass^k for as many trials as every task has, so that all figures are over the same tasks."""
    most = min([_LARGEST_K, *(tally.trials for tally in tallies)])
    parts = []
    for k in range(1, most + 1):
        if estimate := pass_hat_k(tallies, k):
            spread = f" ({estimate.range_words})" if estimate.range_words else ""
            parts.append(f"pass^{k} {estimate.value:.3f}{spread}")
    if parts:
        yield f"{name}  {'  '.join(parts)}"
