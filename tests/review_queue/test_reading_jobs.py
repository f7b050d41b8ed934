"""Models read the workspace's tasks in the background, through litellm and a scripted server."""

import pytest

from domains.kit import load_domain
from review_queue import OPERATOR, Refused
from review_queue.background import jobs, worker
from review_queue.readings import requests, settings
from review_queue.readings.settings import ReadingSettings
from review_queue.tasks import drafts, importing
from review_queue.trials import models
from support.review_queue.office import LAMPS, ref, task
from support.trials.readers import answer_of, reader
from support.trials.scripted_server import fault

pytestmark = pytest.mark.slow


@pytest.fixture
def readers(office, workspace, server):
    red = reader(answer_of(task(), load_domain(LAMPS)))
    server.play(one=red, two=red)
    for name in ("one", "two"):
        models.add(workspace, OPERATOR, name, server.url)


def test_with_no_model_nothing_is_queued_and_the_button_says_why(office, workspace, server):
    office.submit(read=False)
    assert jobs.recent(workspace) == []
    with pytest.raises(Refused, match="No model reads lamps"):
        requests.start(workspace, "ana", [ref()])


def test_submitting_starts_one_job_for_the_tasks_that_pass(office, workspace, server, readers):
    tasks = [task("agrees"), task("differs", colour="blue"), task("fails", lamp="L300")]
    importing.import_tasks(workspace, "ana", tasks, submit=True)
    worker.drain(workspace)
    [job] = jobs.recent(workspace)
    assert (job.state, job.done, job.message) == ("done", 2, "2 readings made.")
    assert (office.seen("agrees").verdict, office.seen("agrees").witness) == ("valid", "model")
    assert not office.screen("rex", "agrees").blind and office.screen("rex", "differs").blind
    assert "reading-differs" in [finding.code for finding in office.screen("ana", "differs").standing.questions]
    assert not server.sent_to("two")


def test_each_model_reads_a_prompt_once(office, workspace, readers):
    def read():
        [job] = requests.start(workspace, "ana", [ref()])
        worker.drain(workspace)
        return jobs.job(workspace, job.id).done

    settings.change(workspace, "lea", "lamps", ReadingSettings(readers=2))
    drafts.save(workspace, "ana", task())
    with pytest.raises(Refused, match="author role"):
        requests.start(workspace, "rex", [ref()])
    assert (read(), office.seen().witness, read()) == (2, "model", 0)
    office.edit(task(more="You are calm."))
    assert (read(), office.seen().witness) == (2, "model")


def test_a_job_that_leaves_a_task_unread_fails_and_says_why(office, workspace, server, readers):
    server.play(one=lambda request: fault(401, "No such key."))
    office.submit(read=False)
    worker.drain(workspace)
    job = requests.latest_job(workspace, ref())
    assert job.state == "failed" and "1 of 1 reading could not be made" in job.message and "No such key" in job.message
    assert office.seen().only_unread and office.approve("rex").witness == "person"
