"""Accounts and their roles. Creating the first one ends the time in which one person plays every role."""

import re
import unicodedata
from collections.abc import Collection

from argon2 import PasswordHasher
from sqlmodel import col, delete, select, update

from review_queue.errors import Conflict, Refused
from review_queue.people.roles import EVERY_DOMAIN, ROLES, SOLO, Person, Role, acting, person_of, require
from review_queue.people.roles import has_accounts as _has_accounts
from review_queue.review.blindness import SEEN_BY
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import AccountRow, GrantRow, TaskRow, TermRow, ThrottleRow, TokenRow
from review_queue.workspace import Workspace

HASHER = PasswordHasher()
PASSWORD_LENGTHS = range(10, 1025)
Grants = Collection[tuple[str, str]]
"""Pairs of a role and a domain, or `*` for every domain."""


def has_accounts(workspace: Workspace) -> bool:
    """If not, pages act as `SOLO`, and the server must stay on loopback."""
    with workspace.read() as tx:
        return _has_accounts(tx)


def person(workspace: Workspace, who: str) -> Person:
    """With their roles as they are now. Refuses a disabled account."""
    with workspace.read() as tx:
        return acting(tx, who)


def account(workspace: Workspace, name: str) -> Person:
    """Disabled or not."""
    with workspace.read() as tx:
        return person_of(tx, tx.row(AccountRow, normal(name), "account"))


def normal(name: str) -> str:
    """A name as it is stored, however it was typed."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def people(workspace: Workspace, role: Role | None = None, domain: str | None = None) -> list[Person]:
    """Return every account by name; with `role`, the active ones that hold it.

    Someone who sees only some domains is not shown those who work only in others.
    """
    with workspace.read() as tx:
        found = [person_of(tx, account) for account in tx.exec(select(AccountRow)).all()]
    if workspace.viewer:
        found = [person for person in found if person.grants]
    return sorted((p for p in found if role is None or p.can(role, domain)), key=lambda p: p.name)


def create(
    workspace: Workspace,
    who: str,
    name: str,
    password: str | None,
    grants: Grants = (),
    *,
    full_name: str = "",
    email: str = "",
    takes_over: bool = False,
) -> Person:
    """The first account is always an admin. With no password, it signs in through OIDC by its `email`.

    With `takes_over`, it becomes the author of what was written before there were accounts.
    """
    name, email = normal(name), email.strip().casefold()
    if not re.fullmatch(r"\w[\w.@+-]{0,63}", name) or name == "goldsmith":
        raise Refused(f"“{name}” can't be an account's name. Use up to 64 letters, digits, dots and dashes.")
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise Refused(f"“{email}” is not an email address. Write it as name@example.com.")
    if password is None and not email:
        raise Refused("An account needs a password, or an email address for signing in through OIDC.")
    hashed = "" if password is None else hash_password(password)
    with workspace.write() as tx:
        require(tx, who, "admin")
        if tx.get(AccountRow, name):
            raise Conflict(f"There is already an account {name}.")
        if email and tx.exec(select(AccountRow).where(AccountRow.email == email)).first():
            raise Conflict(f"Another account has the address {email}.")
        grants = grants if _has_accounts(tx) else [*grants, ("admin", EVERY_DOMAIN)]
        account = AccountRow(name=name, full_name=full_name.strip(), password_hash=hashed, email=email, created=tx.now)
        _grant(tx, who, tx.added(account), grants, "account created")
        if takes_over:
            tx.exec(update(TaskRow).where(col(TaskRow.author) == SOLO).values(author=name))
            for kind in ("editor", SEEN_BY):
                tx.exec(update(TermRow).filter_by(kind=kind, value=SOLO).values(value=name))
        return person_of(tx, account)


def set_roles(workspace: Workspace, who: str, name: str, grants: Grants) -> None:
    """Replaces all of an account's roles."""
    with workspace.write() as tx:
        require(tx, who, "admin")
        _grant(tx, who, tx.row(AccountRow, normal(name), "account"), grants, "roles changed")


def set_disabled(workspace: Workspace, who: str, name: str, disabled: bool = True) -> None:
    """Disabling signs the account out everywhere and frees the tasks that it holds."""
    name = normal(name)
    with workspace.write() as tx:
        require(tx, who, "admin")
        tx.row(AccountRow, name, "account").disabled = disabled
        _keep_an_admin(tx)
        if disabled:
            tx.exec(delete(TokenRow).where(col(TokenRow.account) == name))
            _free_tasks(tx, name)
        record(tx, who, "account disabled" if disabled else "account enabled", account=name)


def tasks_held(workspace: Workspace, name: str) -> int:
    """Return how many tasks this person holds or is assigned. Disabling them, or taking a role away, frees those."""
    with workspace.read() as tx:
        return tx.count(select(TaskRow.id).where((col(TaskRow.holder) == name) | (col(TaskRow.assignee) == name)))


def reset_password(workspace: Workspace, who: str, name: str, password: str) -> None:
    """An admin sets a password. People change their own with `sign_in.change_password`."""
    hashed = hash_password(password)
    with workspace.write() as tx:
        require(tx, who, "admin")
        store_password(tx, who, normal(name), hashed)


def hash_password(password: str) -> str:
    if len(password) not in PASSWORD_LENGTHS:
        raise Refused(f"A password has {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters.")
    return HASHER.hash(password_bytes(password))


def password_bytes(password: str) -> bytes:
    """The same for an accented letter, whichever way a keyboard composes it."""
    return unicodedata.normalize("NFC", password).encode(errors="replace")


def store_password(tx: Tx, who: str, name: str, hashed: str) -> None:
    tx.row(AccountRow, name, "account").password_hash = hashed
    tx.exec(delete(TokenRow).where(col(TokenRow.account) == name))
    tx.exec(delete(ThrottleRow).where(col(ThrottleRow.name) == name))
    record(tx, who, "password changed", account=name)


def _grant(tx: Tx, who: str, account: AccountRow, grants: Grants, action: str) -> None:
    if unknown := [role for role, _ in grants if role not in ROLES]:
        raise Refused(f"There is no role {unknown[0]}. The roles are {', '.join(ROLES)}.")
    # Accounts belong to no domain, so neither does managing them.
    new = {(role, EVERY_DOMAIN if role == "admin" else domain) for role, domain in grants}
    if person_of(tx, account).grants - new:
        _free_tasks(tx, account.name)
    tx.exec(delete(GrantRow).where(col(GrantRow.account) == account.name))
    tx.add_all(GrantRow(account=account.name, role=role, domain=domain) for role, domain in new)
    _keep_an_admin(tx)
    record(tx, who, action, account=account.name, roles=sorted(f"{role}:{domain}" for role, domain in new))


def _free_tasks(tx: Tx, name: str) -> None:
    tx.exec(update(TaskRow).where(col(TaskRow.holder) == name).values(holder="", lease_ends=None))
    tx.exec(update(TaskRow).where(col(TaskRow.assignee) == name).values(assignee=""))


def _keep_an_admin(tx: Tx) -> None:
    if not tx.count(
        select(GrantRow.account).join(AccountRow).where(GrantRow.role == "admin", ~col(AccountRow.disabled))
    ):
        raise Refused("That would leave no admin. Make someone else an admin first.")
