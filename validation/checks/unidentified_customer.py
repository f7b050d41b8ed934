"""A prompt with which the agent can't find the customer, or finds someone else.

Goldsmith looks for the record's details letter for letter, and a prompt may give one in other words. So these findings
are questions. A reading doesn't settle them, because a reader is not asked to verify the customer.
"""

from collections.abc import Iterator

from basics.english.hedges import suggests_untruth
from basics.english.ids import id_shape
from basics.findings import Finding, Location, Severity, digest_of
from basics.values import Json, Record
from domains.kit.conduct_rules import identifies
from validation.agent_knowledge.given import gives, written
from validation.agent_knowledge.identifying import identified, lacking
from validation.agent_knowledge.nearby import nearby
from validation.subject import Subject


def unidentified_customer(subject: Subject) -> Iterator[Finding]:
    """Report a prompt that lacks a detail for each of the domain's ways to identify its customer."""
    ways, near, prompt = subject.domain.settings.identity, nearby(subject), subject.prompt
    if not ways or not prompt.tokens or (near.customer and near.profile is None):
        return
    missing = _fewest_missing(subject, near.profile) if near.profile else {}
    if near.profile and (not missing or _is_given_a_code(subject, missing)):
        return
    others = identified(subject)
    if others and near.profile is None:
        return
    if others and not gives(prompt, near.customer):
        message = f"The prompt identifies {others[0]}, but the task's customer is {near.customer}."
        fix = "Correct the prompt or the golden path."
        location = Location("prompt", values=(others[0], str(near.customer)))
        yield Finding("wrong-customer", "question", message, fix, "prompt", location=location)
        return
    # With nothing to be done for them, a customer who fails verification may be the point of the task.
    severity: Severity = "question"
    is_refused = any(ask.outcome == "refused" for ask in subject.task.asks)
    tools = {way.tool for way in ways}
    fails_to_verify = any(played.step.tool in tools and not played.outcome.ok for played in subject.steps)
    if not subject.writes and (is_refused or fails_to_verify or suggests_untruth(prompt.text)):
        severity = "note"
    message, location = "The agent can't identify any customer from the prompt.", Location("prompt")
    if missing:
        details = " ".join(_beside_the_prompts(subject, argument, value) for argument, value in missing.items())
        message = f"The agent can't identify {near.customer} from the prompt. {details}"
        location = Location("prompt", content=digest_of(missing), values=(str(near.customer),))
    needs = ", or ".join(" and ".join(way.needs).replace("_", " ") for way in ways)
    fix = f"Tell the customer their {needs}."
    yield Finding("unidentified-customer", severity, message, fix, "prompt", location=location)


def _is_given_a_code(subject: Subject, missing: dict[str, Json]) -> bool:
    """Return whether all that the prompt lacks is a code that does not exist until the golden path sends it.

    The customer must then come by it, from a step of their own or from the prompt.
    """
    if any(value is not None for value in missing.values()):
        return False
    tools = {way.tool for way in subject.domain.settings.identity}
    seen = ""
    for played in subject.steps:
        if played.step.actor == "customer":
            seen += str(played.outcome.result)
        elif played.step.tool in tools and identifies(subject.domain, played.outcome, subject.customer):
            codes = [played.step.arguments.get(name) for name in missing]
            return all(code is not None and (str(code) in seen or gives(subject.prompt, code)) for code in codes)
    return False


def _fewest_missing(subject: Subject, profile: Record) -> dict[str, Json]:
    """Return the details that the prompt lacks for the way of identifying that it comes closest to."""
    ways = subject.domain.settings.identity
    closest = min(ways, key=lambda way: len(lacking(subject, way, profile)) / max(len(way.needs), 1))
    return lacking(subject, closest, profile)


def _beside_the_prompts(subject: Subject, argument: str, value: Json) -> str:
    prompt = subject.prompt
    given = (written(prompt, n) for n, token in enumerate(prompt.tokens) if token.kind in ("id", "number"))
    instead = next((text for text in given if id_shape(text) == id_shape(str(value))), "none")
    return f"Their {argument.replace('_', ' ')} is {value}, and the prompt gives {instead}."
