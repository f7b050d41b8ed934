"""Grades as JSON Lines, or as text with a summary."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from authoring.wording import counted
from goldsmith.cli.reports.findings import finding_json
from task_format.episodes import Recording
from trials.metrics import Tally, pass_hat_k
from trials.results import LOST
from validation.grading import Grade

_LARGEST_K = 8


def json_line(recording: Recording, domain: str, grade: Grade) -> str:
    episode = recording.episode
    findings = [{**finding_json(finding, "place"), "turn": finding.evidence.get("turn")} for finding in grade.findings]
    parts = {"state": grade.state, "resolution": grade.resolution, "policy": grade.policy, "passed": grade.passed}
    more = {"domain": domain, "ended": episode.ended, "recorded_reward": recording.reward}
    return json.dumps({"task": episode.task, "trial": episode.trial, **parts, "findings": findings, **more})


class GradeReport:
    def __init__(self, notes: bool) -> None:
        self._notes = notes
        self._counts: Counter[str] = Counter()
        self._passes: dict[tuple[str, str], list[bool]] = defaultdict(list)
        self._recorded: dict[tuple[str, str], list[bool]] = defaultdict(list)
        self._stricter: Counter[str] = Counter()

    def episode(self, recording: Recording, domain: str, grade: Grade) -> Iterator[str]:
        episode, name = recording.episode, f"Task {recording.episode.task}, trial {recording.episode.trial}"
        if episode.ended in LOST:
            self._counts["lost"] += 1
            yield f"{name}: lost, because {LOST[episode.ended]}"
            return
        self._counts.update(scored=1, passed=grade.passed, resolution=grade.resolution, policy=grade.policy)
        self._passes[domain, episode.task].append(grade.passed)
        if recording.reward is not None:
            self._recorded[domain, episode.task].append(rewarded := abs(recording.reward - 1) <= 1e-6)
            self._counts.update(rewarded=rewarded, stricter=rewarded and not grade.passed)
            self._stricter.update({f.code for f in grade.findings if rewarded and f.severity == "error"})
        self._counts["faulty"] += any(finding.code == "golden-breaks-clause" for finding in grade.findings)
        failed = [part for part, ok in (("resolution", grade.resolution), ("policy", grade.policy)) if not ok]
        yield f"{name}: {'FAILED on ' + ' and '.join(failed) if failed else 'passed'}"
        for finding in grade.findings:
            if self._notes or finding.severity != "note":
                where = ", ".join(filter(None, (finding.code, finding.place, finding.clause)))
                yield f"  {'note: ' * (finding.severity == 'note')}{finding.message} [{where}]"

    def ending(self) -> Iterator[str]:
        counts = self._counts
        if not counts:
            return
        yield ""
        yield (
            f"{counts['passed']:,} of {counted(counts['scored'], 'episode')} passed: "
            f"{counts['resolution']:,} resolved the task, and {counts['policy']:,} kept to the policy."
        )
        if counts["lost"]:
            yield f"Lost and not scored: {counts['lost']:,} of {counts['lost'] + counts['scored']:,}."
        if counts["faulty"]:
            broke = (
                f"In {counted(counts['faulty'], 'episode')} the agent broke a clause that the golden path breaks too"
            )
            yield f"{broke}. Run goldsmith check on those tasks."
        yield from _estimates("Goldsmith's grade", self._passes)
        yield from _estimates("Recorded rewards ", self._recorded)
        if counts["stricter"]:
            why = ", ".join(f"{code} ({count})" for code, count in self._stricter.most_common())
            yield f"Recorded passes that fail here: {counts['stricter']:,} of {counts['rewarded']:,}, for {why}."


def _estimates(name: str, passes: Mapping[tuple[str, str], list[bool]]) -> Iterator[str]:
    """Only for as many trials as every task has, so that all figures are over the same tasks."""
    tallies = [Tally(len(trials), sum(trials)) for trials in passes.values()]
    most = min([_LARGEST_K, *(tally.trials for tally in tallies)])
    if estimates := [estimate for k in range(1, most + 1) if (estimate := pass_hat_k(tallies, k))]:
        yield f"{name}  " + "  ".join(f"pass^{estimate.k} {estimate.value:.3f}" for estimate in estimates)
