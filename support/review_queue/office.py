"""A workspace with test accounts, a clock that tests move, and model-drafted tasks about lamps."""

import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from authoring.line_ups import LineUp
from domains.kit import load_domain
from review_queue import OPERATOR, TaskRef
from review_queue.domains import catalog
from review_queue.people import accounts
from review_queue.readings import stored_readings
from review_queue.review import checks, configuring, line_ups, review_screen, reviews
from review_queue.review.blindness import line_up_of
from review_queue.review.stages import Stage
from review_queue.tasks import drafts
from review_queue.tasks.summaries import task_row
from task_format import Task
from validation.readings import Reading, ReadingCall

LAMPS = Path(__file__).with_name("lamps")
TWO_STAGES = (Stage("peer"), Stage("expert"))
TEAM = {"root": "admin", "ana": "author", "abe": "author", "lea": "lead", "lou": "lead"}
TEAM |= dict.fromkeys(("rex", "ria", "roy"), "reviewer")


def task(id="t", lamp="L100", colour="red", more="", **fields):
    """It passes the checks as it is. Gold raises a question, L300 breaks a rule, and L999 does not replay."""
    golden = [
        {"tool": "get_lamp", "arguments": {"lamp_id": lamp}},
        {"tool": "paint", "arguments": {"lamp_id": lamp, "colour": colour}},
    ]
    prompt = {"request": f"Paint lamp {lamp} {colour}.", "persona": more}
    about = {"id": id, "domain": "lamps", "provenance": {"drafted_by": "model"}}
    return Task.model_validate({**about, "prompt": prompt, "golden": golden, **fields})


def ref(id="t"):
    return TaskRef("lamps", id)


def edited_lamps(folder, file, old, new):
    """Another version of the domain."""
    copy = shutil.copytree(LAMPS, Path(tempfile.mkdtemp(dir=folder), "lamps"))
    text = (copy / file).read_text()
    assert old in text
    (copy / file).write_text(text.replace(old, new, 1))
    return load_domain(copy)


def agreeing(one, reader="model:stand-in", **more):
    """A reading that a test makes up from the golden path, to stand for a reader who agrees."""
    writes = [ReadingCall.of(step.call) for step in one.golden]
    return Reading(task=one.id, reader=reader, writes=writes, outcome_only=True, **more)


def give_reading(workspace, task_ref, reading=None, **more):
    """Stores a reading of the latest revision, by default one that agrees, and returns the task's summary."""
    stored = drafts.load(workspace, task_ref)
    with workspace.write() as tx:
        reading = reading or agreeing(stored.task, **more)
        stored_readings.keep(tx, task_row(tx, task_ref), reading, stored.summary.revision)
    return checks.summary_now(workspace, task_ref)


def right_pick(workspace, who, task_ref):
    """The pick that agrees with the golden path, in the set of the line-up that this person has before them."""
    turn = line_ups.turn(workspace, who, drafts.load(workspace, task_ref).summary)
    with workspace.read() as tx:
        stored = line_up_of(tx, task_row(tx, task_ref), who)
    return turn, LineUp.model_validate(stored.line_up).right_pick(turn.number)


def pass_line_up(workspace, who, task_ref):
    """Gives the right pick in each set, if a line-up is due, and returns the screen that follows."""
    while (screen := review_screen.open_review(workspace, who, task_ref)).blind:
        if screen.why_not or screen.blind_solve:
            break
        turn, pick = right_pick(workspace, who, task_ref)
        line_ups.pick(workspace, who, screen.summary, turn.number, pick)
    return screen


class Office:
    def __init__(self, workspace, team=TEAM, stages=TWO_STAGES):
        self.workspace, self.now = workspace, datetime(2026, 3, 2, 9, tzinfo=UTC)
        workspace.clock = lambda: self.now
        catalog.adopt(workspace, load_domain(LAMPS))
        with workspace.write():
            for name, role in team.items():
                accounts.create(workspace, OPERATOR, name, None, [(role, "lamps")], email=f"{name}@example.com")
        if stages:
            self.use(*stages)

    def use(self, *stages):
        return configuring.set_stages(self.workspace, OPERATOR, "lamps", stages)

    def wait(self, **time):
        self.now += timedelta(**time)

    def seen(self, id="t"):
        return drafts.load(self.workspace, ref(id)).summary

    def screen(self, who, id="t"):
        return review_screen.open_review(self.workspace, who, ref(id))

    def edit(self, new, who="ana"):
        return drafts.save(self.workspace, who, new, self.seen(new.id).revision)

    def submit(self, new=None, who="ana", read=True):
        new = new or task()
        drafts.save(self.workspace, who, new)
        return self.resubmit(new.id, who, read)

    def resubmit(self, id="t", who="ana", read=True):
        """With `read`, a model has read the task and agrees."""
        if read:
            give_reading(self.workspace, ref(id))
        return drafts.submit(self.workspace, who, ref(id))

    def decide(self, who, decision, id="t", comment="As the test says.", **more):
        return reviews.decide(self.workspace, who, self.seen(id), decision, comment, **more)

    def approve(self, who, id="t"):
        """Passes any line-up, answers every question, and ticks the checklist."""
        screen = pass_line_up(self.workspace, who, ref(id))
        for question in screen.standing.questions if screen.standing else ():
            reviews.answer(self.workspace, who, screen.summary, question.key, "It is as meant.")
        return self.decide(who, "approve", id, checklist=screen.stage.checklist if screen.stage else ())

    def approved(self, new=None):
        id = self.submit(new).id
        self.approve("rex", id)
        summary = self.approve("ria", id)
        assert summary.stage == "approved"
        return summary
