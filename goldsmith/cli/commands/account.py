"""`goldsmith account`."""

import secrets
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from goldsmith.cli.dry_runs import DryRunOption, workspace_to_change
from goldsmith.cli.options import JsonOption, WorkspaceOption, note_if_new

if TYPE_CHECKING:
    from review_queue import Person, Workspace

Name = Annotated[str, typer.Argument(metavar="NAME", help="The name with which they sign in.")]
_ROLE_HELP = "author, reviewer, lead or admin: in every domain, or in one as in reviewer:retail."


def register(app: typer.Typer) -> None:
    """Add the commands to the app."""
    group = typer.Typer(help="Add accounts, and say what each may do.", no_args_is_help=True, rich_markup_mode=None)
    for command in (add, roles, password, bind, unbind, disable, enable):
        group.command()(command)
    group.command("list")(list_accounts)
    app.add_typer(group, name="account")


def add(
    name: Name,
    role: Annotated[
        list[str] | None, typer.Option(metavar="ROLE[:DOMAIN]", help=f"{_ROLE_HELP} Can be repeated.")
    ] = None,
    full_name: Annotated[str, typer.Option(metavar="TEXT", help="Their name as others know it.")] = "",
    email: Annotated[str, typer.Option(metavar="ADDRESS", help="The address with which they sign in by OIDC.")] = "",
    no_password: Annotated[bool, typer.Option("--no-password", help="They sign in by OIDC alone.")] = False,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="They wrote the tasks made here before there were accounts.")
    ] = False,
    workspace: WorkspaceOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Add an account. The first is an admin, and makes everyone sign in.

    The password is asked for, or read from standard input if that is not a terminal.
    """
    from review_queue import OPERATOR
    from review_queue.people import accounts

    with workspace_to_change(workspace, dry_run) as opened:
        if not dry_run:
            note_if_new(opened)
        grants = _grants(opened, role or [])
        secret = None if no_password else _new_password(dry_run)
        is_first = not accounts.has_accounts(opened)
        details = {"full_name": full_name, "email": email}
        _show(accounts.create(opened, OPERATOR, name, secret, grants, takes_over=take_over, **details))
        if is_first:
            print("This is the first account, so from now on everyone signs in.", file=sys.stderr)


def roles(
    name: Name,
    new: Annotated[list[str] | None, typer.Argument(metavar="ROLE[:DOMAIN]", help=_ROLE_HELP)] = None,
    workspace: WorkspaceOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Replace all of an account's roles. With none named, show them."""
    from review_queue import OPERATOR
    from review_queue.people import accounts

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        if new:
            accounts.set_roles(opened, OPERATOR, name, _grants(opened, new))
        _show(accounts.account(opened, name))


def password(name: Name, workspace: WorkspaceOption = None, dry_run: DryRunOption = False) -> None:
    """Set a new password, and sign the account out everywhere."""
    from review_queue import OPERATOR
    from review_queue.people import accounts

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        name = accounts.account(opened, name).name
        accounts.reset_password(opened, OPERATOR, name, _new_password(dry_run))
        print(f"{name} has a new password, and is signed out everywhere.")


def bind(
    name: Name,
    issuer: Annotated[str, typer.Option(metavar="URL", help="The provider, as their refused sign-in names it.")],
    subject: Annotated[str, typer.Option(metavar="ID", help="The provider's id for them, from the same message.")],
    workspace: WorkspaceOption = None,
    dry_run: DryRunOption = False,
) -> None:
    """Let an identity at an OIDC provider sign in to an account.

    This is needed where the provider does not vouch for email addresses, as with Microsoft Entra.
    """
    from review_queue import OPERATOR
    from review_queue.people import accounts, identities

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        identities.bind(opened, OPERATOR, name, issuer, subject)
        print(f"That identity now signs in as {accounts.normal(name)}.")


def unbind(name: Name, workspace: WorkspaceOption = None, dry_run: DryRunOption = False) -> None:
    """Take an account's OIDC identity away, and sign it out everywhere."""
    from review_queue import OPERATOR
    from review_queue.people import accounts, identities

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        identities.unbind(opened, OPERATOR, name)
        print(f"{accounts.normal(name)} has no identity now, and is signed out everywhere.")


def disable(name: Name, workspace: WorkspaceOption = None, dry_run: DryRunOption = False) -> None:
    """End an account's access at once. Its work stays."""
    from review_queue import OPERATOR
    from review_queue.people import accounts

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        accounts.set_disabled(opened, OPERATOR, name)
        _show(accounts.account(opened, name))


def enable(name: Name, workspace: WorkspaceOption = None, dry_run: DryRunOption = False) -> None:
    """Let a disabled account sign in again."""
    from review_queue import OPERATOR
    from review_queue.people import accounts

    with workspace_to_change(workspace, dry_run, must_exist=True) as opened:
        accounts.set_disabled(opened, OPERATOR, name, disabled=False)
        _show(accounts.account(opened, name))


def list_accounts(workspace: WorkspaceOption = None, as_json: JsonOption = False) -> None:
    """List the accounts, with their roles."""
    import json

    from review_queue import Workspace
    from review_queue.people import accounts

    with Workspace(workspace) as opened:
        note_if_new(opened)
        people = accounts.people(opened)
    for person in people:
        if as_json:
            print(json.dumps({"account": person.name, "roles": _roles_of(person), "disabled": person.disabled}))
        else:
            _show(person)
    if not people and not as_json:
        print("There are no accounts, so one person plays every role.")


def _grants(workspace: "Workspace", written: list[str]) -> list[tuple[str, str]]:
    from review_queue import Missing
    from review_queue.domains import catalog

    pairs = (part.strip().partition(":") for text in written for part in text.split(","))
    grants = [(role.casefold(), domain or "*") for role, _, domain in pairs]
    known = catalog.names(workspace)
    if unknown := [domain for _, domain in grants if domain not in ("*", *known)]:
        raise Missing(f"This workspace has no domain {unknown[0]}. It has {', '.join(known)}.")
    return grants


def _new_password(dry_run: bool) -> str:
    """Never an argument: those show in the process list and the shell's history."""
    if dry_run:
        return secrets.token_urlsafe()
    if sys.stdin.isatty():
        return typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    return sys.stdin.readline().rstrip("\r\n")


def _roles_of(person: "Person") -> list[str]:
    return sorted(f"{role}:{domain}".removesuffix(":*") for role, domain in person.grants)


def _show(person: "Person") -> None:
    from goldsmith.cli.terminal import show

    roles = ", ".join(_roles_of(person)) or "no roles yet; give some with `goldsmith account roles`"
    name = f"{person.name} (disabled)" if person.disabled else person.name
    show([f"{name}: {roles}"])
