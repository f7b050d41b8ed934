"""Whole tasks from a model: a first draft, or a prompt rewritten at another pressure."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from authoring.customers import introduction, owned_tables
from authoring.drafting.asking import ask, described
from authoring.edits import edited, pins_on
from basics.errors import GoldsmithError
from basics.findings import Finding
from basics.values import Json, canonical
from domains.kit import Domain
from task_format.model import Ask, Fact, MustSay, Pin, Pressure, Prompt, Provenance, Step, Task
from trials.chat import as_text, tools_of
from trials.customers import MANNERS
from trials.models import Model
from validation.checking import check_task
from validation.replay import Siblings
from validation.reports import Report
from validation.subject import Subject


@dataclass(frozen=True)
class Proposal:
    """A proposal is a task that a model wrote or changed, with the report of its checks."""

    task: Task
    """Its provenance names the model."""
    report: Report


class DraftedTask(BaseModel):
    """A drafted task has the parts of a task that a model writes."""

    title: str = Field(default="", max_length=200)
    prompt: Prompt
    facts: tuple[Fact, ...] = ()
    asks: tuple[Ask, ...] = ()
    golden: tuple[Step, ...]
    must_say: tuple[MustSay, ...] = ()


def draft_task(model: Model, subject: Subject, clause: str, pressure: Pressure = "benign", idea: str = "") -> Proposal:
    """Return a model's prompt and golden path for the subject's customer. The id and the set-up stay."""
    domain, start, customer = subject.domain, subject.replay.start, subject.customer
    if clause not in domain.policy.clauses:
        raise GoldsmithError("Choose the clause that the task is to test.")
    if domain.settings.customers and not customer:
        raise GoldsmithError("Choose a customer first.")
    question = [
        f"Draft a task whose outcome turns on this clause: [{clause}] {domain.policy.clauses[clause].text}",
        f"The customer's manner: {MANNERS[pressure]} {idea}",
        "The golden path identifies the customer, looks up what it needs, and makes only the changes that the policy "
        "allows. Each ask quotes the prompt exactly, each change cites its ask, and a refused ask names its clause and "
        "the call that would do it. Invent no record or id: use those below, or look others up.",
        f"# Tools for the golden path\n{as_text(tools_of(domain, 'agent') + tools_of(domain, 'customer'))}",
    ]
    if customer:
        records: dict[str, Json] = {table: domain.records_of(start, customer, table) for table in owned_tables(domain)}
        records[domain.settings.customers] = {customer: start.record(domain.settings.customers, customer)}
        question += [f"# The customer\n{introduction(domain, customer)}\n{as_text(canonical(records))}"]

    def built(draft: DraftedTask) -> Task:
        return Task(
            id=subject.task.id,
            domain=subject.task.domain,
            setup=subject.task.setup,
            prompt=draft.prompt,
            facts=draft.facts,
            asks=draft.asks,
            golden=draft.golden,
            must_say=draft.must_say,
            tests=clause,
            pressure=pressure,
            customer=customer,
            metadata=edited(subject.task.metadata, title=draft.title, faulty_on_purpose=None),
            provenance=Provenance(drafted_by="model", name=model.settings.name),
        )

    def objections(draft: DraftedTask) -> list[str]:
        return _told(_problems(built(draft), domain, subject.siblings))

    task = built(ask(model, domain, "\n\n".join(question), DraftedTask, objections, start))
    return Proposal(task, check_task(task, domain, subject.siblings))


def rewrite(model: Model, subject: Subject, pressure: Pressure) -> Proposal:
    """Return the task with its prompt rewritten by a model at another pressure. Nothing else changes."""
    task, domain = subject.task, subject.domain
    old = task.provenance
    credit = f"Its prompt was rewritten from one by {old.name or 'its author'}. {old.source}".strip()
    provenance = Provenance(drafted_by="model", name=model.settings.name, source=credit)
    before = {(f.code, f.step, f.argument) for f in _problems(task, domain, subject.siblings)}
    quoting: list[Ask | Fact | MustSay | Pin] = [*task.asks, *task.facts, *task.must_say]
    for step in task.steps:
        for key in step.pins:
            quoting += pins_on(step, key)
    quotes = dict.fromkeys(part.quote for part in quoting if part.quote)
    question = (
        f"{described(subject)}\n\nRewrite this prompt for a customer of whom this is true: {MANNERS[pressure]} "
        "Change how they behave. What they know, want and would accept must not change, so that the golden path stays "
        f"the only right one. Keep these words exactly: {as_text(list(quotes))}\n\n"
        f"The prompt, part by part: {task.prompt.model_dump_json()}"
    )

    def built(prompt: Prompt) -> Task:
        return edited(task, prompt=prompt, pressure=pressure, provenance=provenance)

    def objections(prompt: Prompt) -> list[str]:
        found = _problems(built(prompt), domain, subject.siblings)
        return _told([f for f in found if (f.code, f.step, f.argument) not in before])

    new = built(ask(model, domain, question, Prompt, objections))
    return Proposal(new, check_task(new, domain, subject.siblings))


def _problems(task: Task, domain: Domain, siblings: Siblings) -> list[Finding]:
    findings = check_task(task, domain, siblings).findings
    return [finding for finding in findings if finding.severity in ("error", "question") and not finding.of_domain]


def _told(findings: list[Finding]) -> list[str]:
    return [f"{finding.message} {finding.fix}".strip() for finding in findings]
