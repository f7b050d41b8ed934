from authoring.generating import Plan
from domains.kit import load_domain
from review_queue import SOLO
from review_queue.background import jobs, worker
from review_queue.batches import batches, generating
from review_queue.domains import catalog
from review_queue.tasks import drafts
from review_queue.trials import trial_results
from support.pages.app import checked, choose, click, open_page, widget, words
from support.review_queue.office import LAMPS
from trials.results import TrialResult


def test_the_form_narrows_a_run_and_says_why_it_fell_short(workspace):
    catalog.adopt(workspace, load_domain(LAMPS))
    app = choose(open_page("generate", domain="lamps"), "Outcomes", "Refusal")
    widget(app.slider, "Requests in a task").set_value((1, 1))
    assert "Waiting for its turn" in str(click(app, "Generate").get("progress")[0].proto)
    worker.drain(workspace)
    assert "of 50 tasks could be made" in words(checked(app.run()))
    tasks = [drafts.load(workspace, ref).task for ref in batches.task_refs(workspace, 1)]
    assert {tuple(ask.outcome for ask in task.asks) for task in tasks} == {("refused",)}


def test_trials_lead_to_more_like_the_hard_tasks_and_to_archiving_the_easy(workspace):
    catalog.adopt(workspace, lamps := load_domain(LAMPS))
    generating.start(workspace, SOLO, "lamps", Plan(2, sizes=(1,)))
    worker.drain(workspace)
    worker.drain(workspace)  # The first made the tasks, and this checks them.
    hard, easy = [drafts.load(workspace, ref).task for ref in batches.task_refs(workspace, 1)]
    about = {"domain": "lamps", "domain_version": lamps.version, "agent": "scripted"}
    for task in (hard, easy):
        result = TrialResult(id=task.id, task=task.id, revision=task.revision, passed=task is easy, **about)
        trial_results.store(workspace, SOLO, [(task, result)])

    app = open_page("generate", domain="lamps")
    checked(widget(app.segmented_control, "What to aim at").set_value("Like those that a model fails").run())
    assert "1 of the 2 composed tasks played" in words(app)
    click(app, "Generate")
    assert jobs.recent(workspace)[0].title == "Like 1 task of which scripted passes 0% to 50%"

    app = open_page("batch", id="1", view="Difficulty")
    assert f"This archives {easy.id}." in words(app) and "This archives 2 drafts" in words(app)
    assert "2 drafts lamps" in words(app)
    assert "1 archived" in words(click(app, "Archive them"))
    assert [ref.id for ref in batches.task_refs(workspace, 1)] == [hard.id]
