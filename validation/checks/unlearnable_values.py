"""Golden values that are in neither the prompt nor anything that an agent can read."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from basics.english.prose import Prose
from basics.findings import Finding
from basics.values import Json, sorted_json
from domains.kit import Domain, Ref
from validation.agent_knowledge.learning import Learner
from validation.agent_knowledge.lookups import lookups_of
from validation.subject import PlayedStep, Subject

_DATE = re.compile(r"(\d{4})-\d\d-\d\d")
_FREE_TEXT = 7
"""From this many words on, a value is the agent's own wording."""
_FIX = "Give it in the prompt, or use a value that the agent can look up."


def unlearnable_values(subject: Subject) -> Iterator[Finding]:
    learner, reported = Learner(subject), set()
    for played in subject.steps:
        if not played.outcome.ok:
            continue
        known = True
        for argument, value, ref, beside in _to_learn(subject.domain, played):
            state = played.outcome.before
            holders = subject.domain.resolve(state, ref, value) if ref else []
            if value in reported or (ref and not holders) or learner.has(value):
                continue
            if (ref is None and _needs_no_source(subject, played, value)) or learner.learns(
                value, state, holders, beside
            ):
                continue
            if ref is None and any(value.casefold() in str(text).casefold() for text in learner.seen):
                continue
            known = False
            reported.add(value)
            yield _finding(subject, played, argument, value, ref, learner.gave_up)
        if known:
            learner.watch(played.outcome)


def _to_learn(domain: Domain, played: PlayedStep) -> Iterator[tuple[str, str, Ref | None, Mapping[str, Json]]]:
    """Each id of an agent's step and each text of its writes, with its argument and the values beside it."""
    if played.step.actor != "agent":
        return
    tool, arguments = domain.tools[played.step.tool], played.step.arguments
    derived = {name for choice in domain.choices[tool.name] if choice.kind == "derived" for name in choice.arguments}
    for argument, schema in tool.annotated_schema["properties"].items():
        for value, ref, beside in _texts(schema, arguments.get(argument), arguments):
            if argument not in derived and (ref or tool.kind == "write"):
                yield argument, value, ref, beside


def _texts(schema: Json, value: Json, beside: Json) -> Iterator[tuple[str, Ref | None, Json]]:
    for alternative in schema.get("anyOf", ()):
        schema = {**alternative, **schema}
    if isinstance(value, list):
        for item in value:
            yield from _texts(schema.get("items", {}), item, beside)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _texts(schema.get("properties", {}).get(name, {}), part, {**beside, **value})
    elif isinstance(value, str) and value.strip() and not {"enum", "const"} & schema.keys():
        yield value, Ref(schema["x-ref"]) if "x-ref" in schema else None, beside


@lru_cache(maxsize=32)
def _manual(domain: Domain) -> Prose:
    return Prose(domain.policy.text)


def _needs_no_source(subject: Subject, played: PlayedStep, value: str) -> bool:
    """Whether an agent can work the text out, knows it from the world or the policy, or may word it as it likes."""
    if date := _DATE.match(value):
        return abs(int(date[1]) - subject.domain.settings.clock.year) <= 1
    if len(value.split()) >= _FREE_TEXT or (value.isalpha() and value.isupper() and len(value) <= 3):
        return True
    if _manual(subject.domain).find(value):
        return True
    compared = sorted_json(value) in subject.domain.fingerprint(played.outcome.after)
    return not compared and not (value.isalnum() and not value.isalpha())


def _finding(subject: Subject, played: PlayedStep, argument: str, value: str, ref: Ref | None, tired: bool) -> Finding:
    domain = subject.domain
    if ref:
        # A search may show a record that is nobody's, given words that Goldsmith did not think of.
        identifying = {identity.tool for identity in domain.settings.identity}
        searchable = any(tool.name not in identifying for tool in lookups_of(domain).searches)
        state = played.outcome.before
        owned = any(domain.owners(state, *key) for key in domain.resolve(state, ref, value))
        certain = owned or not (tired or searchable)
    else:
        date = _DATE.match(value)
        certain = date is not None and date[1] not in subject.task.prompt.text
    if certain:
        message = f"No agent could know {value} in step {played.number}: neither the prompt nor a look-up gives it."
    else:
        message = f"How would an agent know “{value}” in step {played.number}? Goldsmith found no source for it."
    return played.finding(
        "unlearnable-value", "error" if certain else "question", message, _FIX, argument=argument, values=(value,)
    )
