"""Signing in. A token stands for a signed-in person; the store keeps only its hash."""

import hashlib
import math
import secrets
from datetime import timedelta
from functools import cache

from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from review_queue.errors import Refused
from review_queue.people.accounts import HASHER, PASSWORD_LENGTHS, hash_password, normal, password_bytes, store_password
from review_queue.people.roles import ACTIVE_PEOPLE, SYSTEM, Person, person_from
from review_queue.store.database import Tx
from review_queue.store.events import record
from review_queue.tables import AccountRow, ThrottleRow, TokenRow
from review_queue.workspace import Workspace

LIFETIME = timedelta(days=14)
CODE_LIFETIME = timedelta(minutes=1)
FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=15)
_MOST_DOUBLINGS = 10
"""The wait is at its longest well before this. Doubling it without end would overflow."""
_LONGEST_NAME_KEPT = 65
"""This is one more than an account's name can have, so a name that was cut still matches none."""
_PERSON_BY_TOKEN = ACTIVE_PEOPLE.join(TokenRow, col(TokenRow.account) == AccountRow.name).where(
    TokenRow.hash == bindparam("hash"), ~col(TokenRow.single_use), col(TokenRow.expires) > bindparam("now")
)


def with_password(workspace: Workspace, name: str, password: str) -> str:
    """Return a token. After five wrong passwords a name must wait 30 seconds, then twice as long each time."""
    return _with_password(workspace, name, password, "The name or the password is wrong.")


def _with_password(workspace: Workspace, name: str, password: str, refusal: str) -> str:
    name = normal(name)[:_LONGEST_NAME_KEPT]
    with workspace.write() as tx:
        # Counted before the password is looked at, so that many guesses at once are no way round it.
        tx.exec(delete(ThrottleRow).where(col(ThrottleRow.until) < tx.now - timedelta(days=1)))
        throttle = tx.get(ThrottleRow, name) or tx.added(ThrottleRow(name=name, until=tx.now))
        if throttle.failures >= FREE_TRIES and throttle.until > tx.now:
            seconds = math.ceil((throttle.until - tx.now).total_seconds())
            raise Refused(f"Too many wrong passwords. Try again in {seconds} seconds.")
        throttle.failures += 1
        doublings = min(_MOST_DOUBLINGS, max(0, throttle.failures - FREE_TRIES))
        throttle.until = tx.now + min(LONGEST_WAIT, FIRST_WAIT * 2**doublings)
        account = tx.get(AccountRow, name)
        hashed = account.password_hash if account and not account.disabled else ""
    right = _verify(hashed, password)
    with workspace.write() as tx:
        account = tx.get(AccountRow, name)
        if right and account and account.password_hash == hashed and not account.disabled:
            tx.exec(delete(ThrottleRow).where(col(ThrottleRow.name) == name))
            record(tx, name, "signed in")
            return _issue(tx, name)
        if account:
            record(tx, SYSTEM, "sign-in refused", account=name)
    raise Refused(refusal)


def with_oidc(workspace: Workspace, issuer: str, subject: str, email: str = "", email_verified: bool = False) -> str:
    """Return a token for an identity that a provider has vouched for. It never creates an account."""
    with workspace.write() as tx:
        account = tx.exec(select(AccountRow).filter_by(oidc_issuer=issuer, oidc_subject=subject)).first()
        if account is None and email and email_verified is True:
            account = tx.exec(select(AccountRow).filter_by(email=email.strip().casefold(), oidc_subject="")).first()
        if not (issuer and subject) or account is None or account.disabled:
            raise Refused(_why_not_admitted(account, issuer, subject, email, email_verified))
        account.oidc_issuer, account.oidc_subject = issuer, subject
        record(tx, account.name, "signed in", issuer=issuer)
        return _issue(tx, account.name)


def _why_not_admitted(account: AccountRow | None, issuer: str, subject: str, email: str, email_verified: bool) -> str:
    """Return the reason for a refusal. It never tells whether an unverified address has an account."""
    identity = f"the issuer {issuer} and the subject {subject}"
    if account is None and email_verified is not True:
        return (
            f"You are signed in at your organization, but it does not vouch for {email or 'an email address'}, so "
            f"Goldsmith can't tell which account is yours. Ask an admin to bind your identity to it: {identity}"
        )
    return f"No active account belongs to {email or 'this identity'}. Ask an admin for one, and give them {identity}"


def signed_in(workspace: Workspace, token: object) -> Person | None:
    """Return whose token this is, or None if it is unknown, expired or revoked. Ask at every run of a page."""
    if not isinstance(token, str):
        return None
    with workspace.read() as tx:
        return person_from(tx.exec(_PERSON_BY_TOKEN, params={"hash": _digest(token), "now": tx.now}).all())


def sign_out(workspace: Workspace, token: object) -> None:
    """End the sign-in that this token stands for."""
    with workspace.write() as tx:
        if found := _live(tx, token, single_use=False):
            tx.delete(found)
            record(tx, found.account, "signed out")


def change_password(workspace: Workspace, name: str, old: str, new: str) -> str:
    """Change the password, sign the account out everywhere, and return a new token."""
    hashed = hash_password(new)
    token = _with_password(workspace, name, old, "The current password is wrong.")
    with workspace.write() as tx:
        if (found := _live(tx, token, single_use=False)) is None:
            raise Refused("Sign in again first.")
        name = found.account
        store_password(tx, name, name, hashed)
        return _issue(tx, name)


def one_time_code(workspace: Workspace, token: str) -> str:
    """Return a code that `redeem` turns into a token, once and within a minute, for setting an HttpOnly cookie."""
    with workspace.write() as tx:
        if (found := _live(tx, token, single_use=False)) is None:
            raise Refused("Sign in first.")
        return _issue(tx, found.account, single_use=True)


def redeem(workspace: Workspace, code: object) -> str:
    """Return a token in exchange for a one-time code."""
    with workspace.write() as tx:
        if (found := _live(tx, code, single_use=True)) is None:
            raise Refused("Sign in again.")
        tx.delete(found)
        return _issue(tx, found.account)


def _issue(tx: Tx, name: str, single_use: bool = False) -> str:
    tx.exec(delete(TokenRow).where(col(TokenRow.expires) < tx.now))
    token, expires = secrets.token_urlsafe(32), tx.now + (CODE_LIFETIME if single_use else LIFETIME)
    tx.add(TokenRow(hash=_digest(token), account=name, single_use=single_use, expires=expires))
    return token


def _live(tx: Tx, token: object, single_use: bool) -> TokenRow | None:
    found = tx.get(TokenRow, _digest(token)) if isinstance(token, str) else None
    return found if found and found.single_use == single_use and found.expires > tx.now else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _verify(hashed: str, password: str) -> bool:
    """Takes as long for an account that doesn't exist."""
    try:
        HASHER.verify(hashed or _decoy(), password_bytes(password[: PASSWORD_LENGTHS.stop]))
    except (VerificationError, InvalidHashError):
        return False
    return bool(hashed)


@cache
def _decoy() -> str:
    return HASHER.hash(secrets.token_bytes())
