"""Ids in the prompt that the data doesn't have, or that are someone else's."""

from collections.abc import Iterator

from basics.findings import Finding, Location, Severity
from validation.agent_knowledge.given import gives, meant_to_be_untrue, sentence, words_before, written
from validation.agent_knowledge.nearby import Nearby, nearby
from validation.agent_knowledge.shapes import nearly, shape
from validation.subject import Subject

_FIX = "Correct it, or say in the prompt that the customer has it wrong."


def wrong_ids(subject: Subject) -> Iterator[Finding]:
    prompt, near, met = subject.prompt, nearby(subject), set()
    for position, token in enumerate(prompt.tokens):
        if token.kind not in ("id", "number") or len(token.word) < 4 or token.key in met:
            continue
        met.add(token.key)
        text = written(prompt, position)
        if token.kind == "id" or (text.isdigit() and len(text) > 5):
            problem = _problem(subject, near, text)
        elif text.isdigit() and {"ending", "ends"} & {*words_before(prompt, position, 2)}:
            known = not near.profile or any(value.endswith(text) for value in near.values.texts)
            problem = None if known else (f"Nothing of the customer's ends in {text}.", False)
        else:
            continue
        if problem:
            on_purpose = problem[1] or meant_to_be_untrue(prompt, position)
            message = problem[0] + " That seems to be on purpose." * on_purpose
            severity: Severity = "note" if on_purpose else "question"
            evidence = {"quote": sentence(prompt, position)}
            location = Location("prompt", values=(text,))
            yield Finding(
                "wrong-id",
                severity,
                message,
                "" if on_purpose else _FIX,
                "prompt",
                evidence=evidence,
                location=location,
                from_words=True,
            )


def _problem(subject: Subject, near: Nearby, text: str) -> tuple[str, bool] | None:
    """What is wrong with an id, and whether the task seems to mean it."""
    bare = text.removeprefix("#")
    if not near.values.folded.isdisjoint((bare.casefold(), f"#{bare}".casefold())):
        return None
    domain, start, steps = subject.domain, subject.replay.start, subject.steps
    if any(p.outcome.ok and bare in str(p.step.arguments) for p in steps):
        return None
    holders = near.holders(bare) or near.holders(f"#{bare}")
    owners = [owner for key in holders for owner in domain.owners(start, *key)]
    if holders and (not owners or not near.customer or near.customer in owners):
        return None
    kind = shape(bare)
    ids = [value for value in near.values.texts if " " not in value and any(map(str.isdigit, value))]
    alike = [value for value in ids if shape(value) == kind or nearly(value, bare)]
    if not holders and not alike:
        return None
    twins = [value for value in alike if nearly(value, bare)]
    unsaid = [v for v in twins or alike if v in near.arguments.texts and not gives(subject.prompt, v)]
    tried = any(bare in str(played.step.arguments) for played in steps) or any(
        ask.outcome != "done" and bare in f"{ask.quote} {ask.attempt}" for ask in subject.task.asks
    )
    # A wrong email does no harm while the customer can be found, and another check sees to that.
    on_purpose = (
        tried or kind == "@" or any(gives(subject.prompt, value) for value in twins) or (bool(owners) and not unsaid)
    )
    message = f"The prompt gives {text}, which " + (f"belongs to {owners[0]}." if owners else "is not in the data.")
    if unsaid or twins:
        message += f" The golden path uses {unsaid[0]}." if unsaid else f" The data has {twins[0]}."
    return message, on_purpose
