"""Someone with no role in a domain sees nothing of it, through any service.

Two workspaces are alike but that one also holds the domain lamps. Every service is found by its first parameter, and
called on both by someone with no role in lamps. It must give the same answer, or the same refusal, so that no title,
count or even existence can be told from it.
"""

import inspect
import pkgutil
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from sqlmodel import SQLModel

import review_queue
from authoring.generating import Plan
from basics.errors import GoldsmithError
from goldsmith import pages
from review_queue import OPERATOR, Missing, Workspace
from review_queue.background import jobs
from review_queue.domains import catalog, domain_drafts
from review_queue.packs import releases
from review_queue.people import accounts
from review_queue.readings.settings import ReadingSettings
from review_queue.review.stages import Stage
from review_queue.store.visibility import Viewer, conditions_by_table
from review_queue.tasks import drafts, search, undoing
from review_queue.trials.trial_results import Scope
from support.review_queue.office import ref, task
from support.review_queue.two_clients import OUTSIDER, PLAYED, SECRET, first_client, second_client

NOT_FOR_PEOPLE = {
    "backups.back_up": "Only the command line calls it, and a backup holds everything.",
    "backups.write_snapshot": "Only the command line calls it.",
    "backups.require_free": "Only the command line calls it.",
    "backups.restore": "Only the command line calls it.",
    "catalog.adopt": "Only the command line calls it.",
    "catalog.admit": "Only the command line calls it.",
    "catalog.take": "It takes a row, which only other services have.",
    "domain_drafts.loaded": "It takes a row, which only other services have.",
    "domain_drafts.require_usable": "It takes a row, which only other services have.",
    "stored_files.load": "It takes a row, which only other services have.",
    "stored_files.unpacked": "It takes the hashes of files, which only other services have.",
    "versions.keep_version": "It takes a row, which only other services have.",
    "versions.remembered": "It takes a row, which only other services have.",
    "impact.adopt": "Only the command line calls it.",
    "impact.impact": "Only the command line calls it.",
    "previews.keep": "Only the command line calls it.",
    "checks.check_each": "It takes the ids of rows, which only other services have.",
    "checks.results_under": "It takes the ids of rows, which only other services have.",
    "families.propose": "It takes what `family_of` gave.",
    "jobs.run_next": "The worker calls it.",
    "jobs.run_next_until_stopped": "The worker calls it.",
    "worker.drain": "The worker calls it.",
    "worker.in_background": "It starts the worker.",
    "starter.add_starter_tasks": "The worker calls it.",
}
ABOUT_DOMAINS = ("adopting.", "catching_up.", "domain_drafts.", "versions.")
READING = ("search.", "dashboard.", "releases.releases", "jobs.", "events.", "inbox.", "trial_results.", "flags.")
SHARED_TABLES = {
    "accounts": "People belong to the whole workspace.",
    "tokens": "People belong to the whole workspace.",
    "throttles": "People belong to the whole workspace.",
    "models": "Models serve every domain.",
    "blobs": "A file is reached by its hash, from a domain or a pack.",
    "revisions": "A revision is reached by its hash, from a task or a trial.",
    "checks": "A result is reached from its task.",
}


def services():
    for found in pkgutil.walk_packages(review_queue.__path__, "review_queue."):
        if "migrations" in found.name:
            continue
        for name, function in vars(import_module(found.name)).items():
            is_its_own = inspect.isfunction(function) and function.__module__ == found.name
            if is_its_own and not name.startswith("_") and "workspace" in inspect.signature(function).parameters:
                yield f"{found.name.rpartition('.')[2]}.{name}", function


def aimed_at_lamps(office):
    """Return a value for each parameter, by its name or by `module.service.name`."""
    workspace, summary = office.workspace, office.seen()
    domain, pack = catalog.domain(workspace, "lamps"), releases.pack(workspace, SECRET)
    domain_drafts.start(workspace, OPERATOR, "lamps")
    return {
        "who": OUTSIDER,
        "author": OUTSIDER,
        "domain": "lamps",
        "ref": ref(),
        "refs": [ref()],
        "seen": summary,
        "task": task(),
        "tasks": [task()],
        "revision": summary.revision,
        "base": summary.revision,
        "old": summary.revision,
        "name": SECRET,
        "version": "1.0.0",
        "pack": pack,
        "wanted": search.Filter(text=SECRET),
        "scope": Scope(),
        "results": [PLAYED],
        "result": PLAYED,
        "played": [(task(), PLAYED)],
        "picked": 0,
        "plan": Plan(1),
        "band": (0, 0.5),
        "grants": [],
        "password": "a long enough one",
        "report": None,
        **{f"{name}.name": "lamps" for name, _ in services() if name.startswith(ABOUT_DOMAINS)},
        "adopting.findings.domain": domain,
        "adopting.tasks_moved.domain": domain,
        "domain_drafts.edit.change": lambda _: {},
        "domain_drafts.start_new.files": {},
        "versions.drift_since_adopted.new": domain,
        "balancing.balance_of.domain": domain,
        "catalog.domain.name": "lamps",
        "configuring.set_stages.new": [Stage("peer")],
        "events.audit_log.task": ref(),
        "flags.raise_flag.task": ref(),
        "settings.change.new": ReadingSettings(),
        "trial_files.domain_of.name": "lamps",
        "trial_results.trial.id": PLAYED.id,
        "trial_results.judge_label.id": PLAYED.id,
        "settling.answer_question.id": PLAYED.id,
        "trial_runs.jobs_on.tasks": {ref(): summary.revision},
        "trial_runs.start.tasks": {ref(): summary.revision},
        "undoing.preview.id": undoing.imports(workspace, OPERATOR)[0].id,
        "undoing.undo.id": undoing.imports(workspace, OPERATOR)[0].id,
        # A pack's name is the one thing that two clients share: `tests/packs/test_scopes.py` tests that.
        "releases.preview.name": "hers",
        "releases.require_usable_name.name": "hers",
        "releases.release.name": "hers",
        "releases.start_release.name": "hers",
    }


