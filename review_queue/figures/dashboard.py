"""The lead's figures, as data frames. Counting happens in SQL, so they cost little more on a large workspace."""

from collections import Counter
from datetime import datetime
from itertools import combinations, groupby
from typing import Any

import pandas as pd
from sqlalchemy import ColumnElement, case, func
from sqlmodel import col, select

from review_queue.people.roles import OPERATOR
from review_queue.review.stages import stages_of
from review_queue.store.database import Tx
from review_queue.tables import DomainRow, EventRow, ReviewRow, TaskRow
from review_queue.tasks.summaries import APPROVED, CHECKS, DRAFT, REJECTED, RETURNED
from review_queue.workspace import Workspace

_SECONDS_AN_HOUR = 3600


def funnel(workspace: Workspace, domain: str | None = None) -> pd.DataFrame:
    """`stage`, in order; how many tasks are there `now`; and how many ever `reached` it."""
    with workspace.read() as tx:
        here = select(TaskRow.stage, func.count()).where(*_within(TaskRow, domain)).group_by(TaskRow.stage)
        ever = select(EventRow.entered, func.count(col(EventRow.task).distinct())).where(*_within(EventRow, domain))
        now = dict(tx.exec(here).all())
        reached = {**dict(tx.exec(ever.group_by(EventRow.entered)).all()), DRAFT: sum(now.values())}
        rows = [(stage, now.get(stage, 0), reached.get(stage, 0)) for stage in _in_order(tx, domain)]
    return pd.DataFrame(rows, columns=["stage", "now", "reached"])


def time_in_stage(workspace: Workspace, domain: str | None = None, since: datetime | None = None) -> pd.DataFrame:
    """Return a row for each stage: how many stays in it have ended, how long they took, and the longest wait now."""
    with workspace.read() as tx:
        rows = []
        for stage in _in_order(tx, domain):
            if stage in (APPROVED, REJECTED):
                continue
            stays = select(EventRow.seconds).where(EventRow.left == stage, *_within(EventRow, domain, since))
            hours = pd.Series(tx.exec(stays).all(), dtype=float) / _SECONDS_AN_HOUR
            waiting = select(TaskRow.entered).where(TaskRow.stage == stage, *_within(TaskRow, domain))
            oldest = tx.exec(waiting.order_by(col(TaskRow.entered)).limit(1)).first()
            longest = (tx.now - oldest).total_seconds() / _SECONDS_AN_HOUR if oldest else float("nan")
            rows.append((stage, len(hours), hours.quantile(0.5), hours.quantile(0.9), longest))
    return pd.DataFrame(
        rows, columns=["stage", "stays", "median hours", "90th percentile hours", "longest waiting hours"]
    )


def return_reasons(workspace: Workspace, domain: str | None = None, since: datetime | None = None) -> pd.DataFrame:
    """`reason` (a category, or a finding's code), whether it came `from` checks or review, and how many `returns`."""
    back = col(EventRow.action).in_(("failed the checks", "returned", "rejected", "fault confirmed"))
    reasons: Counter[tuple[str, str]] = Counter()
    with workspace.read() as tx:
        for detail in tx.exec(select(EventRow.detail).where(back, *_within(EventRow, domain, since))):
            reasons.update((code, "checks") for code in detail.get("codes", ()))
            reasons.update([(detail["category"], "review")] if "category" in detail else [])
    return pd.DataFrame([(*reason, n) for reason, n in reasons.most_common()], columns=["reason", "from", "returns"])


def first_pass_yield(workspace: Workspace, domain: str | None = None, since: datetime | None = None) -> pd.DataFrame:
    """Return, for each `author`, the tasks `decided`, those approved at the `first pass`, and their share, the `yield`.

    Tasks that the command line imported for nobody have no author, and are left out.
    """
    ends = col(EventRow.entered).in_((APPROVED, RETURNED, REJECTED))
    firsts = select(func.min(EventRow.id)).where(ends).group_by(col(EventRow.task))
    query = select(TaskRow.author, func.count(), _how_many(col(EventRow.entered) == APPROVED)).join(EventRow)
    query = query.where(TaskRow.author != OPERATOR)
    query = query.where(col(EventRow.id).in_(firsts), *_within(EventRow, domain, since)).group_by(TaskRow.author)
    with workspace.read() as tx:
        frame = pd.DataFrame(sorted(map(tuple, tx.exec(query))), columns=["author", "decided", "first pass"])
    return frame.assign(**{"yield": frame["first pass"] / frame["decided"]})


