"""The reference is complete and holds nothing stale, and every link in the manual leads somewhere."""

import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from goldsmith.cli import SECTIONS
from goldsmith.pages.parts.manual import ManualPage
from goldsmith.shared_names import LAYERS
from packs.formats import FORMATS
from support.paths import ROOT
from support.release.surface import NAMES, commands, flags, json_keys
from task_format.detection import SYNTAXES

REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def section(title):
    return REFERENCE.partition(f"\n## {title}\n")[2].partition("\n#")[0]


def quoted(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def rows(title):
    """What is quoted in each row's last cell, by what is quoted in its first."""
    cells = (line.split("|")[1:-1] for line in section(title).splitlines() if line.startswith("| `"))
    return {name: quoted(row[-1]) for row in cells for name in quoted(row[0])}


def test_every_command_and_flag_is_listed():
    listed = {re.match(r"[a-z -]+", usage)[0].strip(): found for usage, found in rows("Commands").items()}
    assert listed == {name: set(flags(command)) for name, command in commands().items()}


def test_the_help_places_every_command_and_explains_every_parameter(command):
    placed = [name for names in SECTIONS.values() for name in names]
    assert sorted(placed) == sorted({name.split()[0] for name in commands()})
    assert re.findall(r"(?m)^  ([a-z-]+)  +[A-Z]", command("--help").stdout.partition("Start here")[2]) == placed
    assert [(name, p.name) for name, found in commands().items() for p in found.params if not p.help] == []


def test_every_json_key_is_listed():
    listed = rows("JSON keys")
    assert listed.keys() == json_keys().keys()
    for name, paths in json_keys().items():
        assert {path.rpartition(".")[2] for path in paths if path.count(".") < 2} - listed[name] == set(), name


def test_every_variable_is_listed():
    source = "".join(file.read_text("utf-8") for top in ("goldsmith", *LAYERS) for file in (ROOT / top).rglob("*.py"))
    assert rows("Environment variables").keys() == set(re.findall(r"\bGOLDSMITH_[A-Z0-9_]+", source))


def test_every_format_is_listed():
    taken = {
        f"{name} {parameter.opts[0]}": {getattr(choice, "value", choice) for choice in choices}
        for name, command in commands().items()
        for parameter in command.params
        if (choices := parameter.type_descriptor.choices)
    }
    assert rows("Formats") == taken and taken["pack export --to"] == {"pack", *FORMATS}
    assert {ending for ending, syntax in SYNTAXES.items() if syntax != "sheet"} <= quoted(section("Formats"))


def test_every_public_name_is_listed():
    assert set(NAMES) - quoted(section("Python API")) == set()


def test_the_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", REFERENCE, re.DOTALL)[1], {})
    assert "faulty-forbidden-cancellation invalid [" in capsys.readouterr().out


def anchors(file):
    return re.findall(r'<h\d id="([^"]*)"', ManualPage(file.stem, file.read_text("utf-8")).html(lambda *_: ""))


def broken_links(file):
    inline = (
        child
        for token in MarkdownIt("gfm-like", {"linkify": False}).parse(file.read_text("utf-8"))
        for child in token.children or ()
    )
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        path, _, anchor = unquote(link).partition("#")
        target = file.parent / path if path else file
        if not re.match(r"[a-z]+:", link) and not (target.exists() and (not anchor or anchor in anchors(target))):
            yield unquote(link)


@pytest.mark.parametrize("file", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda file: file.name)
def test_every_link_and_anchor_resolves(file):
    assert list(broken_links(file)) == []


def test_a_broken_link_is_found(tmp_path):
    (tmp_path / "a.md").write_text("# A `b`\n\n[1](#a-b) [2](a.md#c) ![3](d.png)\n\n| x |\n|---|\n| [4](e.md) |\n")
    assert list(broken_links(tmp_path / "a.md")) == ["a.md#c", "d.png", "e.md"]
