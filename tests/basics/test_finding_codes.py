"""The source, the registry of finding codes and docs/findings.md agree."""

import ast
import re

from basics.finding_codes import CODES, SECTIONS
from basics.findings import SEVERITIES
from support.paths import ROOT
from support.release.findings_page import COMMAND, PAGE, page_text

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
    module = ast.parse(file.read_text(encoding="utf-8"))
    constants = {ast.unparse(node.targets[0]): node.value for node in module.body if isinstance(node, ast.Assign)}
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and MAKES_A_FINDING.fullmatch(ast.unparse(node.func).split(".")[-1]):
            arguments = [constants.get(ast.unparse(argument), argument) for argument in node.args[:3]]
            words = [text for argument in arguments for text in texts(argument) if CODE.fullmatch(text)]
            codes, severities = [w for w in words if w not in SEVERITIES], [w for w in words if w in SEVERITIES]
            yield from ((code, severities if len(codes) == 1 else []) for code in codes)
        elif judges and isinstance(node, ast.Assign) and re.match(r"\(?code\b", ast.unparse(node.targets[0])):
            yield from ((text, []) for text in texts(node.value) if CODE.fullmatch(text))


def test_the_registry_has_the_codes_and_severities_of_the_source_and_no_other_code():
    found = [pair for layer in LAYERS for file in (ROOT / layer).rglob("*.py") for pair in codes_in(file)]
    assert {code for code, _ in found} == set(CODES), "Add or remove the code in basics/finding_codes/."
    for code, severities in found:
        assert set(severities) <= set(CODES[code].severities), f"List each severity of {code} in basics/finding_codes/."


def test_each_code_is_registered_once_with_its_worst_severity_first():
    assert sum(len(section.codes) for section in SECTIONS) == len(CODES)
    for code in CODES.values():
        assert code.severities and list(code.severities) == sorted(set(code.severities), key=SEVERITIES.index)


def test_the_page_is_made_from_the_registry():
    assert PAGE.read_text(encoding="utf-8") == page_text(), f"docs/findings.md is stale. Run: {COMMAND}"