def reviewers(workspace: Workspace, domain: str | None = None, since: datetime | None = None) -> pd.DataFrame:
    """`reviewer`; their `reviews`, `approvals`, and decisions later `overturned`; `blind pairs` and `agreement`.

    A decision is overturned when a lead settles against it, or when a later stage, a trial or a report after delivery
    sends back what it approved.
    """
    tallies = (func.count(), _how_many(col(ReviewRow.decision) == "approve"), _how_many(col(ReviewRow.overturned)))
    query = select(ReviewRow.who, *tallies).join(TaskRow).where(*_reviews_within(domain, since))
    with workspace.read() as tx:
        found = sorted(map(tuple, tx.exec(query.group_by(ReviewRow.who))))
        pairs = _blind_pairs(tx, domain, since)
    paired = Counter(review.who for pair in pairs for review in pair)
    agreed = Counter(review.who for pair in pairs for review in pair if pair[0].approves == pair[1].approves)
    rows = [(*row, paired[row[0]], agreed[row[0]] / paired[row[0]] if paired[row[0]] else None) for row in found]
    frame = pd.DataFrame(rows, columns=["reviewer", "reviews", "approvals", "overturned", "blind pairs", "agreement"])
    return frame.astype({"agreement": float})


def agreement(workspace: Workspace, domain: str | None = None, since: datetime | None = None) -> pd.DataFrame:
    """`stage`; blind `pairs`; the share in `agreement` on whether to approve; and `kappa`, which discounts chance.

    Pairs differ from task to task, so this is Fleiss' kappa. It is missing while every decision is the same.
    """
    with workspace.read() as tx:
        pairs = _blind_pairs(tx, domain, since)
    rows = []
    for stage in sorted({first.stage for first, _ in pairs}):
        votes = [(first.approves, second.approves) for first, second in pairs if first.stage == stage]
        observed = sum(a == b for a, b in votes) / len(votes)
        approving = sum(a + b for a, b in votes) / (2 * len(votes))
        chance = approving**2 + (1 - approving) ** 2
        rows.append((stage, len(votes), observed, (observed - chance) / (1 - chance) if chance < 1 else float("nan")))
    return pd.DataFrame(rows, columns=["stage", "pairs", "agreement", "kappa"])


def _blind_pairs(tx: Tx, domain: str | None, since: datetime | None) -> list[tuple[Any, Any]]:
    of = (col(ReviewRow.task), col(ReviewRow.round), col(ReviewRow.stage))
    query = select(ReviewRow.who, (col(ReviewRow.decision) == "approve").label("approves")).add_columns(*of)
    query = query.join(TaskRow).where(col(ReviewRow.blind), ~col(ReviewRow.settles), *_reviews_within(domain, since))
    rows = tx.execute(query.order_by(*of)).all()
    return [pair for _, group in groupby(rows, key=lambda row: row[2:]) for pair in combinations(group, 2)]


def _in_order(tx: Tx, domain: str | None) -> list[str]:
    domains = [domain] if domain else sorted(tx.exec(select(DomainRow.name))) or [""]
    reviews = dict.fromkeys(stage.name for name in domains for stage in stages_of(tx, name))
    return [DRAFT, CHECKS, *reviews, APPROVED, RETURNED, REJECTED]


def _how_many(condition: Any) -> Any:
    return func.sum(case((condition, 1), else_=0))


def _within(
    table: type[TaskRow | EventRow], domain: str | None, since: datetime | None = None
) -> list[ColumnElement[bool]]:
    found = [col(table.domain) == domain] if domain else []
    return found + ([col(EventRow.at) >= since] if since else [])


def _reviews_within(domain: str | None, since: datetime | None) -> list[ColumnElement[bool]]:
    """A double review counts once both have decided: until then a tally would give the first decision away."""
    under_way = (col(ReviewRow.round) == TaskRow.round) & (col(ReviewRow.stage) == TaskRow.stage)
    hidden = col(TaskRow.blind) & ~col(TaskRow.disputed) & under_way
    return [~hidden, *_within(TaskRow, domain)] + ([col(ReviewRow.at) >= since] if since else [])
