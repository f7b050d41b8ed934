import threading

import pytest

from review_queue import SOLO, Workspace
from review_queue.background import jobs


@pytest.mark.slow
def test_a_stopped_job_that_still_waits_for_a_reply_holds_up_no_other(tmp_path):
    replied, ended = threading.Event(), threading.Event()

    def handle(run):
        if run.request["waits"]:
            jobs.cancel(run.workspace, SOLO, run.id)
            replied.wait(60)
            ended.set()

    with Workspace(tmp_path, "") as workspace:
        with workspace.write() as tx:
            ids = [jobs.add(tx, SOLO, "trials", "A run", (), {"waits": waits}, 1).id for waits in (True, False)]
        while jobs.run_next_until_stopped(workspace, {"trials": handle}):
            pass
        assert not ended.is_set()
        assert [jobs.job(workspace, id).state for id in ids] == [jobs.CANCELLED, jobs.DONE]
        replied.set()
        assert ended.wait(60)
