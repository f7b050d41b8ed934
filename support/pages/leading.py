"""A small history for the lead's pages, and reading what they offer for download."""

import csv
import io
from unittest.mock import patch

import streamlit as st

from review_queue import TaskRef
from review_queue.review import review_screen, reviews
from review_queue.review.stages import Stage
from review_queue.tasks import drafts
from support.pages.app import checked
from support.pages.team import chess, form_team, submitted

FORMULA = "=1+1"
CLAUSE = "exchange.same-product"


def stage_of(workspace, id):
    return drafts.load(workspace, TaskRef("retail", id)).summary.stage


def decide(workspace, who, id, decision, category=""):
    screen = review_screen.open_review(workspace, who, TaskRef("retail", id))
    for question in screen.standing.questions:
        reviews.answer(workspace, who, screen.summary, question.key, "The prompt settles it.")
    reviews.decide(workspace, who, screen.summary, decision, "A comment.", category)


def history(workspace):
    """One stage, reviewed twice and blind. Ana's tasks: one approved, one returned, and one disputed."""
    form_team(workspace, [Stage("peer review", double=1)])
    for id, decisions in {"good": "approve approve", "back": "return return", "split": "approve return"}.items():
        submitted(workspace, chess(id=id, tests=CLAUSE, metadata={"title": f"The {id} task"}))
        for who, decision in zip(("ben", "cleo"), decisions.split(), strict=True):
            decide(workspace, who, id, decision, "wording")


def downloads(app):
    """The rows of each CSV file that the page offers, by its name."""
    with patch.object(st, "download_button", wraps=st.download_button) as button:
        checked(app.run())
    files = {call.args[2]: call.args[1]().decode("utf-8-sig") for call in button.call_args_list}
    return {name: list(csv.DictReader(io.StringIO(content))) for name, content in files.items()}
