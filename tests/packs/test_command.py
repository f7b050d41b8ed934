import json

import pytest
from typer.testing import CliRunner

from basics.errors import GoldsmithError
from goldsmith.cli import build_app
from review_queue import Workspace
from support.packs.samples import PHONES, built, with_phones


@pytest.fixture
def pack(tmp_path, monkeypatch):
    """Runs `goldsmith pack` in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(build_app(), ["pack", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stdout

    return run


def test_from_building_to_a_fault_and_the_next_version(pack, tmp_path):
    with_phones(Workspace("goldsmith-workspace")).close()
    assert "Nothing was stored" in pack("build", "calls", "--preview")
    assert pack("list") == "No packs.\n"
    said = pack("build", "calls", "--out", "out", "--splits", "train=3,test=1", "--pseudonyms")
    assert "It is a draft. (transfer)" in said and "calls 1.0.0 holds 4 tasks" in said and "self-reviewed" in said
    assert "It is in calls 1.0.0." in pack("fault", "phones/refusal", "It is unclear.")
    second = json.loads(pack("build", "calls", "--json"))
    assert (second["version"], second["tasks"]) == ("2.0.0", 3)
    assert pack("diff", "out/calls-1.0.0.zip", "calls@2.0.0").splitlines() == [
        "withdrawn phones/refusal",
        "Scores are not comparable: 1 task withdrawn.",
    ]
    [line] = map(json.loads, pack("list", "--task", "phones/refusal", "--json").splitlines())
    assert (line["version"], line["faults"][0]["fault"]) == ("1.0.0", "It is unclear.")
    assert "This format loses:" in pack("export", "calls", "rows", "--to", "jsonl")
    assert {file.name for file in (tmp_path / "rows" / "data").iterdir()} <= {"train.jsonl", "test.jsonl"}
    pack("export", "calls", "latest.zip")
    assert json.loads(pack("verify", "latest.zip", "--domain", PHONES, "--json"))["digest"] == second["digest"]
    assert "Tasks: 3 added." in pack("import", "latest.zip", "--workspace", "theirs", "--trust")
    with pytest.raises(GoldsmithError, match="another file there"):
        pack("export", "calls@1.0.0", "latest.zip")
    with pytest.raises(GoldsmithError, match="something there already"):
        pack("export", "calls", "rows", "--to", "parquet")


def test_verifying_needs_no_workspace_and_makes_none(pack, goldsmith, tmp_path):
    (tmp_path / "sample.zip").write_bytes(built().pack.content)
    (tmp_path / "cut.zip").write_bytes(built().pack.content[:-100])
    assert "not fully verified" in pack("verify", "sample.zip", status=1)
    assert "5 of 5 tasks replayed" in pack("verify", "sample.zip", "--trust")
    with pytest.raises(GoldsmithError, match="There is no workspace here"):
        pack("verify", "sample")
    run = goldsmith("pack", "verify", "cut.zip")
    assert (run.returncode, run.stdout) == (2, "") and run.stderr.startswith("cut.zip: This is not a pack")
    assert {file.name for file in tmp_path.iterdir()} == {"sample.zip", "cut.zip"}
