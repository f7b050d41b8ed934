"""Batches of generated tasks, and their samples."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "batches",
        sa.Column("id", sa.Integer, primary_key=True, nullable=False),
        sa.Column("domain", sa.Text, sa.ForeignKey("domains.name"), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("job", sa.Integer, sa.ForeignKey("jobs.id"), index=True),
        sa.Column("sampled_under", sa.Text, nullable=False),
        sa.Column("decision", sa.Text, nullable=False),
        sa.Column("who", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "batch_tasks",
        sa.Column("task", sa.Integer, sa.ForeignKey("tasks.id"), primary_key=True, nullable=False),
        sa.Column("batch", sa.Integer, sa.ForeignKey("batches.id"), index=True, nullable=False),
        sa.Column("revision", sa.Text, sa.ForeignKey("revisions.hash"), nullable=False),
        sa.Column("standing", sa.Text, nullable=False),
        sa.Column("reader", sa.Text, nullable=False),
        sa.Column("accepted_round", sa.Integer, nullable=False),
    )
