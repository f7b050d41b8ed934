import shutil

import pytest

from basics.errors import InputError
from domains.kit import load_domain
from packs import Options
from packs.packed_domains import Untrusted
from review_queue import OPERATOR, SOLO, Conflict, TaskRef, Workspace
from review_queue.background import jobs
from review_queue.background.worker import drain
from review_queue.domains import catalog
from review_queue.packs import deliveries, releases
from review_queue.tasks import drafts, search
from review_queue.tasks.importing import import_tasks
from support.packs.samples import (
    EXTRAS,
    PHONES,
    REFUSAL,
    TRANSFER,
    approve,
    built,
    repacked,
    reworded,
    shop_tasks,
    small_shop,
    with_phones,
)


@pytest.fixture
def workspace(new_workspace):
    return with_phones(new_workspace())


@pytest.fixture
def theirs(new_workspace):
    return new_workspace()


def test_two_workspaces_with_the_same_approvals_give_the_same_bytes(workspace, tmp_path):
    result = releases.release(workspace, SOLO, "calls")
    with with_phones(Workspace(tmp_path / "other")) as other:
        assert releases.release(other, OPERATOR, "calls").pack.content == result.pack.content
    assert [(out.task, out.reason) for out in result.left_out] == [("transfer", "It is a draft.")]
    assert "Self-reviewed: 4 of 4" in result.pack.card
    assert [s.stage for s in result.pack.evidence["phones", "upgrade"].sign_offs] == ["peer review", "expert review"]


def test_a_version_is_made_once_and_never_changes(workspace):
    first = releases.release(workspace, SOLO, "calls", options=Options(licence="MIT")).pack
    assert releases.release(workspace, SOLO, "calls").pack.content == first.content
    approve(workspace, [TRANSFER])
    with pytest.raises(InputError, match=r"Use 1\.1\.0"):
        releases.release(workspace, SOLO, "calls", "1.0.0")
    job = releases.start_release(workspace, SOLO, "calls")
    drain(workspace)
    assert jobs.job(workspace, job.id).result == {"name": "calls", "version": "1.1.0"}
    assert [release.title for release in releases.releases(workspace)] == ["calls 1.1.0", "calls 1.0.0"]
    assert releases.pack(workspace, "calls", "1.0.0").content == first.content
    assert releases.options_of(workspace, "calls").licence == "MIT"


def test_an_edit_or_a_change_to_the_domain_keeps_a_task_out(workspace, tmp_path):
    drafts.save(workspace, SOLO, reworded(REFUSAL), REFUSAL.revision)
    tools = shutil.copytree(PHONES, tmp_path / "phones") / "tools.py"
    tools.write_text(tools.read_text().replace("extras += extras", "extras += [*extras, 'news']"))
    catalog.adopt(workspace, load_domain(tools.parent))
    result = releases.preview(workspace, "calls")
    assert {out.task for out in result.left_out} == {"refusal", "transfer", EXTRAS.id}
    assert releases.releases(workspace) == []


def test_a_fault_after_delivery_reopens_the_task_and_names_its_packs(workspace):
    for name in ("calls", "more"):
        releases.release(workspace, SOLO, name)
    ref = TaskRef("phones", "upgrade")
    held = deliveries.report_fault(workspace, SOLO, ref, "The price is ambiguous.")
    assert [one.release.title for one in held] == ["more 1.0.0", "calls 1.0.0"]
    assert drafts.load(workspace, ref).summary.stage == "returned"
    following = releases.release(workspace, SOLO, "calls")
    assert following.pack.title == "calls 2.0.0"
    assert {change.task for change in following.difference.tasks} == {"upgrade", EXTRAS.id}
    assert deliveries.faults_in(workspace, "calls", "1.0.0") == [deliveries.Fault(ref, "The price is ambiguous.")]
    assert deliveries.faults_in(workspace, "calls", "2.0.0") == []


def test_a_domains_code_is_installed_only_by_the_command_line_and_on_trust(theirs, mixed_pack):
    for who, trust in ((OPERATOR, False), (SOLO, True)):
        with pytest.raises(Untrusted, match="--trust"):
            deliveries.import_pack(theirs, who, mixed_pack, trust=trust)
    assert not search.refs(theirs) and "tau2-retail" not in catalog.names(theirs)
    arrival = deliveries.import_pack(theirs, OPERATOR, mixed_pack, trust=True)
    assert arrival.summary == "Imported mixed 1.0.0. Tasks: 8 added."
    assert search.counts(theirs, "stage") == {"draft": 8}
    for packed in mixed_pack.manifest.domains:
        assert not packed.has_tasks or catalog.domain(theirs, packed.name).version == packed.version
    assert releases.pack(theirs, "mixed").content == mixed_pack.content
    assert deliveries.import_pack(theirs, SOLO, mixed_pack).summary.endswith("8 unchanged.")


def test_a_domain_that_extends_a_folder_beside_it_is_installed_whole(theirs, tmp_path):
    shutil.copytree(PHONES, tmp_path / "common" / "Base")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "domain.toml").write_text('name = "mine"\nextends = "../common/Base"\n')
    mine = load_domain(tmp_path / "mine")
    deliveries.import_pack(
        theirs, OPERATOR, built([REFUSAL.model_copy(update={"domain": "mine"})], mine).pack, trust=True
    )
    assert catalog.domain(theirs, "mine").version == mine.version


def test_a_domain_in_use_is_replaced_only_on_request(theirs, tmp_path):
    shop = small_shop(tmp_path)
    first, second = shop_tasks(shop)
    import_tasks(theirs, SOLO, [first])
    pack = built([second], shop).pack
    assert "--adopt" in deliveries.import_pack(theirs, SOLO, pack).notes[0]
    assert catalog.domain(theirs, "retail").version == load_domain("retail").version
    deliveries.import_pack(theirs, OPERATOR, pack, adopt=True)
    assert catalog.domain(theirs, "retail").version == shop.version


def test_a_pack_that_is_wrong_or_takes_anothers_name_is_not_imported(workspace):
    pack = built().pack
    wrong = repacked(pack, True, **{"expected.jsonl": pack.files["expected.jsonl"].replace(b"24.75", b"1")})
    with pytest.raises(InputError, match="fails verification"):
        deliveries.import_pack(workspace, SOLO, wrong)
    releases.release(workspace, SOLO, "sample")
    with pytest.raises(Conflict, match="a pack never changes"):
        deliveries.import_pack(workspace, SOLO, pack)
