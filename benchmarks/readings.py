"""How well "valid" holds on naturally worded pairs, without readings and with them, and what a reading takes.

uv run python -m benchmarks.readings [FOLDER]

The folder holds sound.jsonl, faulty.jsonl, labels.jsonl and readings.jsonl; by default it is benchmarks/cases/pairs.
Only totals are printed, so that nobody tunes on the pairs. Tokens are counted as for OpenAI's GPT-4.
"""

import argparse
import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean

from authoring.starter_tasks import STARTER_FOLDER
from authoring.templates import read_expanded
from domains.kit import load_domain
from task_format import Task
from trials.providers import client
from trials.reading.messages import case_messages
from validation.checking import check_task
from validation.readings import UNREAD, passes_checks, with_readings
from validation.readings.cases import blind_case
from validation.readings.files import ReadingIndex, read_readings, readings_beside
from validation.reports import Report

PAIRS = Path(__file__).parent / "cases" / "pairs"
_ANSWER_KEYS = {"writes", "customer_writes", "refused", "answers", "facts", "doubt"}

domain_named = cache(load_domain)


def tasks_in(path: Path) -> list[Task]:
    """Return the tasks at a path, all of which must be readable."""
    loaded = read_expanded(path)
    if loaded.errors:
        raise loaded.errors[0]
    return list(loaded.tasks)


def reports_of(file: Path, readings: ReadingIndex) -> tuple[list[Report], list[Report]]:
    """Return the reports of all of a file's tasks with no reading, and those of the ones that were read with theirs."""
    plain, read = [], []
    for task in tasks_in(file):
        domain = domain_named(task.domain)
        plain.append(check_task(task, domain))
        if own := readings.of(task):
            read.append(with_readings(plain[-1], task, domain, readings=own))
    return plain, read


def questions(report: Report, prefix: str = "") -> int:
    """Return how many of a report's questions have a code that starts like this."""
    return sum(finding.severity == "question" and finding.code.startswith(prefix) for finding in report.findings)


def confirmations(report: Report) -> int:
    """Return how many confirmations a report has, besides `unread`."""
    return sum(finding.severity == "confirm" and finding.code != UNREAD for finding in report.findings)


def has_unread(report: Report) -> bool:
    """Return whether a report says that its task is unread."""
    return any(finding.code == UNREAD for finding in report.findings)


def share(answers: list[bool]) -> str:
    """Return how many of the answers are yes, in words."""
    return f"{sum(answers)} of {len(answers)}"


def print_accuracy(folder: Path) -> None:
    """Print the verdicts on the pairs."""
    readings = ReadingIndex(read_readings(folder / "readings.jsonl"))
    sound, sound_read = reports_of(folder / "sound.jsonl", readings)
    faulty, faulty_read = reports_of(folder / "faulty.jsonl", readings)
    figures = {
        "No reading: faulty tasks called valid": share([report.verdict == "valid" for report in faulty]),
        "No reading: faulty tasks that pass the checks": share([passes_checks(report) for report in faulty]),
        "No reading: sound tasks called invalid": share([report.verdict == "invalid" for report in sound]),
        "No reading: questions on a sound task": f"{mean(map(questions, sound)):.2f}",
        "No reading: confirmations on one, besides unread": f"{mean(map(confirmations, sound)):.2f}",
        "Read: faulty tasks called valid": share([report.verdict == "valid" for report in faulty_read]),
        "Read: tasks whose reading has lapsed": share([has_unread(report) for report in [*sound_read, *faulty_read]]),
        "Read: faults that get a reading- question": share([questions(r, "reading-") > 0 for r in faulty_read]),
        "Read: sound tasks that get one": share([questions(report, "reading-") > 0 for report in sound_read]),
        "Read: sound tasks valid with no human input": share([report.verdict == "valid" for report in sound_read]),
    }
    for name, figure in figures.items():
        print(f"{name:50}{figure:>10}")


def print_tokens() -> None:
    """Print the mean size of a request and of its answer, over the starter tasks of each domain."""

    def tokens(text: str) -> int:
        return int(client.litellm().token_counter(model="gpt-4", text=text))

    by_domain: dict[str, dict[str, Task]] = defaultdict(dict)
    for task in tasks_in(STARTER_FOLDER):
        by_domain[task.domain][task.id] = task
    readings = readings_beside(STARTER_FOLDER)
    print(f"\n{'Tokens':16}{'shared':>8}{'a task':>8}{'largest':>9}{'answer':>8}")
    for name, tasks in by_domain.items():
        domain = domain_named(name)
        requests = [case_messages(blind_case(task, domain, tasks), domain) for task in tasks.values()]
        shared = tokens(requests[0][0]["content"])
        own = [tokens(case["content"]) for _, case in requests]
        answers = [reading.model_dump(include=_ANSWER_KEYS) for reading in readings if reading.domain == name]
        answer = mean(tokens(json.dumps(answer)) for answer in answers)
        print(f"{name:16}{shared:8,}{mean(own):8,.0f}{max(own):9,}{answer:8,.0f}")


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=PAIRS)
    print_accuracy(parser.parse_args().folder)
    print_tokens()


if __name__ == "__main__":
    main()
