"""Accounts, and what each may do."""

from datetime import datetime
from typing import Any

from sqlmodel import SQLModel

from review_queue.tables.columns import document, link, moment, serial, text


class AccountRow(SQLModel, table=True):
    __tablename__ = "accounts"
    name: str = text(primary_key=True)
    full_name: str = text()
    password_hash: str = text()
    email: str = text()
    """An OIDC sign-in with this verified address is tied to the account the first time."""
    oidc_issuer: str = text()
    oidc_subject: str = text()
    disabled: bool = False
    created: datetime = moment()


class GrantRow(SQLModel, table=True):
    __tablename__ = "grants"
    account: str = text(primary_key=True, foreign_key="accounts.name")
    role: str = text(primary_key=True)
    domain: str = text(primary_key=True)


class TokenRow(SQLModel, table=True):
    __tablename__ = "tokens"
    hash: str = text(primary_key=True)
    account: str = text(foreign_key="accounts.name", index=True)
    single_use: bool = False
    expires: datetime = moment()


class ThrottleRow(SQLModel, table=True):
    __tablename__ = "throttles"
    name: str = text(primary_key=True)
    failures: int = 0
    until: datetime = moment()


class QualificationRow(SQLModel, table=True):
    __tablename__ = "qualifications"
    id: int = serial()
    domain: str = text(index=True)
    items: list[dict[str, Any]] = document()
    pass_mark: float
    active: bool = True
    who: str = text()
    at: datetime = moment()


class AttemptRow(SQLModel, table=True):
    __tablename__ = "attempts"
    id: int = serial()
    qualification: int = link("qualifications")
    domain: str = text()
    who: str = text(index=True)
    answers: list[bool | None] = document()
    """One for each item of the set; None for those of the form that was not sat."""
    score: float
    passed: bool
    at: datetime = moment()
