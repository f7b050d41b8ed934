"""The small ways in which an outcome can differ from the golden path's."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from authoring.wording import options_of
from basics.findings import Finding
from basics.values import Json, canonical, is_number, leaves, thaw
from domains.kit import Call, Case, Choice, Domain, State, Tool
from validation.grading.expectations import Expectations
from validation.reports import Report
from validation.subject import PlayedStep, Subject

_VALUES_OF_A_CHOICE = 3
_UNSURE = ("open", "proposed", "contradicted")
_TRANSFER_SUMMARY = "The customer needs a person's help."


@dataclass(frozen=True)
class NearMiss:
    """A near miss is one departure from the golden path. Two that touch different things can be made together."""

    arguments: Mapping[int, Mapping[str, Json]] = field(default_factory=dict)
    """Other values for some arguments, by the step's number."""
    dropped: frozenset[int] = frozenset()
    added: tuple[Call, ...] = ()
    answers: Mapping[int, Json] = field(default_factory=dict)
    """Other values to tell the customer, by the must-say's position."""
    is_far_fetched: bool = False
    """It adds a step that nothing in the task suggests."""


def acts_of(subject: Subject) -> list[PlayedStep]:
    """Return the golden steps that make up the outcome: changes and transfers, but no look-up or verification."""
    verifying = Expectations(subject).verifying
    return [played for played in subject.steps if played.kind != "read" and played not in verifying]


def answers_of(subject: Subject) -> list[Json]:
    """Return the must-say values that a line-up shows.

    Beside a change it shows none: a refund's amount, say, would tell which change is the golden one.
    """
    if any(played.kind == "write" for played in acts_of(subject)):
        return []
    return [said.value for said in subject.task.must_say]


def near_misses(subject: Subject, report: Report, chance: random.Random) -> list[NearMiss]:
    """Return the task's near misses, those that matter most first.

    A pick that agrees settles what word matching asked, so first come the rivals that it could not rule out, and
    other values for the choices that it was unsure of. Then come the requests that the task refuses, then any other
    values and steps left out. Steps that nobody asked for come last, as the easiest to see through.
    """
    asked = [finding for finding in report.findings if finding.severity != "note"]
    rivals = [_rival_of(subject, finding) for finding in asked if "rival" in finding.evidence]
    granted = [NearMiss(added=(ask.attempt.call,)) for ask in subject.task.asks if ask.attempt]
    unsure = _unsure_arguments(report)
    doubted, close = [], list(_other_answers(subject, chance))
    for played in acts_of(subject):
        close.append(NearMiss(dropped=frozenset({played.number})))
        for miss in _other_values(subject.domain, played, chance):
            if any((played.step.id, argument) in unsure for argument in miss.arguments[played.number]):
                doubted.append(miss)
            else:
                close.append(miss)
    unasked = list(_unasked_steps(subject, chance))
    for group in (doubted, granted, close, unasked):
        chance.shuffle(group)
    return [*rivals, *doubted, *granted, *close, *unasked]


def chosen_again(
    domain: Domain, state: State, case: Case, call: Call, given: Mapping[str, Json], chance: random.Random
) -> Call:
    """Return the call with the `given` arguments, and with those that depend on them or on the state chosen again."""
    arguments = {**thaw(dict(call.arguments)), **given}
    changed = set(given)
    for choice in domain.choices[call.tool]:
        if given.keys() & set(choice.arguments):
            continue
        so_far = Call(call.tool, arguments, call.actor)
        if choice.kind == "derived":
            derived = domain.derive(choice, state, so_far, case)
            value = derived.value if derived else None
        elif changed & {*choice.wants, choice.of}:
            value = _any_value(domain, choice, state, so_far, case, chance)
        else:
            continue
        if value is not None:
            arguments |= choice.as_arguments(thaw(value))
            changed.update(choice.arguments)
    return Call(call.tool, arguments, call.actor)


def _any_value(domain: Domain, choice: Choice, state: State, call: Call, case: Case, chance: random.Random) -> Json:
    """Return a value that is on offer, as like the call's present one as may be. None if nothing is on offer."""
    present = choice.value_in(call.arguments)
    if choice.kind == "each":
        values = []
        for entry in call.arguments.get(choice.of) or ():
            offered = _offered(domain, choice, state, call, case, entry)
            if not offered:
                return None
            values.append(next((value for value in present or () if value in offered), chance.choice(offered)))
        return values
    offered = _offered(domain, choice, state, call, case)
    if not offered:
        return None
    if choice.kind == "some":
        # A list of another length would stand out.
        return chance.sample(offered, min(len(offered), len(present or ()) or 1))
    return present if present in offered else chance.choice(offered)


def _offered(domain: Domain, choice: Choice, state: State, call: Call, case: Case, entry: Json = None) -> list[Json]:
    return [thaw(option.value) for option in options_of(domain, choice, state, call, case, entry)]


def _unsure_arguments(report: Report) -> set[tuple[str, str]]:
    """Return the steps' ids and arguments that the checks could not tie to words of the prompt."""
    places = [(one.step, one.argument) for one in report.decisions if one.status in _UNSURE]
    places += [(one.step, one.argument) for one in report.findings if one.step and one.argument and one.from_words]
    return {(step, argument.partition("[")[0]) for step, argument in places}


