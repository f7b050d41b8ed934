import shutil

import pytest

from basics.errors import InputError
from review_queue import SOLO, Refused, Workspace
from review_queue.domains import catalog
from review_queue.store import backups
from review_queue.tasks import drafts
from review_queue.trials import models
from support.review_queue.office import task


def test_an_empty_workspace_never_replaces_a_backup(office, workspace, tmp_path):
    drafts.save(workspace, "ana", task())
    backups.back_up(workspace, file := tmp_path / "monday.backup")
    kept = file.read_bytes()
    with Workspace(tmp_path / "mistyped", url="") as empty:
        with pytest.raises(InputError, match="is empty"):
            backups.back_up(empty, file)
        assert backups.back_up(empty, tmp_path / "new.backup") == 0
    assert file.read_bytes() == kept


def test_a_models_name_cannot_carry_an_address(workspace):
    with pytest.raises(Refused, match="address"):
        models.add(workspace, SOLO, "huggingface/http://127.0.0.1/v1")
    assert models.added(workspace) == []


def test_the_cache_may_be_a_link_to_another_disk(office, workspace, tmp_path):
    shutil.rmtree(cache := workspace.folder / "cache")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    cache.symlink_to(elsewhere)
    assert catalog.domain(workspace, task().domain).tools