def calls_of(name, function, values):
    """Yield the arguments of each call: with and without the optional ones, and with each choice of a literal."""
    required, optional, choices = {}, {}, []
    for parameter in inspect.signature(function).parameters.values():
        key = f"{name}.{parameter.name}" if f"{name}.{parameter.name}" in values else parameter.name
        if parameter.name == "workspace" or parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            continue
        if parameter.default is not parameter.empty:
            if key in values:
                optional[parameter.name] = values[key]
        elif key in values:
            required[parameter.name] = values[key]
        elif get_origin(parameter.annotation) is Literal:
            required[parameter.name], *others = get_args(parameter.annotation)
            choices += [{parameter.name: other} for other in others]
        else:
            required[parameter.name] = plain_value(name, parameter)
    for more in ({}, *choices, *({key: value} for key, value in optional.items())):
        yield required | more


def plain_value(name, parameter):
    """Every numbered thing, such as a thread, a flag or a job, has a first one in lamps."""
    plain = {int: 1, bool: True, str: "words", object: "words", bytes: b"{}"}
    if parameter.annotation in plain:
        return plain[parameter.annotation]
    if str(parameter.annotation).startswith(("collections.abc.", "list[", "tuple[")):
        return ()
    pytest.fail(f"Give `aimed_at_lamps` a value for {name}.{parameter.name}.")


class Undone(Exception):
    pass


def answer(workspace, function, arguments):
    """Return in words what a service gives, and leave the workspace as it was."""
    try:
        with workspace.write():
            given = function(workspace=workspace, **arguments)
            given = list(given) if isinstance(given, Iterator) else given
            raise Undone(given.to_csv() if hasattr(given, "to_csv") else repr(given))
    except (Undone, GoldsmithError) as outcome:
        # Rows are numbered through the whole workspace.
        return re.sub(r"\b(id|check)=\d+", "", f"{type(outcome).__name__}: {outcome}")


@pytest.fixture
def clients(new_workspace):
    alone, shared = new_workspace(), new_workspace()
    for workspace in (alone, shared):
        first_client(workspace)
    return alone, second_client(shared)


def olgas(workspace):
    return workspace.as_seen_by(accounts.person(workspace, OUTSIDER))


@pytest.mark.slow
def test_no_service_tells_an_outsider_anything_of_a_domain(clients):
    alone, office = clients
    values, found = aimed_at_lamps(office), dict(services())
    assert NOT_FOR_PEOPLE.keys() <= found.keys()
    leaks, would_leak = [], set()
    for name, function in found.items():
        if name in NOT_FOR_PEOPLE:
            continue
        for arguments in calls_of(name, function, values):
            expected = answer(olgas(alone), function, arguments)
            given = answer(olgas(office.workspace), function, arguments)
            if given != expected:
                leaks.append(f"{name}: {given[:300]} in place of {expected[:300]}")
            if name.startswith(READING) and answer(office.workspace, function, arguments) != expected:
                would_leak.add(name)
    assert not leaks, "\n".join(leaks)
    # The calls do reach lamps: with the whole workspace, these answer otherwise.
    assert would_leak >= {"search.find", "search.counts", "dashboard.agreement", "releases.releases", "jobs.recent"}
    assert would_leak >= {"events.audit_log", "inbox.inbox", "trial_results.results", "flags.flags"}


def test_every_table_is_limited_by_domain_or_hangs_on_one_that_is():
    covered = {table.__tablename__ for table in conditions_by_table(Viewer(OUTSIDER, frozenset()))}
    for table in SQLModel.metadata.sorted_tables:
        parents = {key.column.table.name for key in table.foreign_keys}
        if parents & covered:
            covered.add(table.name)
    assert set(SQLModel.metadata.tables) - covered <= SHARED_TABLES.keys()


def test_only_the_shell_of_the_pages_has_the_whole_workspace():
    folder = Path(pages.__file__).parent
    for file in set(folder.rglob("*.py")) - set(folder.glob("shell/*.py")):
        assert not re.search(r"whole_workspace|open_workspace|\.whole\(\)|\bWorkspace\(", file.read_text("utf-8")), file


def test_a_built_in_domain_is_hidden_too_and_an_admin_sees_all(tmp_path):
    with Workspace(tmp_path, "") as workspace:
        first_client(workspace)
        assert catalog.names(olgas(workspace)) == ["retail"]
        with pytest.raises(Missing, match="no domain airline"):
            catalog.domain(olgas(workspace), "airline")
        assert workspace.as_seen_by(accounts.person(workspace, "root")) is workspace
        assert [summary.id for summary in search.find(olgas(workspace)).items] == ["hers"]


def test_a_job_of_two_domains_is_only_for_those_who_see_both(clients):
    workspace = clients[1].workspace
    with workspace.write() as tx:
        for domains in (["retail"], ["retail", "lamps"], []):
            jobs.add(tx, OPERATOR, "trials", " ".join(domains), domains, {}, 1)
    assert [job.title for job in jobs.recent(olgas(workspace))] == ["retail"]
    leas = workspace.as_seen_by(accounts.person(workspace, "lea"))
    assert [release.name for release in releases.releases(leas)] == [SECRET]
    assert drafts.load(leas, ref()).summary.title == SECRET
