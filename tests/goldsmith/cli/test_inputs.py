import shutil

from domains.kit import load_domain
from goldsmith.cli.inputs.task_inputs import load_inputs, stream_inputs
from support.paths import ROOT

RETAIL_DATA = ROOT / "domains/retail/db.json"


def test_a_template_is_read_as_the_same_tasks_each_time():
    template = min((ROOT / "data").rglob("*.template.yaml"))
    (first, errors), (again, _) = load_inputs(template), load_inputs(template)
    assert errors == []
    assert len({item.task.id for item in first}) == len(first) > 1
    assert [item.task for item in again] == [item.task for item in first]


def test_a_mapped_sheet_of_tau2_tasks_runs_on_the_data_beside_it(tmp_path):
    shutil.copy(RETAIL_DATA, tmp_path)
    (file := tmp_path / "a.csv").write_text("id,domain,Story,steps\na,tau2-retail,Hello,none\n")
    [item], _ = load_inputs(file, maps=["Story=request"])
    assert item.domain.data_file == tmp_path / "db.json"


def test_the_fallback_gives_what_the_disk_lacks_and_nothing_else(tmp_path):
    library, tau2 = load_domain(ROOT / "support/validation/library"), load_domain("tau2-retail", RETAIL_DATA)
    elsewhere = {library.name: library, "tau2-retail": tau2, "airline": library}
    (file := tmp_path / "a.yaml").write_text("".join(f"- {{id: a, domain: {name}}}\n" for name in elsewhere))
    found = [item.domain for item in stream_inputs(file, fallback=elsewhere.get)]
    assert found == [library, tau2, load_domain("airline")]
