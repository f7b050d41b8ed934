"""A prompt with which the agent can't find the customer, or finds someone else."""

from collections.abc import Iterator

from basics.findings import Finding, Location, Severity, digest_of
from basics.values import Json
from validation.agent_knowledge.given import gives, meant_to_be_untrue, written
from validation.agent_knowledge.identifying import identified, lacking
from validation.agent_knowledge.nearby import nearby
from validation.agent_knowledge.shapes import shape
from validation.subject import Subject


def unidentified_customer(subject: Subject) -> Iterator[Finding]:
    ways, near, prompt = subject.domain.settings.identity, nearby(subject), subject.prompt
    if not ways or not prompt.tokens or (near.customer and near.profile is None):
        return
    profile = near.profile
    gaps = sorted(((lacking(subject, way, profile), way) for way in ways), key=_share) if profile else []
    if gaps and not gaps[0][0]:
        return
    others = identified(subject)
    if profile is None and others:
        return
    if others and not gives(prompt, near.customer):
        message = f"The prompt identifies {others[0]}, but the task's customer is {near.customer}."
        location = Location("prompt", values=(others[0], str(near.customer)))
        yield Finding(
            "wrong-customer", "error", message, "Correct the prompt or the golden path.", "prompt", location=location
        )
        return
    # With nothing to be done for them, a customer who fails verification may be the point of the task.
    refused = any(ask.outcome == "refused" for ask in subject.task.asks)
    pretends = any(meant_to_be_untrue(prompt, span.start) for span in prompt.sentences)
    severity: Severity = "error" if subject.writes else "note" if refused or pretends else "question"
    if gaps:
        details = " ".join(_shown(subject, argument, value) for argument, value in gaps[0][0].items())
        location = Location("prompt", content=digest_of(gaps[0][0]), values=(str(near.customer),))
        message = f"The agent can't identify {near.customer} from the prompt. {details}"
    else:
        location = Location("prompt")
        message = "The agent can't identify any customer from the prompt."
    needs = ", or ".join(" and ".join(name.replace("_", " ") for name in way.needs) for way in ways)
    yield Finding(
        "unidentified-customer", severity, message, f"Tell the customer their {needs}.", "prompt", location=location
    )


def _share(gap: tuple[dict[str, Json], Json]) -> float:
    return len(gap[0]) / max(len(gap[1].needs), 1)


def _shown(subject: Subject, argument: str, value: Json) -> str:
    prompt = subject.prompt
    given = (written(prompt, n) for n, token in enumerate(prompt.tokens) if token.kind in ("id", "number"))
    instead = next((text for text in given if shape(text) == shape(str(value))), "none")
    return f"Their {argument.replace('_', ' ')} is {value}, and the prompt gives {instead}."
