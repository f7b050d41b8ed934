"""All that programs may rely on, one fact a line. To record additions before a release:

python -m support.release.surface
"""

import gzip
import inspect
import json
import re
import shutil
import tempfile
from contextlib import chdir
from functools import cache
from pathlib import Path

import typer
from typer.testing import CliRunner

import goldsmith
from authoring.conformance import DomainReport
from domains.kit.state import Table
from goldsmith.cli import build_app
from packs import Pack, Verification
from support.paths import ROOT
from support.release.write_stored import STORED
from support.review_queue import office
from task_format import Loaded, write_task
from validation.replay import Replay

SNAPSHOT = ROOT / "tests" / "release" / "surface.txt"
NAMES = (*goldsmith.__all__, "inspect_task")
_RETURNED = (DomainReport, Loaded, Pack, Replay, Table, Verification)
_MADE_BY_GOLDSMITH = "Case Db Desk Domain Outcome PlayedTurn Report Ruling State Transition TrialResult"
"""Programs are handed these, so their constructors are not public."""
_ONLY = {
    "Db": "now",
    "Loaded": "entries errors tasks",
    "Ref": "path",
    "Domain": "apply name policy start tools version",
    "Pack": "card content damage digest expected manifest splits tasks",
    "State": "data",
}
"""The rest of these classes is Goldsmith's own."""
_KEYED_BY_DATA = ("changes", "evidence", "arguments", "records", "domains", "prompts", "usage")
_KEYED_BY_DATA += ("tested", "by_clause", "by_pressure", "labels", "lost")
_WORKSPACE = "--workspace workspace"
_RUNS = {
    "check": ["faulty.yaml --domain lamps"],
    "replay": ["tasks/paint-red.yaml"],
    "template new": ["tasks/paint-red.yaml new.template.yaml --count 1"],
    "template fill": ["new.template.yaml"],
    "cases": ["lamps", "lamps paint.sealed"],
    "generate": ["lamps --out generated.jsonl --count 2 --cores 1"],
    "grade": ["trials.jsonl --tasks other.yaml --domain lamps"],
    "trial-report": ["trials.jsonl"],
    "trial": [],  # Needs a model. Its lines are those of `trial-report --task`, below.
    "domain check": ["lamps --calls 3"],
    "domain balance": ["lamps"],
    "list": [_WORKSPACE],
    "account list": [_WORKSPACE],
    "pack list": [_WORKSPACE],
    "pack verify": ["pack.zip --trust"],
    "pack export": ["pack.zip out --to jsonl --trust"],
    "pack build": [f"fixture --domain lamps {_WORKSPACE}"],
    "pack diff": [f"pack.zip fixture {_WORKSPACE}"],
    "import": [f"faulty.yaml --domain lamps {_WORKSPACE}"],
    "impact": [f"changed/lamps {_WORKSPACE}"],
    "adopt": [f"changed/lamps {_WORKSPACE}"],
}


def commands(group=None, words=()):
    """By their words, as in `pack build`."""
    group = group or typer.main.get_command(build_app())
    if not hasattr(group, "commands"):
        return {" ".join(words): group}
    return {name: c for word, inner in group.commands.items() for name, c in commands(inner, (*words, word)).items()}


def flags(command):
    return [flag for p in command.params if p.param_type_name == "option" for flag in (*p.opts, *p.secondary_opts)]


def _command_facts():
    for name, command in commands().items():
        yield f"goldsmith {name}"
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        for parameter in command.params:
            is_argument = parameter in arguments
            for word in (
                [f"#{arguments.index(parameter)}"] if is_argument else parameter.opts + parameter.secondary_opts
            ):
                yield f"goldsmith {name} | {word}"
                if not parameter.required:
                    yield f"goldsmith {name} | {word} | optional"
                if not is_argument:
                    yield f"goldsmith {name} | {word} | {'alone' if parameter.is_flag else 'with a value'}"
                for choice in parameter.type_descriptor.choices or ():
                    yield f"goldsmith {name} | {word} | takes {getattr(choice, 'value', choice)}"


