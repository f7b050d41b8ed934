import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from packs import archives, build_pack, read_pack, verify_pack
from packs.archives import zipped
from packs.exporting import export_pack
from packs.installing import installable
from packs.packed_domains import Untrusted
from support.packs.samples import FORBIDDEN, built, entries, repacked

TOOLS = "domains/phones/tools.py"


@pytest.fixture(scope="module")
def pack():
    return built().pack


def test_built_in_code_needs_no_trust_and_a_packs_own_does(mixed_pack, phones):
    partly = verify_pack(mixed_pack)
    assert (partly.result, partly.replayed) == ("incomplete", 2)
    assert "--trust" in partly.not_run[0]
    for whole in (verify_pack(mixed_pack, trust=True, recheck=True), verify_pack(mixed_pack, [phones])):
        assert (whole.result, whole.replayed, whole.problems) == ("verified", 8, ())


def test_a_packs_code_runs_only_when_trusted(pack, phones, tmp_path):
    mark = tmp_path / "ran"
    marking = repacked(pack, True, **{TOOLS: pack.files[TOOLS] + f"\nopen({str(mark)!r}, 'w').close()\n".encode()})
    assert verify_pack(marking, [phones]).result == "incomplete"
    with pytest.raises(Untrusted):
        export_pack(marking, "jsonl", [phones])
    with pytest.raises(Untrusted), installable(marking, marking.manifest.domains, trust=False):
        pass
    assert not mark.exists()
    assert verify_pack(marking, trust=True).problems == (
        "The domain phones is not the version that the manifest names.",
    )
    assert mark.exists()


def test_a_domain_cannot_extend_a_folder_outside_the_pack(pack, phones):
    settings = "domains/phones/domain.toml"
    stray = repacked(pack, True, **{settings: f"extends = '{phones.folder}'\n".encode() + pack.files[settings]})
    with pytest.raises(InputError, match="not a folder beside it"), installable(stray, stray.manifest.domains, True):
        pass


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"README.md": b"All is well."}, "README.md was changed"),
        ({"evidence.jsonl": None}, "evidence.jsonl is missing"),
        ({"domains/phones/more.py": b""}, "more.py is not in the manifest"),
    ],
)
def test_any_change_to_the_files_is_found(pack, changes, problem):
    verification = verify_pack(repacked(pack, **changes), trust=True)
    assert (verification.result, verification.replayed) == ("failed", 0)
    assert problem in verification.problems[0]


def test_a_wrong_end_state_is_found_even_under_good_hashes(pack, phones):
    wrong = repacked(pack, True, **{"expected.jsonl": pack.files["expected.jsonl"].replace(b"24.75", b"1")})
    assert "upgrade (phones): The end state is not the expected one" in verify_pack(wrong, [phones]).problems[-1]


def test_rechecking_does_not_take_the_evidence_on_faith(phones):
    [entry] = entries([FORBIDDEN])
    flattered = entry.model_copy(update={"report": entry.report.model_copy(update={"findings": ()})})
    pack = build_pack("sample", [flattered], {"phones": phones}).pack
    assert verify_pack(pack, [phones]).result == "verified"
    assert "owes money" in " ".join(verify_pack(pack, [phones], recheck=True).problems)


def test_a_pack_that_a_desktop_zipped_again_is_the_same_pack(pack):
    files = {f"sample/{name}": content for name, content in pack.files.items()}
    again = read_pack(zipped({**files, "__MACOSX/._sample": b"x", "sample/.DS_Store": b"x"}, compress=True))
    assert (again.digest, again.damage) == (pack.digest, [])


def test_a_newer_format_is_refused_by_name(pack):
    with pytest.raises(InputError, match=r"in format 2, and this Goldsmith reads format 1\. Upgrade"):
        repacked(pack, **{"manifest.json": json.dumps({"format": 2, "other": []}).encode()})


@pytest.mark.parametrize("name", ["../x", "/x", "a/../../x", "a\\x", "C:x", "readme.md", "README.md/x"])
def test_unsafe_names_are_refused(pack, name):
    with pytest.raises(InputError, match=r"not safe|both a file and a folder"):
        repacked(pack, **{name: b""})


def test_an_archive_past_the_limits_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 1 << 20)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 5)
    for files in ({"big": bytes(2 << 20)}, {str(number): b"" for number in range(6)}):
        with pytest.raises(InputError, match="may hold 1 MB in 5 files"):
            read_pack(zipped(files, compress=True))


def test_other_files_are_not_taken_for_packs():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("manifest.json", "{}")
    for content in (b"", b"id: x", zipped({}), zipped({"manifest.json": b"[" * 100_000}), buffer.getvalue()):
        with pytest.raises(InputError, match="not a pack"):
            read_pack(content)


@given(st.data())
def test_a_damaged_file_gives_a_message_or_the_same_pack(pack, data):
    at = data.draw(st.integers(0, len(pack.content) - 1))
    rest = data.draw(st.sampled_from([b"", bytes([pack.content[at] ^ 0xFF]) + pack.content[at + 1 :]]))
    try:
        damaged = read_pack(pack.content[:at] + rest)
        damaged.require_intact()
    except InputError:
        return
    assert damaged.files == pack.files


def test_a_canary_cannot_bring_markup_into_later_versions(pack):
    manifest = {**json.loads(pack.files["manifest.json"]), "canary": "`\n![](picture.png)"}
    with pytest.raises(InputError, match="canary"):
        read_pack(zipped({**pack.files, "manifest.json": json.dumps(manifest).encode()}))
