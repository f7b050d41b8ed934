"""Versions and drafts of domains. What a workspace has of each domain becomes its first kept version."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "domain_versions",
        _required("id", sa.Integer, primary_key=True),
        _required("domain", sa.Text, index=True),
        _required("version", sa.Text),
        _required("folder", sa.Text),
        _required("files", sa.Text),
        _required("data", sa.Text),
        _required("earlier_pairs", sa.Text),
        _required("note", sa.Text),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
    )
    op.create_table(
        "domain_drafts",
        _required("domain", sa.Text, primary_key=True),
        sa.Column("base", sa.Integer, sa.ForeignKey("domain_versions.id"), index=True),
        _required("folder", sa.Text),
        _required("files", sa.Text),
        _required("data", sa.Text),
        _required("who", sa.Text),
        _required("at", sa.DateTime),
    )
    first_versions = sa.text(
        "INSERT INTO domain_versions (domain, version, folder, files, data, earlier_pairs, note, who, at) "
        "SELECT name, version, folder, files, data, '', 'As it was when Goldsmith was upgraded.', 'Goldsmith', :now "
        "FROM domains WHERE folder <> '' OR data <> '' ORDER BY name"
    )
    op.execute(first_versions.bindparams(sa.bindparam("now", datetime.now(UTC).replace(tzinfo=None), sa.DateTime)))


def _required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)
