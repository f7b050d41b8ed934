"""The start of a task about a case that was found."""

from collections.abc import Mapping

from authoring import outlines
from authoring.cases import FoundCase
from authoring.composing import Wish
from authoring.customers import with_customer
from authoring.edits import add_step, edited, tool_call
from authoring.wording import name_words, value_words
from basics.english.lists import listed
from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Call, Domain
from task_format import Ask, Fact, Task


def task_for(domain: Domain, id: str, clause: str, found: FoundCase, facts: Mapping[str, Json]) -> Task:
    """Return a composed task about a case. Where the composer can't make one, return a draft to go on from by hand."""
    outline = outlines.Outline(customer=found.customer, wishes=(Wish(found.call, facts),), tests=clause)
    try:
        task = outlines.task_of(domain, outline)
    except GoldsmithError:
        return draft_for(domain, id, clause, found, facts)
    if (task.asks[0].outcome == "refused") != bool(found.reason):
        return draft_for(domain, id, clause, found, facts)
    return edited(task, id=id)


def draft_for(domain: Domain, id: str, clause: str, found: FoundCase, facts: Mapping[str, Json]) -> Task:
    """Return a draft that has a case's customer, and its call as a step or a refused request."""
    request = _request_words(found.call)
    stated = tuple(Fact(name=name, value=value) for name, value in facts.items())
    task = Task(id=id, domain=domain.name, tests=clause, facts=stated)
    if found.customer:
        task = with_customer(task, domain, found.customer)
    ask = Ask(id="request", quote=request.removesuffix("."))
    task = edited(task, prompt=edited(task.prompt, request=request))
    if found.reason:
        return edited(task, asks=(edited(ask, outcome="refused", clause=clause, attempt=tool_call(found.call)),))
    return add_step(edited(task, asks=(ask,)), found.call, ask=ask.id)


def _request_words(call: Call) -> str:
    """Return a call's own values in a sentence. A record's name on the screen may tell what the customer can't know."""
    values = [f"{name_words(name)} {value_words(value)}" for name, value in call.arguments.items()]
    details = f", with {listed(values)}" if values else ""
    return f"You want the agent to {name_words(call.tool)}{details}."
