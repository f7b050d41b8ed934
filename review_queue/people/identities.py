"""Binding an account to an identity at an OIDC provider.

An identity is an issuer, which is the provider's address, and a subject, which is the provider's id for a person. A
first sign-in binds it by a verified email address. Some providers, such as Microsoft Entra, never say that an address
is verified, and may let people choose their own. There an admin binds the identity instead.
"""

from sqlmodel import col, delete, select

from review_queue.errors import Conflict, Refused
from review_queue.people.accounts import normal
from review_queue.people.roles import require
from review_queue.store.events import record
from review_queue.tables import AccountRow, TokenRow
from review_queue.workspace import Workspace

_LONGEST = 255  # OIDC allows no longer subject.


def bound_to(workspace: Workspace, who: str, name: str) -> tuple[str, str] | None:
    """Return the issuer and the subject that the account is bound to, if any. Only an admin may ask."""
    with workspace.read() as tx:
        require(tx, who, "admin")
        account = tx.row(AccountRow, normal(name), "account")
        return (account.oidc_issuer, account.oidc_subject) if account.oidc_subject else None


def bind(workspace: Workspace, who: str, name: str, issuer: str, subject: str) -> None:
    """Let this identity sign in to the account. If it replaces another, the account is signed out everywhere."""
    issuer, subject = issuer.strip(), subject.strip()
    if not issuer.startswith(("https://", "http://")) or not _is_one_word(issuer):
        raise Refused("The issuer is a web address. Copy it from the message that the person got when signing in.")
    if not _is_one_word(subject):
        raise Refused("The subject is one word. Copy it from the message that the person got when signing in.")
    with workspace.write() as tx:
        require(tx, who, "admin")
        account = tx.row(AccountRow, normal(name), "account")
        holder = tx.exec(select(AccountRow).filter_by(oidc_issuer=issuer, oidc_subject=subject)).first()
        if holder and holder.name == account.name:
            return
        if holder:
            raise Conflict(f"That identity is bound to the account {holder.name}. Unbind it there first.")
        if account.oidc_subject:
            tx.exec(delete(TokenRow).where(col(TokenRow.account) == account.name))
        account.oidc_issuer, account.oidc_subject = issuer, subject
        record(tx, who, "identity bound", account=account.name, issuer=issuer, subject=subject)


def unbind(workspace: Workspace, who: str, name: str) -> None:
    """Take the account's identity away, and sign the account out everywhere."""
    with workspace.write() as tx:
        require(tx, who, "admin")
        account = tx.row(AccountRow, normal(name), "account")
        if not account.oidc_subject:
            raise Refused(f"No identity is bound to {account.name}.")
        account.oidc_issuer, account.oidc_subject = "", ""
        tx.exec(delete(TokenRow).where(col(TokenRow.account) == account.name))
        record(tx, who, "identity unbound", account=account.name)


def _is_one_word(text: str) -> bool:
    return 0 < len(text) <= _LONGEST and text.isprintable() and " " not in text
