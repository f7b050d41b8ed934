"""How often a guesser who never reads the prompt picks the golden outcome, in line-ups of the starter tasks.

    uv run python -m benchmarks.line_ups

A guesser passes a line-up only with the right pick in each of its sets.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher

from authoring.line_ups import Candidate, OutcomeSet, line_up
from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from domains.kit import load_domain
from validation.checking import check_task
from validation.subject import Subject


def _words(outcome: Candidate) -> list[str]:
    return " ".join(f"{line.happens} {line.words}" for line in outcome.lines).split()


def _length(outcome: Candidate, _: OutcomeSet) -> float:
    return sum(len(line.words) for line in outcome.lines)


def _things_done(outcome: Candidate, _: OutcomeSet) -> float:
    return sum(line.happens for line in outcome.lines)


def _likeness(outcome: Candidate, shown: OutcomeSet) -> float:
    return sum(SequenceMatcher(None, _words(outcome), _words(other)).ratio() for other in shown.outcomes)


GUESSERS: dict[str, Callable[[Candidate, OutcomeSet], float]] = {
    "the first": lambda outcome, shown: 0,
    "the longest": _length,
    "the shortest": lambda outcome, shown: -_length(outcome, shown),
    "the one most like the others": _likeness,
    "the one least like the others": lambda outcome, shown: -_likeness(outcome, shown),
    "the one that does most": _things_done,
    "the one that does least": lambda outcome, shown: -_things_done(outcome, shown),
}
"""Each guesser picks the outcome with the highest score."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="line-ups of each task")
    seeds = parser.parse_args().seeds
    tasks = [task for task in read_expanded(STARTER_FOLDER).tasks if not task.metadata.faulty_on_purpose]
    passed: Counter[str] = Counter()
    sizes: Counter[int] = Counter()
    left_out = 0
    for place, task in enumerate(tasks):
        siblings = {other.id: other for other in tasks if other.domain == task.domain}
        subject = Subject(task, load_domain(task.domain), siblings)
        report = check_task(task, subject.domain, siblings)
        for seed in range(place * seeds, (place + 1) * seeds):
            built = line_up(subject, report, seed)
            shown = built.sets[0]
            sizes[len(shown.outcomes)] += 1
            left_out += len(built.sets) > 1
            for name, score in GUESSERS.items():
                scores = [score(outcome, shown) for outcome in shown.outcomes]
                passed[name] += scores.index(max(scores)) == built.right_pick(0)
    total = sizes.total()
    print(f"{total} line-ups of {len(tasks)} tasks")
    print(f"Outcomes in a set: {dict(sorted(sizes.items()))}. The golden one is left out of {left_out / total:.0%}.")
    for name in GUESSERS:
        print(f"{passed[name] / total:4.0%}  {name}")


if __name__ == "__main__":
    main()
