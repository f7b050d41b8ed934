"""A domain that is made of forms goes into packs and into every export."""

import json
import sys

import pytest

from basics.cel import LIBRARY
from basics.values import canonical
from domains.kit import load_domain
from domains.kit.loading import FORMS_FILE
from packs.archives import write_files
from packs.carrying import carry
from packs.exporting import export_pack
from packs.formats import FORMATS
from packs.packed_domains import Untrusted, opened
from support.domains.form_domains import banking_in_forms, gym
from support.packs.harnesses import run, starter_tasks
from support.packs.samples import CANCELLING, built
from validation.replay import replay

ENTRY = "packs.carried.contents"
# Goldsmith's own packages are refused, and so is every library but pydantic and those named on the command line.
ALONE = """
import json, sys
ALLOWED = {"carried", "pydantic", "pydantic_core", "typing_extensions", "typing_inspection", "annotated_types"}

class Refuser:
    def find_spec(self, name, path, target=None):
        top = name.partition(".")[0]
        if top not in {*ALLOWED, *sys.argv[1:], *sys.stdlib_module_names} and not top.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"{name} is not there")

sys.meta_path.insert(0, Refuser())
from carried.packs.carried.contents import carried_domain
try:
    domain = carried_domain("banking", "data.json")
except Exception as error:
    sys.exit(print(json.dumps(str(error))))
results = []
for calls in json.load(sys.stdin):
    state = domain.start
    for call in calls:
        outcome = domain.apply(state, sys.modules["carried.domains.kit"].Call(**call))
        state = outcome.after
        results.append(outcome.failure.message if outcome.failure else outcome.result)
print(json.dumps(results))
"""


def test_a_pack_with_no_python_runs_without_trust(gym_pack):
    with opened(gym_pack) as packed:
        domain = packed.all()["gym"]
        assert [rule.name for rule in domain.rules] == ["notice", "refund"]
        assert replay(CANCELLING, domain).end.record("members", "m2").credit == 58


def test_python_beside_the_forms_still_needs_trust_unless_it_is_installed(tmp_path):
    folder = gym(tmp_path)
    (folder / "tools.py").write_text("from goldsmith import calculate\n")
    pack = built([CANCELLING], load_domain(folder)).pack
    with opened(pack) as packed, pytest.raises(Untrusted):
        packed.all()
    # The installed domain has the same Python and other forms. The pack's own forms must be the ones that run.
    installed = load_domain(gym(tmp_path, rules=[], labels=[{"name": "members", "text": "Someone"}]))
    with opened(pack, known=[installed]) as packed:
        domain = packed.all()["gym"]
        assert set(domain.tools) == {"calculate", "cancel_booking"} and len(domain.rules) == 2
        assert domain.label(domain.start, "members", "m1") == "Ada Roy (m1)"


@pytest.mark.parametrize("format", FORMATS)
def test_every_export_is_written_and_those_that_carry_code_name_the_library(gym_pack, format):
    files = export_pack(gym_pack, format).files
    carries_code = format in ("tau2", "tolokaforge")
    assert (LIBRARY in files["README.md"].decode()) == carries_code
    assert any(name.endswith(f"/domains/gym/{FORMS_FILE}") for name in files) or not carries_code


def test_other_exports_gain_neither_the_library_nor_the_code():
    carried = carry({"banking": load_domain("banking")}, ENTRY)
    assert carried.libraries == () and not [name for name in carried.files if "form_kit" in name or "cel" in name]


def test_carried_forms_run_with_pydantic_and_cel_alone(tmp_path):
    domain = load_domain(banking_in_forms(tmp_path))
    tasks = [task for task in starter_tasks("banking") if not task.setup]
    calls = json.dumps([[{"tool": s.tool, "arguments": s.arguments} for s in task.golden] for task in tasks])
    expected = [o.failure.message if o.failure else o.result for t in tasks for o in replay(t, domain).outcomes]
    data = {"data.json": json.dumps(domain.start.data()).encode()}
    write_files({**carry({"banking": domain}, ENTRY).files, **data}, tmp_path / "carried")

    results = json.loads(run(sys.executable, "-c", ALONE, "cel_expr_python", cwd=tmp_path, input=calls))
    assert canonical(results) == canonical(expected) and len(results) > 20
    assert f"pip install {LIBRARY}" in run(sys.executable, "-c", ALONE, cwd=tmp_path, input=calls)
