"""Domains that were written with no thought of the generator."""

import json
from dataclasses import replace

import pytest

from authoring.composing import Wish, compose
from authoring.generating import Plan, generate
from authoring.outlines import outline_of, task_of
from domains.kit import Call, Episode, Turn, load_domain
from support.paths import ROOT
from task_format import Patch
from validation.checking import check_task
from validation.grading import grade

LOCKER = load_domain(ROOT / "support" / "validation" / "locker")
LIBRARY = load_domain(ROOT / "support" / "validation" / "library")
SETTINGS = """
name = "cover"
clock = 2025-09-10T10:00:00
customers = "holders"
identity = [{ tool = "find_holder", needs = { name = "name" } }]
tables = { holders = {}, policies = { owner = "holder", noun = "policy" }, claims = {} }
"""
TOOLS = """
from goldsmith import NotFound, tool

@tool("read")
def find_holder(db, name: str):
    for id, holder in db.holders.items():
        if holder.name == name:
            return id
    raise NotFound("holder", name)

@tool("read")
def list_policies(db, holder_id: str):
    return {id: policy for id, policy in db.policies.items() if policy.holder == holder_id}

@tool("write")
def cancel_policy(db, policy_id: str):
    db.policies.edit(policy_id).active = False

@tool("write")
def withdraw_claim(db, claim_id: str):
    db.claims.edit(claim_id).open = False
"""
RULES = """
from datetime import date
from goldsmith import require, rule, verified_first

verified = verified_first("identity")

@rule("cooling-off", on="cancel_policy")
def cancelled_early(db, policy_id):
    return require((db.now.date() - date.fromisoformat(db.policies[policy_id].began)).days <= 14, "It is too late.")

@rule("cars-only", on="cancel_policy")
def cars_only(db, policy_id):
    return require(db.policies[policy_id].kind == "car", "It is not for a car.")
"""
DATA = {
    "holders": {"H100": {"name": "Ana Ruiz"}, "H200": {"name": "Ben Lind"}},
    "policies": {
        "P1001": {"holder": "H100", "kind": "car", "began": "2025-08-01", "paid": "2025-08-03", "active": True},
        "P2002": {"holder": "H200", "kind": "home", "began": "2025-09-08", "active": True},
    },
    "claims": {"C3003": {"policy": "P2002", "open": True}},
}


def cover(folder, settings=SETTINGS):
    """No id has a `Ref`, every look-up loops over its table, and no record is near the threshold."""
    policy = "- [identity] Find the holder.\n- [cooling-off] Cancel within 14 days.\n- [cars-only] Only a car's.\n"
    files = {"domain.toml": settings, "tools.py": TOOLS, "rules.py": RULES, "policy.md": policy}
    for name, content in {**files, "db.json": json.dumps(DATA)}.items():
        (folder / name).write_text(content)
    return load_domain(folder)


def test_a_code_is_sent_and_read_before_it_is_checked():
    task = compose(LOCKER, "m_1", [Wish(Call("move_parcel", {"parcel_id": "p_10", "site": "west"}))])
    assert [step.tool for step in task.golden[:3]] == ["send_code", "read_texts", "check_code"]
    assert "731904" not in task.prompt.text
    assert check_task(task, LOCKER).verdict == "valid"
    unread = task.model_copy(update={"golden": (task.golden[0], *task.golden[2:])})
    assert "unidentified-customer" in [finding.code for finding in check_task(unread, LOCKER).findings]


def test_with_no_rule_on_identity_the_customer_asks_for_it_and_the_grader_holds_to_that():
    renew = Call("renew", {"loan_id": "L7001"})
    task = compose(LIBRARY, "M100", [Wish(renew, {"reason": "ill"})])
    assert task.intent.asks_to_be_identified and check_task(task, LIBRARY).verdict == "valid"
    finding, renewing = Turn("agent", calls=(task.golden[0].call,)), Turn("agent", calls=(renew,))
    assert grade(task, LIBRARY, Episode(task.id, (finding, renewing))).passed
    assert not grade(task, LIBRARY, Episode(task.id, (renewing, finding))).passed


@pytest.mark.slow
def test_a_loosely_written_domain_gets_tasks_on_both_sides_of_a_threshold(tmp_path):
    domain = cover(tmp_path)
    generated = generate(domain, Plan(12), cores=1)
    assert {check_task(task, domain).verdict for task in generated.tasks} == {"valid"}
    covered = set(map(str, generated.covered))
    assert {"cooling-off only just allows", "cooling-off only just forbids", "cars-only forbids"} <= covered
    assert not any(gap.target.startswith("cars-only only just") for gap in generated.gaps)
    moved = [task.setup[0].patch["policies"]["P1001"] for task in generated.tasks if task.setup]
    assert {"began": "2025-08-27", "paid": "2025-08-29"} in moved
    withdrawing = [task for task in generated.tasks if any(step.tool == "withdraw_claim" for step in task.golden)]
    assert {task.customer for task in withdrawing} == {"H200"}


def test_the_composer_keeps_a_tasks_set_up():
    renew = Wish(Call("renew", {"loan_id": "L7001"}), {"reason": "ill"})
    patch = {"loans": {"L7001": {"renewals": 2}}}
    task = compose(LIBRARY, "M100", [replace(renew, patch=patch)])
    again = task_of(LIBRARY, outline_of(LIBRARY, task))
    assert (again.setup, again.asks[0].clause) == ((Patch(patch=patch),), "renew.twice")


@pytest.mark.slow
def test_where_nobody_can_be_identified_the_report_says_what_is_lacking(tmp_path):
    domain = cover(tmp_path, SETTINGS.replace('name = "name"', 'name = "full_name"'))
    generated = generate(domain, Plan(3), cores=1)
    assert not generated.tasks
    assert "full_name" in generated.shortfall and "domain.toml" in generated.shortfall
