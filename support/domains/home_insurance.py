"""The tutorial's domain as a draft in a workspace, with one tool and one rule."""

from datetime import datetime
from functools import cache, partial
from pathlib import Path

from authoring.domain_edits import definitions
from authoring.new_domain.drafted_forms import files_in_forms
from authoring.new_domain.example import POLICY_NAME, WORKBOOK_NAME, example_policy, example_workbook
from authoring.new_domain.layout import read_layout
from authoring.new_domain.uploads import as_files
from authoring.policies import rename_clause, with_clause_ids
from domains.form_kit import RuleForm, ToolForm
from domains.kit.policy import parse_policy
from review_queue import OPERATOR
from review_queue.domains import adopting, domain_drafts
from task_format import Task

NAME = "home"
DEADLINE = "appeal.deadline"
APPEAL = ToolForm(
    name="appeal_claim",
    description="Appeal a claim.",
    arguments=[{"name": "claim_id", "type": "record", "table": "claims"}],
    effects=[{"do": "set", "on": "claim", "fields": {"status": "'appealed'"}}],
)


def in_time(days=90):
    return RuleForm(
        name="in_time", clause=DEADLINE, on=["appeal_claim"], require=f"days_since(claim.filed_on) <= {days}"
    )


@cache
def first_files():
    policy = with_clause_ids(Path(POLICY_NAME), example_policy())
    [deadline] = [clause.id for clause in parse_policy(policy).clauses.values() if "90 days" in clause.text]
    with as_files([(WORKBOOK_NAME, example_workbook())]) as paths:
        layout = read_layout(paths)
    return files_in_forms(NAME, "Home", datetime(2025, 6, 2, 9), rename_clause(policy, deadline, DEADLINE), layout)


def draft(workspace):
    return domain_drafts.open_draft(workspace, NAME).domain


def edit(workspace, change, who=OPERATOR, **arguments):
    domain_drafts.edit(workspace, who, NAME, "As the test says.", partial(change, **arguments))
    return draft(workspace)


def drafted(workspace):
    domain_drafts.start_new(workspace, OPERATOR, NAME, first_files())
    edit(workspace, definitions.saved, new=APPEAL, seen=None)
    return edit(workspace, definitions.saved, new=in_time(), seen=None)


def adopt(workspace, who=OPERATOR, note=""):
    adopting.adopt(workspace, who, NAME, draft(workspace).version, note)


def adopted_with_a_draft(workspace):
    drafted(workspace)
    adopt(workspace)
    domain_drafts.start(workspace, OPERATOR, NAME)
    return draft(workspace)


def appeal_task():
    """Its claim was filed 69 days ago."""
    golden = [
        {"tool": "find_customer_by_email", "arguments": {"email": "nan@example.com"}},
        {"tool": "appeal_claim", "arguments": {"claim_id": "K3006"}},
    ]
    prompt = {"known": "Your email is nan@example.com.", "request": "Appeal claim K3006."}
    about = {"id": "appeal", "domain": NAME, "customer": "C104", "tests": DEADLINE}
    return Task.model_validate({**about, "prompt": prompt, "golden": golden, "provenance": {"drafted_by": "model"}})
