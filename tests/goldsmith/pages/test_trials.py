"""The pages for trials, models and a model's help."""

import json

import pytest

from goldsmith.pages.parts.widgets.inputs import keyed
from review_queue import SOLO, TaskRef
from review_queue.background import worker
from review_queue.packs import releases
from review_queue.tasks import drafts
from review_queue.trials import models, trial_results, trial_runs
from support.packs.samples import approve, reworded
from support.pages.app import checked, choose, click, open_page, plain, widget, words
from support.pages.team import AS_TYPED, form_team
from support.trials import chess
from support.trials.chess import OPEN_TASK, TASK, VAGUE, failing, judge, on_the_card, passing
from support.trials.scripted_server import fault
from task_format import Task

pytestmark = pytest.mark.usefixtures("server")


def with_trials(workspace, task, *results):
    drafts.save(workspace, SOLO, task)
    trial_results.store(workspace, SOLO, [(task, result) for result in results])


class Tab:
    """One tab of the editor, which AppTest would forget at each run."""

    def __init__(self, workspace, task, name):
        self.workspace, self.ref, self.name = workspace, drafts.save(workspace, SOLO, task).ref, name
        self.key = keyed("editing", SOLO, "retail", task.id)
        self.app = open_page("editor", {f"{self.key}:tab": name}, domain="retail", id=task.id)

    def do(self, action, *arguments):
        self.app.session_state[f"{self.key}:tab"] = self.name
        return action(self.app, *arguments)

    def ask(self, kind):
        self.do(lambda app: checked(widget(app.radio, "What should it do").set_value(kind).run()))
        self.do(click, "Ask the model")
        self.app.session_state[f"{self.key}:asked"].answer.exception(120)
        return words(self.do(lambda app: checked(app.run())))

    @property
    def stored(self):
        return drafts.load(self.workspace, self.ref).task


@pytest.fixture
def writer(workspace, server):
    models.add(workspace, SOLO, "writer", server.url)
    return lambda *answers: server.play(writer=[json.dumps(answer) for answer in answers])


def test_with_no_model_the_pages_say_how_to_set_one_up(workspace):
    assert "No model is set up" in words(open_page("trials"))
    assert "No model is set up" in words(Tab(workspace, TASK, "Model's help").app)
    assert "Goldsmith never stores or logs a key" in words(open_page("models"))


def test_a_model_that_does_not_answer_says_why(workspace, server):
    models.add(workspace, SOLO, "mine", server.url)
    server.play(mine=[fault(401, "No such key."), "It is noon."])
    app = open_page("models")
    assert "No such key." in words(click(app, "Try it"))
    assert "did not call a tool" in words(click(app, "Try it"))
    assert "No model is set up" in words(click(app, "Remove the model"))


@pytest.mark.parametrize(
    ("tab", "shown"),
    [
        ("Report", "1 of 3 (33%)"),
        ("Tasks", "1 of 3 scored trials passed; 1 spoiled; 1 more lost"),
        ("Labels", "another end state is just as right"),
        ("Transcripts", "the provider failed"),
        ("Training data", "left out: 2 of 4"),
    ],
)
def test_each_tab_shows_its_denominator(workspace, tab, shown):
    lost = failing(OPEN_TASK, trial=3, ended="provider_error")
    with_trials(workspace, OPEN_TASK, passing(OPEN_TASK), failing(OPEN_TASK, trial=1), on_the_card(trial=2), lost)
    page = words(open_page("trials", {"trials:tab": tab}))
    assert shown in page and "1 of 4 trials were lost" in page


def test_a_report_of_lost_trials_alone_still_shows(workspace):
    with_trials(workspace, TASK, failing(ended="crash"))
    assert "none scored" in words(open_page("trials"))


