"""docs/findings.md has a heading for every finding code in the source, and for no other."""

import ast
import re

from basics.findings import SEVERITIES
from support.paths import ROOT

LAYERS = (
    "basics",
    "domains",
    "parallel",
    "task_format",
    "validation",
    "trials",
    "authoring",
    "packs",
    "review_queue",
    "goldsmith",
)
MAKES_A_FINDING = re.compile(r"Finding|_?finding(_at)?|_find|_breach|about_ask")
CODE = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


def texts(node):
    if isinstance(node, ast.IfExp):
        return texts(node.body) + texts(node.orelse)
    if isinstance(node, ast.Tuple):
        return [text for part in node.elts for text in texts(part)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def codes_in(file):
    """Each code, with its severity where the same call spells out just one of each."""
    judges = file.is_relative_to(ROOT / "validation")
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and MAKES_A_FINDING.fullmatch(ast.unparse(node.func).split(".")[-1]):
            words = [text for argument in node.args[:3] for text in texts(argument) if CODE.fullmatch(text)]
            codes, severities = [w for w in words if w not in SEVERITIES], [w for w in words if w in SEVERITIES]
            yield from ((code, severities if len(codes) == 1 else []) for code in codes)
        elif judges and isinstance(node, ast.Assign) and re.match(r"\(?code\b", ast.unparse(node.targets[0])):
            yield from ((text, []) for text in texts(node.value) if CODE.fullmatch(text))


def test_every_code_has_its_own_heading_with_its_severity():
    page = (ROOT / "docs/findings.md").read_text(encoding="utf-8")
    entries = re.findall(r"^### (\S+)\n+\*\*([^*]+)\*\* \S", page, re.MULTILINE)
    documented = {code: severities.lower() for code, severities in entries}
    assert len(documented) == page.count("\n### ")
    found = [pair for layer in LAYERS for file in (ROOT / layer).rglob("*.py") for pair in codes_in(file)]
    assert {code for code, _ in found} == set(documented)
    assert [(code, s) for code, severities in found for s in severities if s not in documented[code]] == []
