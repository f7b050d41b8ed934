"""Who is acting, and which roles they hold. Read from the store at every action, so a change takes effect at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from sqlalchemy import bindparam
from sqlmodel import col, select

from review_queue.errors import Refused
from review_queue.store.database import Tx, once_a_snapshot
from review_queue.store.visibility import EVERY_DOMAIN as EVERY_DOMAIN
from review_queue.tables import AccountRow, GrantRow

Role: TypeAlias = Literal["author", "reviewer", "lead", "admin"]
ROLES: tuple[Role, ...] = ("author", "reviewer", "lead", "admin")

SOLO = "local user"
"""The one person of a workspace with no accounts, who plays every role."""
OPERATOR = "command line"
"""Whoever runs a command. They can read the database anyway, so they may do anything but sign a review."""
SYSTEM = "Goldsmith"
"""Named in the record for what happens by itself. Nobody can act as it."""
ACTIVE_PEOPLE = select(AccountRow, GrantRow.role, GrantRow.domain).outerjoin(GrantRow).where(~col(AccountRow.disabled))
"""This has a row for each grant, or one with no role. Every click asks it, so it is built once."""
_PERSON_BY_NAME = ACTIVE_PEOPLE.where(AccountRow.name == bindparam("name"))


@dataclass(frozen=True)
class Person:
    name: str
    full_name: str = ""
    grants: frozenset[tuple[str, str]] = frozenset()
    """Pairs of a role and a domain, or `*` for every domain."""
    disabled: bool = False
    email: str = ""

    @property
    def solo(self) -> bool:
        return self.name == SOLO

    def can(self, role: Role, domain: str | None = None) -> bool:
        """In that domain, or with None in any. A lead is also an author and a reviewer."""
        enough = {role, "lead"} if role in ("author", "reviewer") else {role}
        return not self.disabled and any(
            held in enough and (domain is None or where in (domain, EVERY_DOMAIN)) for held, where in self.grants
        )


def has_accounts(tx: Tx) -> bool:
    return tx.exec(select(AccountRow.name).limit(1)).first() is not None


def person_of(tx: Tx, account: AccountRow) -> Person:
    grants = tx.exec(select(GrantRow.role, GrantRow.domain).where(GrantRow.account == account.name))
    return Person(
        account.name, account.full_name, frozenset((r, d) for r, d in grants), account.disabled, account.email
    )


def person_from(rows: Sequence[tuple[AccountRow, str, str]]) -> Person | None:
    """Return the person whose rows of `ACTIVE_PEOPLE` these are, or None if there are none."""
    if not rows:
        return None
    account = rows[0][0]
    grants = frozenset((role, domain) for _, role, domain in rows if role)
    return Person(account.name, account.full_name, grants, account.disabled, account.email)


@once_a_snapshot
def acting(tx: Tx, who: str) -> Person:
    if who == OPERATOR or (who == SOLO and not has_accounts(tx)):
        return Person(who, grants=frozenset((role, EVERY_DOMAIN) for role in ROLES))
    person = person_from(tx.exec(_PERSON_BY_NAME, params={"name": who}).all())
    if person is None:
        raise Refused("Sign in first." if who == SOLO else f"There is no active account {who}.")
    return person


def require(tx: Tx, who: str, role: Role, domain: str | None = None) -> Person:
    person = acting(tx, who)
    if not person.can(role, domain):
        raise Refused(f"This takes the {role} role{f' in {domain}' if domain else ''}, which {who} does not have.")
    return person


def require_member(tx: Tx, who: str, domain: str) -> Person:
    """Anyone with some role in the domain."""
    person = acting(tx, who)
    if not any(person.can(role, domain) for role in ROLES):
        raise Refused(f"{who} has no role in {domain}. An admin can grant one.")
    return person
