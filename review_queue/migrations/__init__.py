"""Alembic's migrations. Each runs inside the transaction that `store.upgrade` opens."""

HEAD = "0004"
