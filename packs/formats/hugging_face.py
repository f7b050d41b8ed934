"""JSON Lines and Parquet, in a folder that Hugging Face `datasets` loads."""

import io
from collections.abc import Callable
from functools import partial

import yaml

from basics.values import sorted_json
from packs.formats.format import Draft, Format, as_json, slug
from task_format import Task
from trials.chat import tools_of
from validation.replay import start_state

Row = dict[str, str]

_HUB_LICENCES = (
    "apache-2.0",
    "bsd-2-clause",
    "bsd-3-clause",
    "cc-by-4.0",
    "cc-by-nc-4.0",
    "cc-by-nc-nd-4.0",
    "cc-by-nc-sa-4.0",
    "cc-by-nd-4.0",
    "cc-by-sa-4.0",
    "cc0-1.0",
    "cdla-permissive-2.0",
    "cdla-sharing-1.0",
    "gpl-3.0",
    "mit",
    "mpl-2.0",
    "odbl",
    "odc-by",
    "unlicense",
)
"""These are the Hub's ids for the licences that data is commonly given."""
_USAGE = """```python
import datasets

rows = datasets.load_dataset("path/to/this/folder")
```

There is one row a task, and every column is text. `golden`, `must_say`, `start_changes`, `expected_changes` and `task`
hold JSON. A task starts from `domains/<domain>/db.json` with the records of `start_changes` put in, by `table/id`
(null deletes one), and should end with those of `expected_changes` put in too. The policy and the tools' schemas lie
beside the data. `pack.zip` is the pack itself."""
_LOSES = (
    "Rows are data only: no tools run and nothing grades. Take the domain's code from pack.zip.",
    "Comparing with expected_changes alone knows no equivalence, and passes an agent that skips verification or "
    "confirmation, leaves out a must-say value, or does nothing on a task that changes nothing.",
    "A task that is graded on assertions has them only in the column task; its expected_changes are one right end "
    "state among several.",
    "The evidence is cut down to the verdict and its witness.",
)


def _write(draft: Draft, suffix: str, encode: Callable[[list[Row]], bytes]) -> None:
    splits: dict[str, list[Row]] = {}
    for task in draft.pack.tasks:
        splits.setdefault(draft.pack.splits[task.domain, task.id], []).append(_row(draft, task))
    paths = {split: f"data/{split}.{suffix}" for split in sorted(splits)}
    draft.files |= {path: encode(splits[split]) for split, path in paths.items()}
    draft.files["pack.zip"] = draft.pack.content
    for name, domain in draft.domains.items():
        folder = f"domains/{slug(name)}"
        draft.files[f"{folder}/policy.md"] = domain.policy.text.encode()
        draft.files[f"{folder}/db.json"] = as_json(domain.start.data(), indent=None)
        draft.files[f"{folder}/tools.json"] = as_json({who: tools_of(domain, who) for who in ("agent", "customer")})
    columns = next(iter(splits.values()))[0]
    card = {
        "pretty_name": draft.pack.title,
        **_licence_keys(draft.pack.manifest.options.licence),
        "configs": [{"config_name": "default", "data_files": [{"split": s, "path": p} for s, p in paths.items()]}],
        # Left to guess, the loader turns an id that looks like a date into a timestamp.
        "dataset_info": {"features": [{"name": column, "dtype": "string"} for column in columns]},
    }
    draft.front_matter = f"---\n{yaml.safe_dump(card, sort_keys=False)}---"
    draft.shows_card = True  # The Hub shows README.md, and no other file.


def _licence_keys(licence: str) -> dict[str, str]:
    """The Hub refuses a card whose `license` is not one of its own ids. Any other text stays in the card's body."""
    if not licence.strip():
        return {"license": "unknown"}
    id = "-".join(licence.lower().split())
    if id in _HUB_LICENCES:
        return {"license": id}
    return {"license": "other", "license_name": "see-the-data-card", "license_link": "DATA_CARD.md"}


def _row(draft: Draft, task: Task) -> Row:
    key, stored = (task.domain, task.id), task.to_json()
    start = start_state(task, draft.domains[task.domain], draft.pack.siblings(task.domain))
    return {
        "id": task.id,
        "domain": task.domain,
        "revision": task.revision,
        "tests": task.tests or "",
        "pressure": task.pressure,
        "family": task.metadata.family or "",
        "prompt": task.prompt.text,
        "golden": sorted_json([{"tool": s.tool, "arguments": s.arguments, "actor": s.actor} for s in task.golden]),
        "must_say": sorted_json([said.value for said in task.must_say]),
        "start_changes": sorted_json({f"{table}/{id}": record for (table, id), record in start.overlay.items()}),
        "expected_changes": sorted_json(draft.pack.expected[key]),
        "task": sorted_json(stored),
        "verdict": draft.pack.evidence[key].report.verdict,
        "witness": draft.pack.evidence[key].report.witness or "",
        "canary": draft.pack.manifest.canary,
    }


def _json_lines(rows: list[Row]) -> bytes:
    return b"".join(as_json(row, indent=None) for row in rows)


def _parquet(rows: list[Row]) -> bytes:
    import pyarrow
    import pyarrow.parquet

    buffer = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), buffer)
    return buffer.getvalue()


JSON_LINES = Format("JSON Lines", _USAGE, _LOSES, partial(_write, suffix="jsonl", encode=_json_lines))
PARQUET = Format("Parquet", _USAGE, _LOSES, partial(_write, suffix="parquet", encode=_parquet))
