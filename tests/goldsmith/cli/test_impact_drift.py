"""`impact` and `adopt` compare a folder's clauses with the version that the workspace has."""

import sys

import pytest

from domains.kit import load_domain
from goldsmith.cli import main
from review_queue import Workspace
from review_queue.domains import catalog
from support.review_queue.office import LAMPS, edited_lamps


@pytest.mark.parametrize("command", [["impact"], ["adopt"], ["impact", "--json"]])
def test_changed_words_beside_an_unchanged_rule_are_reported(command, tmp_path, monkeypatch, capsys):
    with Workspace(tmp_path / "workspace", "") as workspace:
        catalog.adopt(workspace, load_domain(LAMPS))
    new = edited_lamps(tmp_path, "policy.md", "[paint.gold] ", "[paint.gold] As a rule, ")
    monkeypatch.setattr(sys, "argv", ["goldsmith", *command, str(new.folder), "--workspace", str(workspace.folder)])
    with pytest.raises(SystemExit) as ended:
        main()
    printed, errors = capsys.readouterr()
    assert ended.value.code == 0
    assert "clause paint.gold have changed" in (errors if "--json" in command else printed)
    assert "--json" not in command or printed == ""
