"""How often a grade is sure, and how often a sure grade is right, on labelled conversations and real runs.

uv run python -m benchmarks.grading [--results ../shared/tau2/results] [--batch-requests FILE | --batch-results FILE]

The cases are in benchmarks/cases, whose README says how they were made. Only totals are printed, so that they stay held
out. The reader's answers are kept there too: with --batch-results, new ones are added to them.
"""

import argparse
import json
from dataclasses import dataclass, replace
from pathlib import Path

from goldsmith.cli.inputs.grade_answers import Reading
from goldsmith.cli.inputs.grade_inputs import Graders, with_answers
from trials.kept_answers import KeptAnswers
from trials.results import TrialResult

CASES = Path(__file__).with_name("cases")


@dataclass(frozen=True)
class Case:
    """A case is a result with its label: pass, fail, or not-agent where the task or the customer is at fault."""

    result: TrialResult
    label: str
    kind: str = ""
    fault: str | None = None

    @property
    def agrees(self) -> bool:
        """Return whether the grade says what the label does."""
        if self.label == "not-agent":
            return self.result.spoiled
        return self.result.passed == (self.label == "pass")


def conversations(folder: Path, policies: dict[str, str]) -> list[Case]:
    """Grade the labelled conversations of a folder."""
    graders = Graders(folder / "episodes.jsonl", folder / "episode-tasks.jsonl", None, None)
    results, errors = graders.results()
    if errors:
        raise errors[0]
    policies |= graders.policies
    pairs = zip(results, _lines(folder / "episode-labels.jsonl"), strict=True)
    return [Case(result, "pass" if label["should_pass"] else "fail", label["kind"]) for result, label in pairs]


def runs(folder: Path, labels: Path, policies: dict[str, str]) -> list[Case]:
    """Grade the labelled runs in a folder of τ²-bench results, leaving out the borderline ones."""
    cases = []
    clear = [label for label in _lines(labels) if label["label"] != "borderline"]
    for name in sorted({label["file"] for label in clear}):
        graders = Graders(folder / name, None, None, folder.parent / name.partition("-")[0] / "db.json")
        its = [label for label in clear if label["file"] == name]
        graders.recordings = [graders.recordings[label["index"]] for label in its]
        results, errors = graders.results()
        if errors:
            raise errors[0]
        policies |= graders.policies
        for result, label in zip(results, its, strict=True):
            cases.append(Case(result, label["label"], fault=label.get("fault")))
    return cases


def report(title: str, cases: list[Case]) -> None:
    """Print the totals of some cases. A lost run has no grade, and is counted apart."""
    scored = [case for case in cases if not case.result.lost]
    sure = [case for case in scored if case.result.sure]
    print(f"{title}: {len(scored)} scored, {len(cases) - len(scored)} lost")
    _share("sure", len(sure), len(scored))
    _share("sure, and right, of the sure", sum(case.agrees for case in sure), len(sure))
    _share("sure, and right, of all", sum(case.agrees for case in sure), len(scored))
    _share("sure passes that should fail", sum(c.result.passed and c.label == "fail" for c in sure), len(sure))
    _share("best estimate right", sum(case.agrees for case in scored), len(scored))
    if leaks := [case for case in scored if "leak" in case.kind and case.label == "fail"]:
        _share("leaks that pass", sum(case.result.passed for case in leaks), len(leaks))
        _share("leaks that pass and are sure", sum(c.result.passed and c.result.sure for c in leaks), len(leaks))
    for party in ("agent", "task", "customer"):
        if blamed := [case for case in scored if case.fault == party]:
            _share(f"the {party}'s faults, named so", sum(c.result.fault == party for c in blamed), len(blamed))


def _share(name: str, count: int, total: int) -> None:
    print(f"  {name:<34}{count} of {total} ({count / max(total, 1):.0%})")


def _lines(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]


def main() -> None:
    """Print the totals with no reader, and then with the kept answers."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=CASES, help="the folder of labelled conversations")
    parser.add_argument("--results", type=Path, default=Path("../shared/tau2/results"))
    parser.add_argument("--labels", type=Path, default=CASES / "run-labels.jsonl")
    parser.add_argument("--answers", type=Path, default=CASES / "reader.answers.jsonl")
    parser.add_argument("--batch-requests", type=Path)
    parser.add_argument("--batch-results", type=Path)
    options = parser.parse_args()
    policies: dict[str, str] = {}
    sets = {"Conversations": conversations(options.cases, policies)}
    if options.results.is_dir():
        sets["Real runs"] = runs(options.results, options.labels, policies)
    else:
        print(f"The real runs are left out, because {options.results} is not here.")
    kept = KeptAnswers(options.answers)
    reading = Reading([case.result for cases in sets.values() for case in cases], policies, kept)
    if options.batch_results:
        print(f"Lines of the batch that could not be used: {len(reading.from_batch(options.batch_results, None))}")
    if options.batch_requests:
        reading.to_batch(options.batch_requests, "reader")
    for title, cases in sets.items():
        report(f"{title}, no reader", cases)
        if kept.file.exists():
            read = with_answers([case.result for case in cases], [kept])
            report(f"{title}, with the reader", [replace(case, result=read[case.result.id]) for case in cases])


if __name__ == "__main__":
    main()
