import json

import pytest
import yaml

from domains.kit import Call, load_domain
from packs import Options, read_pack, verify_pack
from packs.exporting import export_pack
from support.packs.samples import UPGRADE, built


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_datasets_loads_rows_that_lead_to_the_expected_state(format, mixed_pack, phones, tmp_path, monkeypatch):
    for name, value in {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(tmp_path / "home")}.items():
        monkeypatch.setenv(name, value)
    datasets = pytest.importorskip("datasets")
    folder = tmp_path / "rows"
    export_pack(mixed_pack, format, [phones]).write(folder)
    loaded = datasets.load_dataset(str(folder), cache_dir=str(tmp_path / "cache"))
    assert {(row["domain"], row["id"]): split for split in loaded for row in loaded[split]} == mixed_pack.splits
    for row in (row for split in loaded.values() for row in split if row["domain"] == "phones"):
        data = json.loads((folder / "domains/phones/db.json").read_text())
        state = load_domain(phones.folder, with_changes(data, row["start_changes"], tmp_path / row["revision"])).start
        for step in json.loads(row["golden"]):
            state = phones.apply(state, Call(step["tool"], step["arguments"], step["actor"])).after
        end = with_changes(data, row["expected_changes"], tmp_path / "end")
        assert json.loads(json.dumps(state.data())) == json.loads(end.read_text())
    assert verify_pack(read_pack(folder / "pack.zip"), [phones]).result == "verified"


@pytest.mark.parametrize(
    ("licence", "id"), [("CC BY 4.0", "cc-by-4.0"), ("MIT", "mit"), ("", "unknown"), ("Ours: for one lab", "other")]
)
def test_the_readme_is_the_data_card_with_a_licence_that_the_hub_knows(licence, id, phones):
    pack = built([UPGRADE], options=Options(licence=licence)).pack
    _, keys, body = export_pack(pack, "jsonl", [phones]).files["README.md"].decode().split("---\n", 2)
    assert yaml.safe_load(keys)["license"] == id
    assert pack.card in body


def with_changes(data, changes, file):
    for key, record in json.loads(changes).items():
        table, id = key.split("/", 1)
        data[table][id] = record
    file.write_text(json.dumps(data))
    return file
