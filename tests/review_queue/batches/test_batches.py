import io
import zipfile

import pytest

from authoring.edits import edited
from authoring.generating import Plan
from basics.errors import GoldsmithError
from packs import verify_pack
from review_queue import TaskRef
from review_queue.background import jobs, worker
from review_queue.batches import batches, difficulty, generating, samples
from review_queue.domains import catalog
from review_queue.packs import releases
from review_queue.review import checks, reviews
from review_queue.review.stages import Stage
from review_queue.tasks import drafts, families, search
from review_queue.trials import trial_results
from support.review_queue.office import edited_lamps
from trials.results import TrialResult

SIZE = 4


def generated(workspace, plan=None, who="ana"):
    job = generating.start(workspace, who, "lamps", plan or Plan(SIZE, sizes=(1, 2)))
    worker.drain(workspace)
    checks.run_waiting(workspace)
    job = jobs.job(workspace, job.id)
    assert job.state == jobs.DONE, job.message
    return job.result["batch"]


def stages(workspace, batch):
    return batches.batch(workspace, "lea", batch).stages


def read_all(workspace, batch):
    for drawn in samples.sample_of(workspace, batch).unread:
        samples.find_right(workspace, "lea", drawn.number)


def test_a_pack_credits_a_person_only_with_the_tasks_that_they_read(office, workspace):
    batch = generated(workspace)
    assert stages(workspace, batch) == {"draft": SIZE}
    with pytest.raises(GoldsmithError, match="takes the lead role"):
        samples.draw(workspace, "rex", batch, 2)
    samples.draw(workspace, "lea", batch, 2)
    with pytest.raises(GoldsmithError, match="has its sample"):
        samples.draw(workspace, "lou", batch, 2)
    with pytest.raises(GoldsmithError, match="2 to go"):
        samples.accept(workspace, "lea", batch)
    faulty, right = samples.sample_of(workspace, batch).tasks
    samples.find_faulty(workspace, "lea", faulty.number, "Nobody would ask this.")
    with pytest.raises(GoldsmithError, match="for good"):
        samples.find_right(workspace, "lou", faulty.number)
    samples.find_right(workspace, "lou", right.number)
    assert samples.accept(workspace, "lea", batch) == SIZE - 1
    assert stages(workspace, batch) == {"approved": SIZE - 1, "returned": 1}

    pack = releases.release(workspace, "lea", "lamps").pack
    signed = {id: [one.reviewer for one in evidence.sign_offs] for (_, id), evidence in pack.evidence.items()}
    assert {id: names for id, names in signed.items() if names} == {right.task.id: ["lou"]}
    for (_, id), evidence in pack.evidence.items():
        sample = evidence.sample
        assert (sample.size, sample.drawn, sample.found_faulty, sample.was_read) == (SIZE, 2, 1, id == right.task.id)
    archive = zipfile.ZipFile(io.BytesIO(pack.content))
    card = archive.read(min((name for name in archive.namelist() if name.endswith("README.md")), key=len)).decode()
    assert "Approved by sample: 3 of 3. No person reviewed 2 of those." in card
    assert "at most 3 of the 4 (75.0%)" in card
    assert not verify_pack(pack, trust=True).problems


def test_a_sample_stands_for_no_edited_task_and_for_no_later_round(office, workspace):
    batch = generated(workspace)
    samples.draw(workspace, "lea", batch, 1)
    read_all(workspace, batch)
    changed, reopened, *_ = batches.task_refs(workspace, batch)
    task = drafts.load(workspace, changed).task
    office.edit(edited(task, metadata=edited(task.metadata, notes="Edited.")))
    checks.run_waiting(workspace)
    assert samples.accept(workspace, "lea", batch) == SIZE - 1
    assert office.seen(changed.id).stage == "draft"

    reviews.reopen(workspace, "lea", reopened, "Look again.")
    for reviewer in ("rex", "ria"):
        reviews.decide(workspace, reviewer, office.seen(reopened.id), "approve")
    evidence = releases.preview(workspace, "lamps").pack.evidence[reopened]
    assert evidence.sample is None
    assert [one.reviewer for one in evidence.sign_offs] == ["rex", "ria"]


def test_a_sample_lapses_with_its_domain_and_skips_no_trials(office, workspace, tmp_path):
    batch = generated(workspace)
    samples.draw(workspace, "lea", batch, 1)
    read_all(workspace, batch)
    catalog.adopt(workspace, edited_lamps(tmp_path, "tools.py", "\n", "\n# Another version.\n"))
    with pytest.raises(GoldsmithError, match="no sample under the present version"):
        samples.accept(workspace, "lea", batch)
    checks.run_waiting(workspace)
    office.use(Stage("peer"), Stage("played", kind="trials"))
    samples.draw(workspace, "lea", batch, 1)
    read_all(workspace, batch)
    samples.accept(workspace, "lea", batch)
    assert stages(workspace, batch) == {"played": SIZE}


def test_a_stopped_job_adds_nothing_and_a_repeated_one_nothing_twice(office, workspace, monkeypatch):
    job = generating.start(workspace, "ana", "lamps", Plan(2))
    real = generating.generate

    def stopping(*arguments, **options):
        jobs.cancel(workspace, "ana", job.id)
        return real(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(generating, "generate", stopping)
        worker.drain(workspace)
    assert search.refs(workspace) == []
    for _ in range(2):
        jobs.resume(workspace, "ana", job.id)
        worker.drain(workspace)
    assert len(search.refs(workspace, search.Filter(drafted_by="generator", tag="batch 1"))) == 2
    assert len(search.refs(workspace)) == 2


def test_trials_choose_what_to_make_more_of_and_what_to_keep(office, workspace):
    batch = generated(workspace, Plan(3, sizes=(1,)))
    hard, easy, unplayed = [drafts.load(workspace, ref).task for ref in batches.task_refs(workspace, batch)]
    about = {"domain": "lamps", "domain_version": catalog.domain(workspace, "lamps").version, "agent": "scripted"}
    played = [
        (task, TrialResult(id=task.id, task=task.id, revision=task.revision, passed=task is easy, **about))
        for task in (hard, easy)
    ]
    trial_results.store(workspace, "lea", played)
    like = difficulty.played_in(workspace, "lamps")["scripted"].within((0, 0.5))
    assert like == [hard]
    [more] = batches.task_refs(workspace, generated(workspace, Plan(1, like=tuple(like))))
    assert drafts.load(workspace, more).task.metadata.family == hard.metadata.family
    assert difficulty.keep_within(workspace, "ana", batch, "scripted", (0, 0.5)) == 1
    assert [ref.id for ref in batches.task_refs(workspace, batch)] == [hard.id, unplayed.id]


def test_more_like_a_composed_task_goes_through_its_intent(office, workspace):
    [ref] = batches.task_refs(workspace, generated(workspace, Plan(1, sizes=(1,), outcomes=("allowed",))))
    found = families.propose(workspace, families.family_of(workspace, "ana", ref), 2)
    families.add(workspace, "ana", found.tasks.values())
    for ending in ("-01", "-02"):
        assert checks.summary_now(workspace, TaskRef("lamps", ref.id + ending)).witness == "composed"
    gathered = batches.gather_unbatched(workspace, "lea", "lamps")
    assert batches.discard(workspace, "lea", gathered) == 2
