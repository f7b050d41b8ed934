"""The one call that a request means, or the reason why it does not mean just one.

Arguments are decided in the domain's order. A pick must leave exactly one value, whatever the policy says of it: a
description that fits two records is ambiguous even if one of them would be refused. An argument with no pick is tried
with every option. Of those completions, the allowed ones must all end in one state, or else one of them must be the
usual one. If none is allowed, the request is refused.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from basics.values import Json, canonical_json, thaw
from domains.kit import Call, Choice, Domain, Option
from domains.kit.diffs import diff
from task_format.intent import Pick, Request
from validation.intents.moments import Moment, fingerprint_of, options_at
from validation.intents.picking import fitting_by_name, ranked
from validation.intents.trying import Trial, Unprovable, try_call

MOST_COMPLETIONS = 500
HANDOFF_TEXT = "The customer has a request that needs a person."


@dataclass(frozen=True)
class _Completion:
    call: Call
    is_usual: bool
    """Every argument that the customer left unsaid has its usual value, or its only one."""


def resolve(domain: Domain, moment: Moment, request: Request) -> Trial:
    """Return the trial of the call that a request means: allowed, or refused by a rule. Else raise `Unprovable`."""
    tool = domain.tools.get(request.tool)
    if tool is None or tool.actor != "agent" or tool.kind not in ("write", "handoff"):
        raise Unprovable(f"The agent has no action called {request.tool}.")
    if strays := request.picks.keys() - {choice.arguments[0] for choice in domain.choices[tool.name]}:
        raise Unprovable(f"{tool.name} has no argument {min(strays)}.")
    resolver = _Resolver(domain, moment, request)
    completions = list(islice(resolver.completions(Call(tool.name), 0), MOST_COMPLETIONS + 1))
    if len(completions) > MOST_COMPLETIONS:
        raise Unprovable("The request leaves too much unsaid.")
    trials = [try_call(domain, moment, completion.call) for completion in completions]
    usual = [trial for trial, completion in zip(trials, completions, strict=True) if completion.is_usual]
    allowed = [trial for trial in trials if trial.is_allowed]
    if allowed:
        return _only_outcome(domain, allowed, usual)
    if undecided := next((trial for trial in trials if not trial.breaches), None):
        raise Unprovable(undecided.obstacle)
    refused = min(usual or trials, key=lambda trial: len(trial.breaches))
    _require_no_other_tool(domain, moment, refused.call)
    require_blame_to_matter(domain, moment, refused)
    return refused


def _only_outcome(domain: Domain, allowed: list[Trial], usual: list[Trial]) -> Trial:
    if usual and not any(trial.is_allowed for trial in usual):
        raise Unprovable("What the agent would take for granted is forbidden, and the request names nothing else.")
    likely = [trial for trial in usual if trial.is_allowed] or allowed
    if len(likely) > 1 and len({fingerprint_of(domain, trial.after.state) for trial in likely}) > 1:
        raise Unprovable(f"The request could be met in {len(likely)} ways that end differently.")
    return likely[0]


def _require_no_other_tool(domain: Domain, moment: Moment, call: Call) -> None:
    """A customer does not know the tools apart: an "exchange" in a pending order is met by changing its items."""
    verbs: dict[str, set[str]] = {}
    for request in domain.requests:
        verbs.setdefault(request.tool, set()).update(request.verbs)
    for name, its_verbs in verbs.items():
        tool = domain.tools.get(name)
        if tool is None or name == call.tool or its_verbs.isdisjoint(verbs.get(call.tool, ())):
            continue
        takes_the_same = set(tool.arguments) == set(domain.tools[call.tool].arguments)
        if takes_the_same and try_call(domain, moment, Call(name, call.arguments, tool.actor)).is_allowed:
            raise Unprovable(f"{call.tool} is forbidden, but the same words ask for {name}, which is allowed.")


def require_blame_to_matter(domain: Domain, moment: Moment, refused: Trial) -> None:
    """Raise `Unprovable` if a call is refused for a value that would go unused.

    A card that may not be used is no reason to refuse a change that costs nothing, as a sensible agent would see.
    """
    call = refused.call
    ids = {name for name, _, _ in domain.tools[call.tool].references(call.arguments)}
    for choice in domain.choices[call.tool][1:]:
        if choice.kind != "one" or choice.arguments[0] not in ids or not refused.blames(choice.arguments):
            continue
        if not isinstance(choice.value_in(call.arguments), str):
            continue
        for option in options_at(domain, moment, choice, call):
            other = try_call(domain, moment, _with(call, choice, option.value), carry_through=False)
            if not other.is_allowed:
                continue
            if str(option.value) not in str(diff(moment.state, other.after.state)):
                raise Unprovable(f"The request is refused for its {choice.what}, which would not even be used.")
            break


class _Resolver:
    def __init__(self, domain: Domain, moment: Moment, request: Request) -> None:
        self.domain, self.moment, self.request = domain, moment, request
        self.tool = domain.tools[request.tool]
        self.choices = domain.choices[request.tool]

    def completions(self, call: Call, position: int, is_usual: bool = True) -> Iterator[_Completion]:
        """Yield each whole call that the request could mean, given the arguments before `position`."""
        if position == len(self.choices):
            yield _Completion(call, is_usual)
            return
        choice = self.choices[position]
        if choice.arguments[0] in self.request.picks:
            yield from self.completions(_with(call, choice, self._picked(call, position)), position + 1, is_usual)
        elif derived := self.domain.derive(choice, self.moment.state, call, self.moment.case):
            yield from self.completions(_with(call, choice, derived.value), position + 1, is_usual)
        elif choice.kind == "one" and (options := self._options(choice, call)):
            for option in options:
                is_still_usual = is_usual and (option.usual or len(options) == 1)
                yield from self.completions(_with(call, choice, option.value), position + 1, is_still_usual)
        elif all(name in self.tool.defaults for name in choice.arguments):
            yield from self.completions(call, position + 1, is_usual)
        elif self.tool.kind == "handoff":
            yield from self.completions(_with(call, choice, HANDOFF_TEXT), position + 1, is_usual)
        else:
            raise Unprovable(f"Nothing says which {choice.what} is meant.")

    def _options(self, choice: Choice, call: Call, entry: Json = None) -> tuple[Option, ...]:
        return options_at(self.domain, self.moment, choice, call, entry)

    def _picked(self, call: Call, position: int) -> Json:
        choice = self.choices[position]
        picks = self.request.picks[choice.arguments[0]]
        if isinstance(picks, Pick):
            return self._value(picks, call, position, None)
        entries = call.arguments.get(choice.of) or [None] * len(picks)
        if len(entries) != len(picks):
            raise Unprovable(f"There must be one {choice.what} for each entry of {choice.of}.")
        return [self._value(pick, call, position, entry) for pick, entry in zip(picks, entries, strict=True)]

    def _value(self, pick: Pick, call: Call, position: int, entry: Json) -> Json:
        if pick.value is not None:
            return pick.value
        choice = self.choices[position]
        options = fitting_by_name(self._options(choice, call, entry), pick, self.moment.state)
        if pick.lowest or pick.highest:
            options = self._best_available(ranked(options, pick), call, choice, entry)
        # In a list, two entries with one value are two things: "the lamp" could be one of them or both.
        count = len(options) if choice.kind == "some" else len({canonical_json(option.value) for option in options})
        if count != 1:
            raise Unprovable(f"The description of the {choice.what} fits {count or 'none'} of the options.")
        return options[0].value

    def _best_available(self, ranks: list[list[Option]], call: Call, choice: Choice, entry: Json) -> list[Option]:
        for tied in ranks:
            if available := [option for option in tied if self._is_available(option, call, choice, entry)]:
                return available
        return []

    def _is_available(self, option: Option, call: Call, choice: Choice, entry: Json) -> bool:
        """Return whether nothing objects to this option itself, when it is all that the call asks for."""
        if choice.kind == "each":
            call = Call(call.tool, {**call.arguments, choice.of: [entry]})
        value = option.value if choice.kind == "one" else [option.value]
        call = _with(call, choice, value)
        for later in self.choices[self.choices.index(choice) + 1 :]:
            call = _with(call, later, self._any_value(later, call))
        return not try_call(self.domain, self.moment, call).blames(choice.arguments)

    def _any_value(self, choice: Choice, call: Call) -> Json:
        pick = self.request.picks.get(choice.arguments[0])
        if isinstance(pick, Pick) and pick.value is not None:
            return pick.value
        if derived := self.domain.derive(choice, self.moment.state, call, self.moment.case):
            return derived.value
        options = self._options(choice, call)
        if choice.kind == "some" and isinstance(pick, tuple):
            return self._picked(call, self.choices.index(choice))
        if choice.kind != "one" or not options:
            raise Unprovable(f"Which options are available depends on the {choice.what}.")
        return options[0].value


def _with(call: Call, choice: Choice, value: Json) -> Call:
    if len(choice.arguments) > 1 and not isinstance(value, dict):
        raise Unprovable(f"The {choice.what} needs a value for each of its parts.")
    return Call(call.tool, {**call.arguments, **choice.as_arguments(thaw(value))})
