"""A file just past each stated limit, and words of its refusal. `benchmarks/task_files.py` times them."""

import gzip
import io
import json
import zipfile

from support.task_format.samples import TASK, YAML

MB = 1 << 20
HEADER = "id,domain,prompt,steps\n"


def _zipped(parts):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts:
            archive.writestr(name, content)
    return stream.getvalue()


def _laughs():
    return "a0: &a0 ha\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))


FILES = {
    "large.yaml": (lambda: 16 * MB + 1, "larger than 16 MB"),
    "large.json": (lambda: 64 * MB + 1, "larger than 64 MB"),
    "large.csv": (lambda: 64 * MB + 1, "larger than 64 MB"),
    "large.jsonl": (lambda: 2048 * MB + 1, "larger than 2048 MB"),
    "long-line.jsonl": (lambda: "x" * (16 * MB + 2), "longer than 16 MB"),
    "deep.yaml": (lambda: "[" * 100_000, "64 levels"),
    "deep.json": (lambda: "[" * 100_000, "64 levels"),
    "just-too-deep.json": (lambda: "[" * 65 + "]" * 65, "64 levels"),
    "deep-call.csv": (lambda: f"{HEADER}a,shop,Hi,look(a={'[' * 100_000}", "64 levels"),
    "aliases.yaml": (_laughs, "1,000 aliases"),
    "bomb.jsonl.gz": (lambda: gzip.compress(b"\n" * MB) * 4000, "unpacks to more than"),
    "bomb.xlsx": (lambda: _zipped([("xl/sharedStrings.xml", b" " * 33 * MB)]), "unpacks to more than 32 MB"),
    "parts.xlsx": (lambda: _zipped((str(n), "") for n in range(2001)), "2,000 parts"),
    "entities.xlsx": (lambda: _zipped([("a.xml", '<!DOCTYPE a [<!ENTITY a "a">]>')]), "damaged"),
    "steps.json": (lambda: json.dumps(TASK.to_json() | {"golden": [{"tool": "a"}] * 501}), "limit is 500"),
    "steps.yaml": (lambda: "golden:\n" + "- tool: a\n" * 1_000_000, "limit is 500"),
    "step-rows.csv": (lambda: "id,domain,prompt,tool\n" + "a,shop,Hi,look\n" * 20_000, "limit is 500"),
    "steps.csv": (lambda: f"{HEADER}a,shop,Hi,{'a() ' * 240_000}", "limit is 500"),
    "expression.yaml": (lambda: f"{YAML}    from: {'a' * 2001}", "limit is 2,000"),
    "rows.csv": (lambda: HEADER + "a,shop,Hi,none\n" * 200_001, "200,000 rows"),
    "rows.xlsx": (lambda: _zipped([("xl/worksheets/sheet1.xml", "<row></row>" * 200_001)]), "200,000 rows"),
    "values.csv": (lambda: f"{HEADER}a,shop,Hi,{'{a: 1} ' * 140_000}", "20,000 values"),
    "columns.csv": (lambda: ",".join(map(str, range(501))), "500 columns"),
    "cell.csv": (lambda: f"{HEADER}a,shop,{'a' * 1_000_001},none", "1,000,000 characters"),
}


def write(name, folder):
    """A size stands for a file of that many zeros, which takes no room on disk."""
    content = FILES[name][0]()
    with (folder / name).open("wb") as stream:
        if isinstance(content, int):
            stream.truncate(content)
        else:
            stream.write(content.encode() if isinstance(content, str) else content)
    return folder / name
