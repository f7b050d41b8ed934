"""The package that carries a domain into an export runs by itself, with no library but pydantic."""

import json
import shutil
import sys

import pytest

import goldsmith
from basics.errors import InputError
from basics.values import canonical
from domains.kit import load_domain
from packs.archives import write_files
from packs.carrying import carry
from support.packs.harnesses import WITH_DATA, run, starter_tasks
from support.packs.samples import PHONES
from support.paths import ROOT
from validation.replay import replay

ENTRY = "packs.carried.contents"
# Anything but the standard library and pydantic is refused, Goldsmith's own packages included.
ALONE = """
import importlib, json, sys
ALLOWED = {"pydantic", "pydantic_core", "typing_extensions", "typing_inspection", "annotated_types"}

class Refuser:
    def find_spec(self, name, path, target=None):
        top = name.partition(".")[0]
        if top not in ALLOWED | sys.stdlib_module_names and not top.startswith(("carried", "_sysconfigdata")):
            raise ModuleNotFoundError(f"{name} is not there")

sys.meta_path.insert(0, Refuser())
results = []
for package, name, calls in json.load(sys.stdin):
    domain = importlib.import_module(f"{package}.packs.carried.contents").carried_domain(name, f"{name}.json")
    state, Call = domain.start, sys.modules[f"{package}.domains.kit"].Call
    for call in calls:
        outcome = domain.apply(state, Call(**call))
        state = outcome.after
        results.append(outcome.failure.message if outcome.failure else outcome.result)
print(json.dumps(results))
"""


def write_package(folder, *domains):
    data = {f"{domain.name}.json": json.dumps(domain.start.data()).encode() for domain in domains}
    write_files({**carry({domain.name: domain for domain in domains}, ENTRY).files, **data}, folder)


def results_alone(folder, *requests):
    return json.loads(run(sys.executable, "-c", ALONE, cwd=folder, input=json.dumps(requests)))


def phones_with(folder, code, **more_files):
    """The phones domain, with one more tool, `extra`, whose answer is `answer()`."""
    shutil.copytree(PHONES, folder)
    with (folder / "tools.py").open("a") as tools:
        tools.write(f'\n{code}\n\n@tool("read")\ndef extra(db):\n    """Answer."""\n    return answer()\n')
    for name, text in more_files.items():
        (folder / f"{name}.py").write_text(text)
    return load_domain(folder)


def test_every_built_in_domain_runs_with_no_library_but_pydantic(tmp_path):
    domains, requests, expected = [load_domain(name) for name in WITH_DATA], [], []
    for domain in domains:
        for task in starter_tasks(domain.name):
            if not task.setup:
                calls = [{"tool": s.tool, "arguments": s.arguments, "actor": s.actor} for s in task.golden]
                requests.append(["carried", domain.name, calls])
                expected += [o.failure.message if o.failure else o.result for o in replay(task, domain).outcomes]
    write_package(tmp_path / "carried", *domains)
    assert {name for _, name, _ in requests} == set(WITH_DATA)
    assert canonical(results_alone(tmp_path, *requests)) == canonical(expected)


def test_only_what_the_tools_import_is_copied_and_none_of_it_is_changed():
    carried = carry({"tau2-airline": load_domain("tau2-airline")}, ENTRY)
    copied = {file for file in carried.files if (ROOT / file).is_file() and file != "packs/__init__.py"}
    assert all(carried.files[file] == (ROOT / file).read_bytes() for file in copied)
    assert {"domains/airline/fares.py", "domains/tau2_airline/tools.py"} <= copied
    left_behind = ("rules.py", "choices.py", "make_db.py", "db.json")
    assert not copied & {f"domains/airline/{file}" for file in left_behind}
    assert not copied & {"domains/kit/conduct_rules.py", "basics/english/speech.py"}
    assert carried.libraries == ()


def test_two_packages_keep_their_own_code_in_one_process(tmp_path):
    for number in (1, 2):
        helper = f"def answer():\n    return {number}\n"
        domain = phones_with(tmp_path / str(number) / "phones", "from .helper import answer", helper=helper)
        write_package(tmp_path / f"carried{number}", domain)
    calls = [{"tool": "extra"}]
    assert results_alone(tmp_path, ["carried1", "phones", calls], ["carried2", "phones", calls]) == [1, 2]


@pytest.mark.parametrize(
    "code",
    [
        "import goldsmith as g\ndef answer():\n    return g.calculate(None, '1 + 1')",
        "def answer():\n    from goldsmith import calculate\n    return calculate(None, '1 + 1')",
        "from goldsmith import *\ndef answer():\n    return calculate(None, '1 + 1')",
        "import domains.kit.common_tools\ndef answer():\n    return domains.kit.common_tools.calculate(None, '1 + 1')",
        "import importlib\ndef answer():\n    return importlib.import_module('.late', __package__).TWO",
    ],
)
def test_each_way_of_importing_is_followed(code, tmp_path):
    domain = phones_with(tmp_path / "phones", code, late="TWO = '2.0'")
    write_package(tmp_path / "carried", domain)
    assert results_alone(tmp_path, ["carried", "phones", [{"tool": "extra"}]]) == ["2.0"]


def test_each_public_name_of_the_kit_comes_from_the_same_place(tmp_path):
    homes = {name: getattr(getattr(goldsmith, name), "__module__", "") for name in goldsmith.__all__}
    names = [name for name, home in homes.items() if home.startswith(("domains.kit", "basics"))]
    domain = phones_with(tmp_path / "phones", f"def answer():\n    from goldsmith import {', '.join(names)}")
    stand_in = {}
    exec(carry({"phones": domain}, ENTRY).files["goldsmith.py"], stand_in)
    assert len(names) > 30 and all(stand_in[name] is getattr(goldsmith, name) for name in names)


def test_a_library_of_the_domains_own_is_named_and_the_rest_of_goldsmith_is_refused(tmp_path):
    assert carry({"phones": phones_with(tmp_path / "a", "import yaml")}, ENTRY).libraries == ("yaml",)
    with pytest.raises(InputError, match=r"goldsmith\.check_task"):
        carry({"phones": phones_with(tmp_path / "b", "from goldsmith import check_task")}, ENTRY)
