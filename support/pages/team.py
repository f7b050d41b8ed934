"""A team of test accounts, and model-drafted retail tasks for it to review."""

from unittest.mock import patch

from argon2 import PasswordHasher

from authoring.edits import edited
from review_queue import OPERATOR
from review_queue.people import accounts
from review_queue.review import configuring
from review_queue.review.stages import DEFAULT_STAGES, Stage
from review_queue.tasks import drafts
from support.authoring import examples
from support.pages.app import PASSWORD
from support.review_queue.office import give_reading

_QUICK_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
ROLES = {"ana": "author", "ben": "reviewer", "cleo": "reviewer", "lea": "lead"}
AS_TYPED = "**Not bold** <b>nor this</b> costs $5 or $6 :smile: `x` [a](b) <img src=x onerror=alert(1)>"
CLEAR = "Exchange the chess set in order #W1714215 for the cheapest one, paying any difference with PayPal."
VAGUE = "Exchange the chess set in order #W1714215 for another one, paying any difference with PayPal."


def form_team(workspace, stages=None):
    """With no `stages`: peer and expert review, neither sampled nor doubled."""
    with patch.object(accounts, "HASHER", _QUICK_HASHER):
        accounts.create(workspace, OPERATOR, "root", PASSWORD)
        for name, role in ROLES.items():
            accounts.create(workspace, OPERATOR, name, PASSWORD, [(role, "*")], email=f"{name}@example.com")
    plain = [Stage(stage.name, checklist=stage.checklist) for stage in DEFAULT_STAGES[:2]]
    configuring.set_stages(workspace, "lea", "retail", stages or plain)


def chess(request=CLEAR, *calls, **more):
    task = examples.task(*calls, **more)
    return edited(task, prompt=edited(task.prompt, request=request))


def submitted(workspace, task, who="ana", read=True):
    """With `read`, a model has read the task and agrees, so its review has no line-up."""
    task_ref = drafts.save(workspace, who, task).ref
    if read:
        give_reading(workspace, task_ref)
    return drafts.submit(workspace, who, task_ref)
