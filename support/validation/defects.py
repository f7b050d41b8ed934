"""Scoring `goldsmith check` on the labelled set of real faulty tasks."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from validation.word_matching.passage import Passage

Line = dict[str, Any]


def check(file: Path, domain: str, folder: Path) -> dict[str, Line]:
    db = folder.parent / "tau2" / domain / "db.json"
    command = [
        Path(sys.executable).with_name("goldsmith"),
        "check",
        file,
        "--domain",
        f"tau2-{domain}",
        "--db",
        db,
        "--json",
    ]
    output = subprocess.run(command, capture_output=True, text=True, check=False)
    if output.returncode not in (0, 1) or not output.stdout:
        sys.exit(output.stderr)
    return {line["task"]: line for line in map(json.loads, output.stdout.splitlines())}


def raised(line: Line) -> list[Line]:
    return [finding for finding in line["findings"] if finding["code"] != "unread"]


def passes(line: Line) -> bool:
    return all(finding["severity"] == "note" for finding in raised(line))


def is_caught(label: Line, line: Line) -> bool:
    return any(
        finding["severity"] in ("error", "question")
        and label["tool"] in (None, finding["tool"])
        and (label["kind"] != "open_choice" or finding["argument"] == label["argument"])
        and (label["kind"] != "policy" or finding["clause"])
        for finding in line["findings"]
    )


def has_condition(file: Path, id: str) -> bool:
    task = next(task for task in json.loads(file.read_text()) if task["id"] == id)
    text = " ".join(str(part) for part in task["user_scenario"]["instructions"].values())
    return any(token.word in ("if", "unless", "otherwise", "when") for token in Passage(text).tokens)


def labelled(folder: Path) -> list[tuple[Line, Line]]:
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    lines = {
        key: check(folder / key[0], key[1], folder) for key in {(label["file"], label["domain"]) for label in labels}
    }
    return [(label, lines[label["file"], label["domain"]][label["task"]]) for label in labels]


def score(folder: Path, pairs: list[tuple[Line, Line]]) -> dict[str, float]:
    faulty = [(label, line) for label, line in pairs if label["kind"] != "clean"]
    findable = [(label, line) for label, line in faulty if label["offline"]]
    clean = [(label, line) for label, line in pairs if label["kind"] == "clean"]
    plain = [line for label, line in clean if not has_condition(folder / label["file"], label["task"])]
    counts = [Counter(finding["severity"] for finding in raised(line)) for _, line in clean]
    return {
        "findable faults": len(findable),
        "caught": sum(is_caught(label, line) for label, line in findable),
        "faulty tasks called valid": sum(line["verdict"] == "valid" for _, line in faulty),
        "faulty tasks that pass the checks": sum(passes(line) for _, line in faulty),
        "clean tasks": len(clean),
        "clean tasks with an error": sum(bool(count["error"]) for count in counts),
        "questions a clean task": round(sum(count["question"] for count in counts) / len(clean), 2),
        "median confirmations": median(count["confirm"] for count in counts),
        "clean tasks that pass the checks": sum(passes(line) for _, line in clean),
        "clean tasks with no condition": len(plain),
        "of those, passing": sum(passes(line) for line in plain),
    }