def _signature_facts(name, function):
    try:
        parameters = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    except ValueError:  # The constructor of a built-in type.
        return
    yield f"{name}()"
    for position, parameter in enumerate(parameters):
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"{name}() | {parameter.name}"
            if parameter.kind != parameter.KEYWORD_ONLY:
                yield f"{name}() | {parameter.name} | at {position}"
            if parameter.default is not parameter.empty:
                yield f"{name}() | {parameter.name} | optional"


def _member_facts(kind):
    members = {*vars(kind), *inspect.get_annotations(kind)}
    if source := re.search(r"def __init__.*?(?=\n\n|\Z)", inspect.getsource(kind), re.DOTALL):
        members |= set(re.findall(r"self\.(\w+)(?=:|,| =)", source[0]))
    only = _ONLY.get(kind.__name__, "").split()
    assert members >= {*only}, f"{kind.__name__} has lost { ({*only} - members) }"
    for member in only or (m for m in members if not m.startswith(("_", "model_"))):
        yield f"{kind.__name__}.{member}"
        if inspect.isfunction(method := vars(kind).get(member)):
            yield from _signature_facts(f"{kind.__name__}.{member}", method)


def _api_facts():
    for name in NAMES:
        value = getattr(goldsmith, name)
        yield name
        if inspect.isclass(value):
            yield from _member_facts(value)
        if callable(value) and name not in _MADE_BY_GOLDSMITH.split():
            yield from _signature_facts(name, value)
    for kind in _RETURNED:
        yield from _member_facts(kind)


def _paths(value, start=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, start)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield start + key
            if key not in _KEYED_BY_DATA:
                yield from _paths(inner, f"{start}{key}.")


def _printed(command, arguments):
    result = CliRunner().invoke(build_app(), f"{command} {arguments} --json".split(), catch_exceptions=False)
    assert result.exit_code in (0, 1) and result.stdout, f"{command} {arguments}: {result.output}"
    return [json.loads(line) for line in result.stdout.splitlines()]


@cache
def json_keys():
    """By command, as dotted paths, from running each on a copy of the stored files."""
    with tempfile.TemporaryDirectory() as scratch, chdir(shutil.copytree(STORED, Path(scratch, "stored"))):
        Path("workspace").mkdir()
        Path("workspace/goldsmith.db").write_bytes(gzip.decompress(Path("goldsmith.db.gz").read_bytes()))
        write_task(office.task("faulty", "L300"), "faulty.yaml")
        write_task(office.task("paint-red", "L200"), "other.yaml")
        data = shutil.copytree("lamps", Path("changed/lamps")) / "db.json"
        data.write_text(data.read_text().replace("false", "true"))
        lines = {command: [_printed(command, arguments) for arguments in runs] for command, runs in _RUNS.items()}
        lines["trial"] = _printed("trial-report", "trials.jsonl --task paint-red")
    return {command: list(dict.fromkeys(_paths(printed))) for command, printed in lines.items()}


def facts():
    keys = (f"goldsmith {command} --json: {key}" for command, paths in json_keys().items() for key in paths)
    return {*_command_facts(), *_api_facts(), *keys}


def breaks(promised, now):
    """What was promised and is gone, and each new parameter that an old call would lack."""
    added = (fact for fact in now - promised if fact.count(" | ") == 1 and fact.partition(" | ")[0] in promised)
    required = (f"Newly required: {fact}" for fact in added if f"{fact} | optional" not in now)
    return sorted([*(f"Gone: {fact}" for fact in promised - now), *required])


def promised():
    return set(SNAPSHOT.read_text("utf-8").splitlines())


if __name__ == "__main__":
    SNAPSHOT.touch()
    SNAPSHOT.write_text("".join(f"{fact}\n" for fact in sorted(promised() | facts())), "utf-8")
