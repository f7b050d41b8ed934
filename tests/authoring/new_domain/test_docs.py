"""The tutorial for programmers, run as it is written; and the reference against the code."""

import re
import shlex
import sys
from pathlib import Path

import pytest

import goldsmith as api
from domains.kit.settings import Settings
from goldsmith.cli import main
from review_queue import SOLO, Workspace
from review_queue.review import reviews
from review_queue.tasks import search
from support.paths import ROOT
from support.review_queue.office import pass_line_up

DOCS = ROOT / "docs"
BLOCK = re.compile(r"(?:(Save this as|Add this\s+to\s+the\s+end\s+of)\s+`(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def approve_twice():
    """What the reader does in the browser, through the services that the review screen calls."""
    with Workspace() as workspace:
        (task,) = search.find(workspace).items
        for _ in range(2):
            screen = pass_line_up(workspace, SOLO, task.ref)
            reviews.decide(workspace, SOLO, screen.summary, "approve", "", checklist=screen.stage.checklist)


def test_the_tutorial_leads_to_an_exported_task(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("GOLDSMITH_WORKSPACE", "GOLDSMITH_DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)
    printed = ""
    for verb, name, kind, text in BLOCK.findall((DOCS / "python-tutorial.md").read_text()):
        if name:
            before = Path(name).read_text() + "\n\n" if verb.startswith("Add") else ""
            Path(name).write_text(before + text)
        elif kind == "output":
            assert text.strip() in printed
        for command in text.splitlines() if kind == "sh" else ():
            if command == "goldsmith serve":
                approve_twice()
                continue
            monkeypatch.setattr(sys, "argv", shlex.split(command))
            with pytest.raises(SystemExit) as ended:
                main()
            printed, errors = capsys.readouterr()
            assert ended.value.code == 0, (command, printed, errors)
    exported = b"".join(file.read_bytes() for file in Path("cars-inspect").rglob("*") if file.is_file())
    assert b"too-late" in exported


def test_the_references_examples_load_with_public_names(gym):
    examples = [text for _, _, kind, text in BLOCK.findall((DOCS / "domains.md").read_text()) if kind == "python"]
    names = "ALLOWED, Case, Db, FactKind, Option, Record, Ref, Request, Ruling, ToolError, choices, require, rule, tool"
    code = "\n".join([f"from typing import Annotated\nfrom goldsmith import {names}", *examples])
    domain = gym(("choices.py", "", code))
    assert "injured" in domain.facts
    assert api.check_domain(domain, calls=20).problems == ()


def test_every_setting_is_in_the_reference():
    page = (DOCS / "domains.md").read_text()
    assert [key for key in Settings.model_fields if f"`{key}`" not in page] == []
