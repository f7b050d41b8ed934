"""Making small tasks, and running the checks that need no search and no grader."""

from pathlib import Path

from domains.kit import Call, load_domain
from task_format import Task
from validation.checks import CHECKS
from validation.subject import Subject

LIBRARY = Path(__file__).with_name("library")


def library():
    return load_domain(LIBRARY)


def call(tool, **arguments):
    return Call(tool, arguments)


def findings(domain, request, *golden, **fields):
    steps = [{"tool": s.tool, "arguments": s.arguments} if isinstance(s, Call) else s for s in golden]
    task = Task.model_validate(
        {"id": "t", "domain": domain.name, "prompt": {"request": request}, "golden": steps, **fields}
    )
    return findings_of(task, domain)


def findings_of(task, domain):
    subject = Subject(task, domain)
    return [finding for check in CHECKS for finding in check(subject)]


def codes(found):
    return [f"{finding.severity} {finding.code}" for finding in found]