def test_a_transcript_shows_what_was_said_as_it_was_said(workspace):
    with_trials(workspace, TASK, judge(TASK, AS_TYPED, (AS_TYPED, {AS_TYPED: 1}), AS_TYPED, agent=AS_TYPED))
    assert words(open_page("trial", id="chess-0")).count(AS_TYPED) >= 4
    assert "no such trial" in words(open_page("trial", id="nope"))


def test_a_reviewer_overrules_with_a_reason_and_an_author_only_reads(workspace):
    with_trials(workspace, OPEN_TASK, on_the_card())
    form_team(workspace)
    assert "Overrule" not in [button.label for button in open_page("trial", as_="ana", id="chess-open-0").button]
    app = open_page("trial", as_="ben", id="chess-open-0")
    assert "Write your reason first" in words(click(app, "Overrule"))
    widget(app.text_input, "Reason").set_value("PayPal is implied.")
    assert "Overruled by ben. PayPal is implied." in words(click(app, "Overrule"))


def test_a_pack_s_trials_play_the_revisions_that_it_holds(workspace, server):
    approve(workspace, [TASK])
    releases.release(workspace, SOLO, "games")
    drafts.save(workspace, SOLO, reworded(TASK), TASK.revision)
    server.play(agent=chess.AGENT, customer=chess.CALLER)
    trial_runs.start(workspace, SOLO, trial_results.in_pack(workspace, "games", "1.0.0"), [server.settings()], 2)
    assert "Waiting for its turn" in plain(open_page("trials").get("progress")[0].proto.text)
    worker.drain(workspace)
    app = open_page("packs")
    app.query_params.update(name="games", version="1.0.0")
    assert "2 of 2 scored trials passed" in words(checked(app.run()))
    assert "2 of 2 (100%)" in words(open_page("trials", pack="games", version="1.0.0"))
    assert "No model has played this revision" in words(Tab(workspace, reworded(TASK), "Trials").app)


def test_a_draft_changes_nothing_until_it_is_accepted(workspace, writer):
    writer(*[chess.draft_of(TASK)] * 3)
    tab = Tab(workspace, blank := Task(id="new", domain="retail", customer=chess.CUSTOMER), "Model's help")
    tab.do(choose, "Clause to test", "exchange.same-product")
    shown = tab.ask("Draft a task")
    assert "From a model" in shown and "The checks on this proposal" in shown and tab.stored == blank
    tab.do(click, "Use it here")
    assert (tab.stored.golden, tab.stored.provenance.name) == (TASK.golden, "openai/writer")


def test_a_rewrite_can_become_a_task_of_the_same_family(workspace, writer):
    writer(TASK.prompt.model_dump() | {"instructions": "You sigh a lot."})
    tab = Tab(workspace, TASK, "Model's help")
    assert "You sigh a lot." in tab.ask("Change the pressure")
    tab.do(click, "Save it as a new task")
    new = drafts.load(workspace, TaskRef("retail", "chess-1")).task
    assert (tab.stored, new.pressure, new.metadata.family) == (TASK, "insistent", "chess")


def test_only_a_pin_that_holds_can_be_added(workspace, writer):
    writer(*[chess.pin(highest="price")] * 3, chess.pin(lowest="price"))
    tab = Tab(workspace, VAGUE, "Model's help")
    assert "The checks reject it" in tab.ask("Propose pins")
    assert "Add this pin" not in [button.label for button in tab.app.button]
    tab.do(click, "Dismiss")
    tab.ask("Propose pins")
    assert "Added" in words(tab.do(click, "Add this pin"))
    assert tab.stored.steps[2].pins["new_item_ids[0]"].lowest == "price"


def test_a_second_opinion_and_a_failure_are_both_shown(workspace, writer):
    writer({"doubts": [{"problem": AS_TYPED, "step": 3}]})
    tab = Tab(workspace, TASK, "Model's help")
    assert f"Step 3 {AS_TYPED}" in tab.ask("Second opinion")
    tab.do(click, "Dismiss")
    assert "no usable answer" in tab.ask("Second opinion")
