"""Compare Goldsmith's grade with the rewards of recorded conversations, and list the passes that it fails.

uv run python -m benchmarks.recorded_trials ../shared/tau2/airline/trials-gpt-4o.json.gz [--transcripts]
"""

import argparse
from collections import Counter, defaultdict
from math import comb
from pathlib import Path
from statistics import mean

from domains.kit import Episode
from goldsmith.cli.inputs.grade_inputs import Graders
from validation.grading import Grade, passes_tau_bench


def pass_k(passes: dict[str, list[bool]]) -> str:
    most = min(map(len, passes.values()))
    shares = {k: mean(comb(sum(p), k) / comb(len(p), k) for p in passes.values()) for k in range(1, most + 1)}
    return "  ".join(f"pass^{k} {share:.3f}" for k, share in shares.items())


def show(episode: Episode, grade: Grade, transcript: bool) -> None:
    print(f"Task {episode.task}, trial {episode.trial}")
    for finding in grade.findings:
        if finding.severity == "error" or finding.code == "golden-breaks-clause":
            print(f"  [{finding.code}] {finding.place or 'overall'}: {finding.message}")
    for number, turn in enumerate(episode.turns if transcript else (), 1):
        calls = [f"{call.tool}({dict(call.arguments)})" for call in turn.calls]
        print(f"    {number} {turn.actor}:", *turn.text.split(), *calls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--transcripts", action="store_true", help="print each failed pass in full")
    options = parser.parse_args()
    graders = Graders(options.results, None, None, None)
    recorded: dict[str, list[bool]] = defaultdict(list)
    ours: dict[str, list[bool]] = defaultdict(list)
    counts: Counter[str] = Counter()
    for recording in graders.recordings:
        grader, episode, rewarded = graders.of(recording), recording.episode, recording.reward == 1
        grade = grader.grade(episode)
        recorded[episode.task].append(rewarded)
        ours[episode.task].append(grade.passed)
        agrees = passes_tau_bench(grader, episode) == rewarded
        counts["judged as τ-bench judges, " + ("agree" if agrees else f"differ ({episode.ended})")] += 1
        counts["recorded passes"] += rewarded
        counts["recorded failures that pass here"] += grade.passed and not rewarded
        if rewarded and not grade.passed:
            counts["recorded passes that fail here"] += 1
            counts["of those, the golden path breaks the same clause"] += any(
                finding.code == "golden-breaks-clause" for finding in grade.findings
            )
            show(episode, grade, options.transcripts)
    print(f"\nrecorded rewards: {pass_k(recorded)}\nGoldsmith's grade: {pass_k(ours)}")
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
