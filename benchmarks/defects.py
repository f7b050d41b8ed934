"""Score `goldsmith check` on real faulty tasks, as the README of the labelled set defines the score.

uv run python -m benchmarks.defects ../shared/defects [--show]
"""

import sys
from pathlib import Path

from support.validation.defects import is_caught, labelled, score

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    pairs = labelled(folder)
    for label, line in pairs if "--show" in sys.argv else ():
        if label["kind"] == "clean" or not is_caught(label, line):
            print(f"{label['domain']} {label['task']} ({label['kind']}): {line['verdict']}")
            for finding in (finding for finding in line["findings"] if finding["severity"] != "note"):
                print(f"    {finding['severity']} {finding['code']}: {finding['message'][:330]}")
    for name, figure in score(folder, pairs).items():
        print(f"{name}: {figure}")
