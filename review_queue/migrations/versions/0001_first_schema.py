"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None
APPEND_ONLY = ("events", "revisions", "checks", "answers", "guidelines", "blobs", "releases", "released")


def upgrade() -> None:
    op.create_table(
        "accounts",
        _required("name", sa.Text),
        _required("full_name", sa.Text),
        _required("password_hash", sa.Text),
        _required("email", sa.Text),
        _required("oidc_issuer", sa.Text),
        _required("oidc_subject", sa.Text),
        _required("disabled", sa.Boolean),
        _required("created", sa.DateTime),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "assignments",
        _required("id", sa.Integer),
        _required("domain", sa.Text),
        _required("clause", sa.Text),
        _required("outcome", sa.Text),
        _required("pressure", sa.Text),
        _required("author", sa.Text),
        _required("note", sa.Text),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "blobs", _required("hash", sa.Text), _required("content", sa.LargeBinary), sa.PrimaryKeyConstraint("hash")
    )
    op.create_table(
        "domains",
        _required("name", sa.Text),
        _required("version", sa.Text),
        _required("checker", sa.Text),
        _required("folder", sa.Text),
        _required("files", sa.Text),
        _required("data", sa.Text),
        _required("stages", sa.Text),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "guidelines",
        _required("id", sa.Integer),
        _required("domain", sa.Text),
        _required("version", sa.Integer),
        _required("body", sa.Text),
        _required("note", sa.Text),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("domain", "version"),
    )
    op.create_table(
        "jobs",
        _required("id", sa.Integer),
        _required("kind", sa.Text),
        _required("title", sa.Text),
        _required("request", sa.Text),
        _required("state", sa.Text),
        _required("done", sa.Integer),
        _required("total", sa.Integer),
        _required("spent", sa.Float),
        _required("domains", sa.Text),
        _required("message", sa.Text),
        _required("result", sa.Text),
        _required("runner", sa.Text),
        sa.Column("heartbeat", sa.DateTime(), nullable=True),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_jobs_state", "jobs", ["state"])
    op.create_table(
        "qualifications",
        _required("id", sa.Integer),
        _required("domain", sa.Text),
        _required("items", sa.Text),
        _required("pass_mark", sa.Float),
        _required("active", sa.Boolean),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_qualifications_domain", "qualifications", ["domain"])
    op.create_table(
        "revisions", _required("hash", sa.Text), _required("content", sa.Text), sa.PrimaryKeyConstraint("hash")
    )
    op.create_table(
        "throttles",
        _required("name", sa.Text),
        _required("failures", sa.Integer),
        _required("until", sa.DateTime),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "trials",
        _required("id", sa.Integer),
        _required("key", sa.Text),
        _required("domain", sa.Text),
        _required("task", sa.Text),
        _required("revision", sa.Text),
        _required("domain_version", sa.Text),
        _required("lost", sa.Boolean),
        _required("result", sa.Text),
        _required("at", sa.DateTime),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index("ix_trials_revision", "trials", ["revision"])
    op.create_index("ix_trials_task", "trials", ["domain", "task"])
    op.create_table(
        "attempts",
        _required("id", sa.Integer),
        _required("qualification", sa.Integer),
        _required("domain", sa.Text),
        _required("who", sa.Text),
        _required("answers", sa.Text),
        _required("score", sa.Float),
        _required("passed", sa.Boolean),
        _required("at", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["qualification"],
            ["qualifications.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_attempts_qualification", "attempts", ["qualification"])
    op.create_index("ix_attempts_who", "attempts", ["who"])
    op.create_table(
        "checks",
        _required("id", sa.Integer),
        _required("revision", sa.Text),
        _required("domain_version", sa.Text),
        _required("checker", sa.Text),
        _required("chain", sa.Text),
        _required("verdict", sa.Text),
        _required("end_state", sa.Text),
        _required("cited", sa.Text),
        _required("report", sa.Text),
        sa.ForeignKeyConstraint(
            ["revision"],
            ["revisions.hash"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("revision", "domain_version", "checker", "chain"),
    )
    op.create_table(
        "grants",
        _required("account", sa.Text),
        _required("role", sa.Text),
        _required("domain", sa.Text),
        sa.ForeignKeyConstraint(
            ["account"],
            ["accounts.name"],
        ),
        sa.PrimaryKeyConstraint("account", "role", "domain"),
    )
    op.create_table(
        "labels",
        _required("trial", sa.Integer),
        _required("key", sa.Text),
        _required("status", sa.Text),
        _required("who", sa.Text),
        _required("reason", sa.Text),
        sa.ForeignKeyConstraint(
            ["trial"],
            ["trials.id"],
        ),
        sa.PrimaryKeyConstraint("trial", "key"),
    )
    op.create_table(
        "releases",
        _required("id", sa.Integer),
        _required("name", sa.Text),
        _required("version", sa.Text),
        _required("archive", sa.Text),
        _required("tasks", sa.Integer),
        _required("left_out", sa.Text),
        _required("self_reviewed", sa.Boolean),
        _required("imported", sa.Boolean),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["archive"],
            ["blobs.hash"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name", "version"),
    )
    op.create_table(
        "tokens",
        _required("hash", sa.Text),
        _required("account", sa.Text),
        _required("single_use", sa.Boolean),
        _required("expires", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["account"],
            ["accounts.name"],
        ),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_index("ix_tokens_account", "tokens", ["account"])
    op.create_table(
        "tasks",
        _required("id", sa.Integer),
        _required("domain", sa.Text),
        _required("name", sa.Text),
        _required("revision", sa.Text),
        _required("imported", sa.Text),
        _required("author", sa.Text),
        _required("editor", sa.Text),
        _required("updated", sa.DateTime),
        _required("title", sa.Text),
        _required("tests", sa.Text),
        _required("outcome", sa.Text),
        _required("pressure", sa.Text),
        _required("drafted_by", sa.Text),
        _required("after", sa.Text),
        _required("faulty", sa.Boolean),
        _required("words", sa.Text),
        sa.Column("check", sa.Integer(), nullable=True),
        _required("verdict", sa.Text),
        sa.Column("basis", sa.Integer(), nullable=True),
        _required("stage", sa.Text),
        _required("entered", sa.DateTime),
        _required("round", sa.Integer),
        _required("passed", sa.Text),
        _required("approvals_needed", sa.Integer),
        _required("blind", sa.Boolean),
        _required("disputed", sa.Boolean),
        _required("assignee", sa.Text),
        _required("holder", sa.Text),
        sa.Column("lease_ends", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["basis"],
            ["checks.id"],
        ),
        sa.ForeignKeyConstraint(
            ["check"],
            ["checks.id"],
        ),
        sa.ForeignKeyConstraint(
            ["domain"],
            ["domains.name"],
        ),
        sa.ForeignKeyConstraint(
            ["revision"],
            ["revisions.hash"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("domain", "name"),
    )
    op.create_index("ix_tasks_after", "tasks", ["after"])
    op.create_index("ix_tasks_basis", "tasks", ["basis"])
    op.create_index("ix_tasks_check", "tasks", ["check"])
    op.create_index("ix_tasks_queue", "tasks", ["stage", "entered"])
    op.create_table(
        "answers",
        _required("id", sa.Integer),
        _required("task", sa.Integer),
        _required("round", sa.Integer),
        _required("finding", sa.Text),
        _required("overrules", sa.Boolean),
        _required("who", sa.Text),
        _required("reason", sa.Text),
        _required("at", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_answers_task", "answers", ["task"])
    op.create_table(
        "events",
        _required("id", sa.Integer),
        _required("at", sa.DateTime),
        _required("who", sa.Text),
        _required("action", sa.Text),
        _required("domain", sa.Text),
        sa.Column("task", sa.Integer(), nullable=True),
        _required("revision", sa.Text),
        _required("round", sa.Integer),
        _required("left", sa.Text),
        _required("entered", sa.Text),
        _required("seconds", sa.Float),
        _required("detail", sa.Text),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_events_action", "events", ["action"])
    op.create_index("ix_events_stays", "events", ["left", "domain", "seconds"])
    op.create_index("ix_events_task", "events", ["task"])
    op.create_index("ix_events_who", "events", ["who"])
    op.create_table(
        "flags",
        _required("id", sa.Integer),
        _required("domain", sa.Text),
        _required("kind", sa.Text),
        _required("target", sa.Text),
        _required("body", sa.Text),
        sa.Column("task", sa.Integer(), nullable=True),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
        _required("resolved_by", sa.Text),
        _required("resolution", sa.Text),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_flags_domain", "flags", ["domain"])
    op.create_index("ix_flags_task", "flags", ["task"])
    op.create_table(
        "released",
        _required("task", sa.Integer),
        _required("release", sa.Integer),
        _required("revision", sa.Text),
        sa.ForeignKeyConstraint(
            ["release"],
            ["releases.id"],
        ),
        sa.ForeignKeyConstraint(
            ["revision"],
            ["revisions.hash"],
        ),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("task", "release"),
    )
    op.create_table(
        "reviews",
        _required("id", sa.Integer),
        _required("task", sa.Integer),
        _required("round", sa.Integer),
        _required("stage", sa.Text),
        _required("who", sa.Text),
        _required("decision", sa.Text),
        _required("check", sa.Integer),
        _required("comment", sa.Text),
        _required("category", sa.Text),
        _required("checklist", sa.Text),
        _required("guidelines", sa.Integer),
        _required("blind", sa.Boolean),
        _required("settles", sa.Boolean),
        _required("overturned", sa.Boolean),
        _required("at", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["check"],
            ["checks.id"],
        ),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("task", "round", "stage", "who"),
    )
    op.create_index("ix_reviews_check", "reviews", ["check"])
    op.create_index("ix_reviews_task", "reviews", ["task"])
    op.create_table(
        "skips",
        _required("task", sa.Integer),
        _required("round", sa.Integer),
        _required("who", sa.Text),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("task", "round", "who"),
    )
    op.create_table(
        "solves",
        _required("id", sa.Integer),
        _required("task", sa.Integer),
        _required("round", sa.Integer),
        _required("who", sa.Text),
        _required("calls", sa.Text),
        _required("matches", sa.Boolean),
        _required("differences", sa.Text),
        _required("at", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("task", "round", "who"),
    )
    op.create_index("ix_solves_task", "solves", ["task"])
    op.create_table(
        "terms",
        _required("task", sa.Integer),
        _required("kind", sa.Text),
        _required("value", sa.Text),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.PrimaryKeyConstraint("task", "kind", "value"),
    )
    op.create_index("ix_terms_value", "terms", ["kind", "value"])
    op.create_table(
        "threads",
        _required("id", sa.Integer),
        _required("task", sa.Integer),
        _required("revision", sa.Text),
        _required("round", sa.Integer),
        _required("stage", sa.Text),
        _required("who", sa.Text),
        _required("anchor_kind", sa.Text),
        _required("anchor", sa.Text),
        _required("category", sa.Text),
        _required("suggestion", sa.Text),
        sa.Column("trial", sa.Integer(), nullable=True),
        _required("state", sa.Text),
        sa.ForeignKeyConstraint(
            ["revision"],
            ["revisions.hash"],
        ),
        sa.ForeignKeyConstraint(
            ["task"],
            ["tasks.id"],
        ),
        sa.ForeignKeyConstraint(
            ["trial"],
            ["trials.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_threads_task", "threads", ["task"])
    op.create_index("ix_threads_trial", "threads", ["trial"])
    op.create_table(
        "comments",
        _required("id", sa.Integer),
        _required("thread", sa.Integer),
        _required("who", sa.Text),
        _required("body", sa.Text),
        _required("at", sa.DateTime),
        sa.ForeignKeyConstraint(
            ["thread"],
            ["threads.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_comments_thread", "comments", ["thread"])
    op.create_table(
        "models", _required("name", sa.Text), _required("settings", sa.Text), sa.PrimaryKeyConstraint("name")
    )
    _forbid_changes()


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _forbid_changes() -> None:
    if op.get_bind().dialect.name == "sqlite":
        refuse = "BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END"
        for table in APPEND_ONLY:
            for change in ("update", "delete"):
                op.execute(f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} {refuse}")
        return
    body = "BEGIN RAISE EXCEPTION 'this table is append-only'; END"
    op.execute(f"CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
    for table in APPEND_ONLY:
        op.execute(f"CREATE TRIGGER no_change BEFORE UPDATE OR DELETE ON {table} EXECUTE FUNCTION refuse_change()")
