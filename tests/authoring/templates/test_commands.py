import json
import re

from review_queue import Workspace
from support.authoring.shop import DATA, TEXT
from support.paths import ROOT

TASK = DATA / "banking" / "found-card-reported-stolen.yaml"


def lines(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_from_a_task_to_a_family_in_a_workspace(command, tmp_path):
    file, workspace = tmp_path / "cards.template.yaml", ("--workspace", tmp_path / "workspace")
    assert [line["result"] for line in lines(command("template", "new", TASK, file, "--count", 2, "--json"))] == [
        "added"
    ] * 2
    assert "Pass --force" in command("template", "new", TASK, file).stderr
    filled = lines(command("template", "fill", file, "--count", 3, "--json"))
    assert [line["result"] for line in filled] == ["kept", "kept", "added"]
    ids = ["cards-01", "cards-02", "cards-03"]
    assert [line["task"] for line in lines(command("replay", file, "--json"))] == ids
    Workspace(workspace[1]).close()  # Made first, so that it gets no starter tasks.
    assert command("import", file, *workspace).returncode == 0
    assert set(ids) == {line["task"] for line in lines(command("list", "--json", *workspace))}


def test_where_nothing_fits_it_says_why_and_leaves_the_file(command, tmp_path):
    file = tmp_path / "a.template.yaml"
    file.write_text(text := TEXT.replace("plan.price > old_plan.price", "plan.retired && customer.city == 'Boise'"))
    done = command("template", "fill", file)
    assert (done.returncode, file.read_text()) == (1, text)
    assert "No other customer fits." in done.stdout and "breaks plan.retired" in done.stdout
    file.write_text(TEXT.replace("<plan.name>", "<plan.nmae>"))
    done = command("template", "fill", file)
    assert done.returncode == 2 and done.stderr.startswith(f"{file}, line 16 (wording > want): <plan.nmae> leads")


def test_cases(command):
    [found] = lines(command("cases", "banking", "card.unfreeze", "--limit", 1, "--json"))
    assert found["tool"] == "unfreeze_card" and "not as misplaced" in found["reason"]
    done = command("cases", "banking", "card.unfreeze", "--fact", "caller")
    assert done.returncode == 2 and "NAME=VALUE" in done.stderr


def test_the_manuals_example_fills_and_checks(command, tmp_path):
    manual = (ROOT / "docs" / "templates.md").read_text()
    file = tmp_path / "upgrade.template.yaml"
    file.write_text(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert [line["result"] for line in lines(command("template", "fill", file, "--json"))] == ["kept", "kept"]