def _rival_of(subject: Subject, finding: Finding) -> NearMiss:
    """Return what a finding's rival does otherwise than the golden path."""
    calls = []
    for call in finding.evidence["rival"].get("calls", ()):
        calls.append(Call(call["tool"], thaw(call["arguments"]), call.get("actor", "agent")))
    golden = [played.outcome.call for played in subject.steps]
    new = [call for call in calls if call not in golden and subject.domain.kind_of(call.tool) != "read"]
    arguments, dropped = {}, set()
    for played in acts_of(subject):
        if played.kind != "write" or played.outcome.call in calls:
            continue
        other = next((call for call in new if call.tool == played.step.tool), None)
        if other is None:
            dropped.add(played.number)
            continue
        new.remove(other)
        own = played.step.arguments
        arguments[played.number] = {name: value for name, value in other.arguments.items() if own.get(name) != value}
    return NearMiss(arguments, frozenset(dropped), tuple(new))


def _other_values(domain: Domain, played: PlayedStep, chance: random.Random) -> Iterator[NearMiss]:
    if played.kind != "write":
        return
    call, state = played.outcome.call, played.outcome.before
    for choice in domain.choices[call.tool]:
        values = list(_values_near(domain, played, choice))
        chance.shuffle(values)
        usable = []
        for value in values:
            given = choice.as_arguments(value)
            # Many options can't be taken, such as a variant that is out of stock.
            if domain.apply(state, chosen_again(domain, state, played.case, call, given, chance)).ok:
                usable.append(NearMiss({played.number: given}))
            if len(usable) == _VALUES_OF_A_CHOICE:
                break
        yield from usable


def _values_near(domain: Domain, played: PlayedStep, choice: Choice) -> Iterator[Json]:
    call, state = played.outcome.call, played.outcome.before
    present = thaw(choice.value_in(call.arguments))
    if choice.kind == "derived" or present is None:
        return
    if choice.kind in ("some", "each") and isinstance(present, list):
        entries = call.arguments.get(choice.of) or [None] * len(present)
        for place, entry in enumerate(entries[: len(present)]):
            for value in _offered(domain, choice, state, call, played.case, entry):
                if value not in present:
                    yield [*present[:place], value, *present[place + 1 :]]
    elif is_number(present) and (choice.open or choice.kind == "stated"):
        yield from _numbers_near(present)
    else:
        yield from (value for value in _offered(domain, choice, state, call, played.case) if value != present)


def _numbers_near(number: float) -> Iterator[Json]:
    """Yield a larger and a smaller number that end in the same digits, so that neither looks less round."""
    leading_unit = 10 ** (len(str(int(abs(number)))) - 1)
    for other in (number + leading_unit, number - leading_unit):
        if other > 0:
            yield canonical(round(other, 2))


def _other_answers(subject: Subject, chance: random.Random) -> Iterator[NearMiss]:
    """Yield other values to tell: those that the look-ups give under the same name, or else nearby numbers."""
    heard = []
    for played in subject.steps:
        heard += [(path[-1], value) for path, value in leaves(played.outcome.result) if path]
    for place, answer in enumerate(answers_of(subject)):
        names = {name for name, value in heard if value == answer}
        others = list(dict.fromkeys(value for name, value in heard if name in names and value not in (answer, None)))
        if not others and is_number(answer):
            others = list(_numbers_near(answer))
        for value in chance.sample(others, min(len(others), _VALUES_OF_A_CHOICE)):
            yield NearMiss(answers={place: value})


def _unasked_steps(subject: Subject, chance: random.Random) -> Iterator[NearMiss]:
    domain = subject.domain
    transfers = any(played.kind == "handoff" for played in subject.steps)
    for tool in domain.tools.values():
        if tool.kind == "write":
            for _ in range(_VALUES_OF_A_CHOICE):
                if call := _any_call(subject, tool, chance):
                    yield NearMiss(added=(call,), is_far_fetched=True)
        elif tool.kind == "handoff" and not transfers and (call := _any_call(subject, tool, chance)):
            yield NearMiss(added=(call,), is_far_fetched=True)


def _any_call(subject: Subject, tool: Tool, chance: random.Random) -> Call | None:
    """Return a call that is made of the domain's own options. Made-up text would mark it as a decoy."""
    domain, state, case = subject.domain, subject.replay.end, subject.case
    arguments: dict[str, Json] = {}
    for choice in domain.choices[tool.name]:
        so_far = Call(tool.name, dict(arguments), tool.actor)
        if choice.kind == "derived":
            derived = domain.derive(choice, state, so_far, case)
            value = thaw(derived.value) if derived else None
        elif choice.kind == "stated" and tool.kind == "handoff":
            value = _TRANSFER_SUMMARY  # A line-up never shows it.
        else:
            value = _any_value(domain, choice, state, so_far, case, chance)
        if value is not None:
            arguments |= choice.as_arguments(value)
    call = Call(tool.name, arguments, tool.actor)
    return call if domain.apply(state, call).ok else None
