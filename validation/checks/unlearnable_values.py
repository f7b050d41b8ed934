"""Golden values that are in neither the prompt nor anything that an agent can read.

The prompt may give a value in other words, so none of these is an error. A reader who comes to the same text has found
its source. That says nothing of an id, since a reader is handed the records that an agent would have to look up.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from basics.english.dates import ISO_DATE
from basics.findings import Finding
from basics.values import Json, sorted_json
from domains.kit import Domain, Ref
from validation.agent_knowledge.given import policy_of
from validation.agent_knowledge.learning import Learner
from validation.agent_knowledge.lookups import lookups_of
from validation.subject import PlayedStep, Subject

_FREE_TEXT = 7
"""From this many words on, a value is the agent's own wording."""
_LONGEST_KNOWN_CODE = 3
"""A code of this many capitals, such as a state's or an airport's, is known from the world."""


class _Value(NamedTuple):
    argument: str
    text: str
    ref: Ref | None
    beside: Mapping[str, Json]
    """These values are used together with it."""


def unlearnable_values(subject: Subject) -> Iterator[Finding]:
    """Report each id of an agent's step, and each text of its writes, for which Goldsmith finds no source."""
    learner = Learner(subject)
    reported = set()
    for played in subject.steps:
        if not played.outcome.ok:
            continue
        known = True
        for value in _values_of(subject.domain, played):
            if value.text not in reported and not _has_a_source(subject, learner, played, value):
                known = False
                reported.add(value.text)
                yield _finding(subject, learner, played, value)
        if known:
            learner.watch(played.outcome)


def _values_of(domain: Domain, played: PlayedStep) -> Iterator[_Value]:
    if played.step.actor != "agent":
        return
    tool, arguments = domain.tools[played.step.tool], played.step.arguments
    derived = {name for choice in domain.choices[tool.name] if choice.kind == "derived" for name in choice.arguments}
    for argument, schema in tool.annotated_schema["properties"].items():
        for value in _texts(argument, schema, arguments.get(argument), arguments):
            if argument not in derived and (value.ref or tool.kind == "write"):
                yield value


def _texts(argument: str, schema: Json, value: Json, beside: Mapping[str, Json]) -> Iterator[_Value]:
    for alternative in schema.get("anyOf", ()):
        schema = {**alternative, **schema}
    if isinstance(value, list):
        for item in value:
            yield from _texts(argument, schema.get("items", {}), item, beside)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _texts(argument, schema.get("properties", {}).get(name, {}), part, {**beside, **value})
    elif isinstance(value, str) and value.strip() and not {"enum", "const"} & schema.keys():
        yield _Value(argument, value, Ref(schema["x-ref"]) if "x-ref" in schema else None, beside)


def _has_a_source(subject: Subject, learner: Learner, played: PlayedStep, value: _Value) -> bool:
    state = played.outcome.before
    if learner.has(value.text):
        return True
    if value.ref:
        holders = subject.domain.resolve(state, value.ref, value.text)
        # An id that names nothing is another check's finding.
        return not holders or learner.learns(value.text, state, holders, value.beside)
    if _needs_no_source(subject, played, value.text) or learner.learns(value.text, state, [], value.beside):
        return True
    return any(value.text.casefold() in str(seen).casefold() for seen in learner.seen)


def _needs_no_source(subject: Subject, played: PlayedStep, text: str) -> bool:
    """Return whether an agent can work the text out, knows it from the world or the policy, or may word it freely."""
    if ISO_DATE.match(text):
        return abs(int(text.partition("-")[0]) - subject.domain.settings.clock.year) <= 1
    is_known_code = text.isalpha() and text.isupper() and len(text) <= _LONGEST_KNOWN_CODE
    if is_known_code or len(text.split()) >= _FREE_TEXT or policy_of(subject.domain).find(text):
        return True
    is_compared = sorted_json(text) in subject.domain.fingerprint(played.outcome.after)
    is_a_code = text.isalnum() and not text.isalpha()
    return not is_compared and not is_a_code


def _finding(subject: Subject, learner: Learner, played: PlayedStep, value: _Value) -> Finding:
    return played.finding(
        "unlearnable-value",
        "question",
        f"How would an agent know “{value.text}” in step {played.number}? "
        "Goldsmith finds it in neither the prompt nor a look-up.",
        "Give it in the prompt, or use a value that the agent can look up.",
        argument=value.argument,
        values=(value.text,),
        from_words=not _no_look_up_shows(subject, learner, played, value),
    )


def _no_look_up_shows(subject: Subject, learner: Learner, played: PlayedStep, value: _Value) -> bool:
    if value.ref is None:
        return False
    domain, state = subject.domain, played.outcome.before
    if any(domain.owners(state, *key) for key in domain.resolve(state, value.ref, value.text)):
        return True
    # A search may show a record that is nobody's, given words that Goldsmith did not think of.
    identifying = {identity.tool for identity in domain.settings.identity}
    return not learner.gave_up and all(tool.name in identifying for tool in lookups_of(domain).searches)
