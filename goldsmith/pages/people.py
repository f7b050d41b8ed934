"""Accounts, for an admin: the first one, more of them, their roles and passwords, and ending their access."""

from functools import partial
from html import escape

import streamlit as st

from basics.english.plurals import counted
from goldsmith.pages.parts.task.tasks import domain_names
from goldsmith.pages.parts.widgets.inputs import keyed
from goldsmith.pages.parts.widgets.lists import csv_button, page_among, pager, rows_csv
from goldsmith.pages.parts.widgets.text import errors_shown, escaped, html, notify, tag, text
from goldsmith.pages.shell import entrance, oidc, session
from goldsmith.pages.shell.page import Page
from review_queue import SOLO, Person, Refused
from review_queue.people import accounts, identities, sign_in
from review_queue.people.accounts import PASSWORD_LENGTHS
from review_queue.people.roles import EVERY_DOMAIN, ROLES

_ON_A_PAGE, _EVERY = 15, "every domain"
_BY_DOMAIN = {
    "author": "Writes, imports and submits tasks.",
    "reviewer": "Approves, returns and rejects them.",
    "lead": "Does both, settles disagreements, assigns work, changes settings and releases packs.",
}
_LENGTH = f"At least {PASSWORD_LENGTHS[0]} characters"


def show() -> None:
    """Show the accounts, or the form for the first one."""
    if session.person().solo:
        _first_account()
        return
    everyone = accounts.people(session.workspace())
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = "Roles say what someone may do in a domain. Someone with no role in a domain sees nothing of it."
        st.html(html("People", "title") + html(about, "muted"))
        words = st.text_input("Search", placeholder="Search", type="search", width=220, label_visibility="collapsed")
        csv_button("people", partial(_csv, everyone))
        if st.button("Add a person", icon=":material/add:", type="primary"):
            _add()
    matches = [p for p in everyone if words.strip().casefold() in f"{_about(p)} {' '.join(_roles(p))}".casefold()]
    matches.sort(key=lambda person: person.disabled)
    key = keyed("people:page", words)
    found = page_among(matches, key, _ON_A_PAGE)
    with st.container(gap=None, key="gs-list-people"):
        for person in found.items:
            with errors_shown():
                _line(person)
    if not matches:
        text("Nobody matches.", "muted")
    pager(found.total, "account", key, _ON_A_PAGE)


def _about(person: Person) -> str:
    return " · ".join(filter(None, (person.name, person.full_name, person.email)))


def _roles(person: Person) -> list[str]:
    held = {role: sorted(domain for name, domain in person.grants if name == role) for role in ROLES}
    return [role if EVERY_DOMAIN in where else f"{role}: {', '.join(where)}" for role, where in held.items() if where]


def _line(person: Person) -> None:
    name = person.name
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="medium"):
        more = escape(_about(person).removeprefix(name))
        st.html(f'<b>{escape(name)}</b><span class="gs-muted">{more}</span>', width=400)
        tags = [tag("Disabled", "bad")] if person.disabled else []
        tags += [tag(role, "quiet" if person.disabled else "info") for role in _roles(person)]
        st.html(f'<div class="gs-line">{"".join(tags) or "No roles"}</div>')
        if st.button("Roles", key=f"roles:{name}", type="tertiary"):
            _change_roles(person)
        if oidc.providers() and st.button("Identity", key=f"identity:{name}", type="tertiary"):
            _bind_identity(person)
        if st.button("Reset the password", key=f"password:{name}", type="tertiary"):
            _reset_password(person)
        label, own = "Enable" if person.disabled else "Disable", name == session.who()
        switching = st.button(label, key=f"{label}:{name}", type="tertiary", disabled=own, width=60)
    if switching and person.disabled:
        accounts.set_disabled(session.workspace(), session.who(), name, False)
        notify(f"{name} can sign in again.")
        st.rerun()
    elif switching:
        _disable(person)


@st.dialog("Disable the account")
def _disable(person: Person) -> None:
    text(_about(person), "strong")
    text("They are signed out at once, and can't sign in until you enable them. Their work stays.")
    if held := accounts.tasks_held(session.workspace(), person.name):
        st.warning(f"This releases {counted(held, 'task')} that they hold or are assigned, and that can't be undone.")
    if st.button("Disable it", type="primary"):
        with errors_shown():
            accounts.set_disabled(session.workspace(), session.who(), person.name)
            notify(f"{person.name} is signed out, and can't sign in.")
            st.rerun()


