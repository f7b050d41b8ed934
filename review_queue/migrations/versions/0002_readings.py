"""Readings, witnesses, line-ups and unfinished blind solves.

No row is rewritten. An upgrade checks every task again, and that fills the new columns.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("domains", _required("reading", sa.Text, server_default="null"))
    op.add_column("tasks", _required("witness", sa.Text, server_default=""))
    op.add_column("tasks", _required("witness_is_blind", sa.Boolean, server_default=sa.false()))
    op.add_column("tasks", _required("only_unread", sa.Boolean, server_default=sa.false()))
    op.create_table(
        "readings",
        _required("id", sa.Integer, primary_key=True),
        _required("task", sa.Integer, sa.ForeignKey("tasks.id"), index=True),
        _required("reader", sa.Text),
        _required("reading", sa.Text),
        _required("revision", sa.Text, sa.ForeignKey("revisions.hash")),
        _required("source", sa.Text),
        _required("lapsed", sa.Boolean),
        _required("at", sa.DateTime),
    )
    op.create_table(
        "read_reports",
        _required("task", sa.Integer, sa.ForeignKey("tasks.id"), primary_key=True),
        _required("check", sa.Integer, sa.ForeignKey("checks.id"), index=True),
        _required("report", sa.Text),
    )
    op.create_table(
        "line_ups",
        _required("id", sa.Integer, primary_key=True),
        _required("task", sa.Integer, sa.ForeignKey("tasks.id"), index=True),
        _required("round", sa.Integer),
        _required("who", sa.Text),
        _required("check", sa.Integer, sa.ForeignKey("checks.id"), index=True),
        _required("line_up", sa.Text),
        _required("picks", sa.Text),
        sa.Column("matches", sa.Boolean),
        _required("at", sa.DateTime),
        sa.UniqueConstraint("task", "round", "who", "check"),
    )
    op.create_table(
        "unfinished_solves",
        _required("task", sa.Integer, sa.ForeignKey("tasks.id"), primary_key=True),
        _required("round", sa.Integer, primary_key=True),
        _required("who", sa.Text, primary_key=True),
        _required("calls", sa.Text),
    )


def _required(name: str, *kind_and_keys: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *kind_and_keys, nullable=False, **options)