def _first_account() -> None:
    workspace = session.workspace()
    with st.container(width=560):
        about = (
            "You are working alone: you play every role, and packs say that they were self-reviewed. To work as a "
            "team, create your own account first. It is an admin and a lead of every domain. From then on everyone "
            "signs in, and nobody reviews their own work. This can't be undone."
        )
        st.html(html("People", "title") + html(about, "muted"))
        with st.form("first-account", border=False):
            name, full_name, email = _identity()
            password = st.text_input("Password", type="password", placeholder=_LENGTH, autocomplete="new-password")
            again = st.text_input("Password again", type="password", autocomplete="new-password")
            own = st.checkbox("The tasks written here so far are mine, so someone else must review them", True)
            if st.form_submit_button("Create the first account", type="primary"):
                with errors_shown():
                    if password != again:
                        raise Refused("The two passwords differ. Type them again.")
                    leads = [("lead", EVERY_DOMAIN)]
                    accounts.create(
                        workspace, SOLO, name, password, leads, full_name=full_name, email=email, takes_over=own
                    )
                    entrance.enter(sign_in.with_password(workspace, name, password))


def _identity() -> tuple[str, str, str]:
    with st.container(horizontal=True):
        return (
            st.text_input("Name", placeholder="To sign in with", autocomplete="off"),
            st.text_input("Full name", placeholder="Optional"),
            st.text_input("Email", placeholder="Optional", help="For signing in through your organization (OIDC)."),
        )


def _grants(person: Person) -> list[tuple[str, str]]:
    names = {_EVERY: EVERY_DOMAIN} | {name: name for name in domain_names()}
    # A role may have been granted in a domain that has yet to be added.
    names |= {domain: domain for _, domain in sorted(person.grants) if domain != EVERY_DOMAIN}
    grants = []
    for role, hint in _BY_DOMAIN.items():
        held = [label for label, domain in names.items() if (role, domain) in person.grants]
        label = f"{role.capitalize()} in"
        chosen = st.multiselect(label, names, held, help=hint, placeholder="No domain", select_all=False)
        grants += [(role, names[one]) for one in chosen]
    admin = st.checkbox(
        "Admin: manages accounts, and reads the whole audit log", ("admin", EVERY_DOMAIN) in person.grants
    )
    if admin:
        grants.append(("admin", EVERY_DOMAIN))
    return grants


@st.dialog("Add a person", width="medium")
def _add() -> None:
    name, full_name, email = _identity()
    password = st.text_input("Password", type="password", placeholder=_LENGTH, autocomplete="new-password")
    text("Leave the password empty if they sign in through your organization.", "muted")
    grants = _grants(Person(""))
    if st.button("Create the account", type="primary"):
        with errors_shown():
            workspace, who = session.workspace(), session.who()
            made = accounts.create(workspace, who, name, password or None, grants, full_name=full_name, email=email)
            advice = " Give them the password: they can change it." if password else ""
            notify(f"{made.name} has an account.{advice}")
            st.rerun()


@st.dialog("Roles")
def _change_roles(person: Person) -> None:
    text(_about(person), "strong")
    grants = _grants(person)
    if person.grants.difference(grants) and (held := accounts.tasks_held(session.workspace(), person.name)):
        st.warning(f"Taking a role away releases {counted(held, 'task')} that they hold or are assigned.")
    if st.button("Save the roles", type="primary"):
        with errors_shown():
            accounts.set_roles(session.workspace(), session.who(), person.name, grants)
            notify(f"The roles of {person.name} are saved.")
            st.rerun()


@st.dialog("Reset the password")
def _reset_password(person: Person) -> None:
    label = escaped(f"New password for {person.name}")
    password = st.text_input(label, type="password", placeholder=_LENGTH, autocomplete="new-password")
    text("This signs them out everywhere.", "muted")
    if st.button("Set the password", type="primary"):
        with errors_shown():
            accounts.reset_password(session.workspace(), session.who(), person.name, password)
            notify(f"The password of {person.name} is changed.")
            st.rerun()


@st.dialog("Identity at your organization")
def _bind_identity(person: Person) -> None:
    workspace, who = session.workspace(), session.who()
    bound = identities.bound_to(workspace, who, person.name)
    issuer, subject = bound or ("", "")
    text(_about(person), "strong")
    text(
        "Someone whose sign-in is refused is shown an issuer and a subject. Whoever has that identity will sign in to "
        "this account, so make sure that the two come from its owner.",
        "muted",
    )
    issuer = st.text_input("Issuer", issuer, key=f"issuer:{person.name}")
    subject = st.text_input("Subject", subject, key=f"subject:{person.name}")
    with st.container(horizontal=True):
        binding = st.button("Bind the identity", type="primary")
        unbinding = st.button("Unbind it", disabled=bound is None)
    with errors_shown():
        if binding:
            identities.bind(workspace, who, person.name, issuer, subject)
            notify(f"That identity now signs in as {person.name}.")
            st.rerun()
        if unbinding:
            identities.unbind(workspace, who, person.name)
            notify(f"{person.name} has no identity now, and is signed out everywhere.")
            st.rerun()


def _csv(people: list[Person]) -> bytes:
    rows = [(p.name, p.full_name, p.email, "; ".join(_roles(p)), "yes" if p.disabled else "no") for p in people]
    return rows_csv(("name", "full name", "email", "roles", "disabled"), rows)


PAGE = Page("People", show, "Manage", order=30, role="admin")
