"""What comes of asking for one call: the policy refuses it, or it is made with all the steps that belong to it.

Two kinds of step can belong to a call. Before it, the customer may have to do something with a tool of their own, such
as unlocking a device. After it, a domain whose invariants are `restored_later` needs the updates that follow from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from basics.errors import GoldsmithError
from basics.values import thaw
from domains.kit import Call, Domain, Outcome, Ruling, Tool
from domains.kit.diffs import changed_keys
from validation.intents.moments import REMEMBERED, Moment, Occasion, occasion_of

MOST_FOLLOW_ONS = 200


class Unprovable(GoldsmithError):
    """Unprovable says why no single outcome follows from an intent, or from one of its requests."""


@dataclass(frozen=True)
class Trial:
    """A trial is what comes of one call at one moment."""

    outcome: Outcome
    """What the tool makes of the call, whatever the rules say."""
    rulings: tuple[Ruling, ...]
    before: Moment
    after: Moment
    """For a call that is not allowed, this is the moment before it."""
    steps: tuple[Outcome, ...] = ()
    """For an allowed call: any step of the customer's, the call itself, and the updates that follow."""

    @property
    def call(self) -> Call:
        """Return the call that was tried."""
        return self.outcome.call

    @property
    def breaches(self) -> list[Ruling]:
        """Return the rulings that forbid the call."""
        return [ruling for ruling in self.rulings if ruling.answer == "broken"]

    @property
    def is_allowed(self) -> bool:
        """Return whether the rules allow the call and the tool makes it."""
        return bool(self.steps)

    @property
    def obstacle(self) -> str:
        """Return why a call that no rule forbids is not allowed either. It is empty for any other call."""
        if self.is_allowed or self.breaches:
            return ""
        if self.outcome.failure:
            return f"The tool refuses it, and no rule says why: {self.outcome.failure.message}"
        return f"The rules can't tell: {next(r.reason for r in self.rulings if r.answer == 'unknown')}"

    def blames(self, arguments: tuple[str, ...]) -> bool:
        """Return whether a rule or the tool objects to one of these arguments."""
        if self.outcome.failure and self.outcome.failure.argument in arguments:
            return True
        return any(ruling.argument in arguments for ruling in self.breaches)


def try_call(domain: Domain, moment: Moment, call: Call, *, carry_through: bool = True) -> Trial:
    """Return what comes of a call. Raise `Unprovable` if the updates that follow from it can't be worked out.

    Without `carry_through` those updates are left out, which is much quicker where only the verdict matters.
    """
    return _try(domain, occasion_of(moment, call), carry_through or not domain.settings.restored_later)


@lru_cache(maxsize=REMEMBERED)
def _try(domain: Domain, occasion: Occasion, carry_through: bool) -> Trial:
    moment, call = occasion.moment, occasion.call
    trial = _try_alone(domain, moment, call, carry_through)
    if not trial.breaches:
        return trial
    for step in _customers_steps(domain, moment, call):
        helped = _try_alone(domain, moment.after(step), call, carry_through)
        if helped.is_allowed:
            return Trial(helped.outcome, helped.rulings, moment, helped.after, (step, *helped.steps))
        if len(helped.breaches) < len(trial.breaches):
            # What the customer could put right is not why the call is refused.
            trial = Trial(helped.outcome, helped.rulings, moment, moment)
    return trial


def _try_alone(domain: Domain, moment: Moment, call: Call, carry_through: bool) -> Trial:
    rulings = tuple(domain.judge(moment.state, call, moment.case))
    outcome = domain.apply(moment.state, call)
    if not outcome.ok or any(ruling.answer != "allowed" for ruling in rulings):
        return Trial(outcome, rulings, moment, moment)
    steps = [outcome]
    after = moment.after(outcome)
    unmet = domain.judge_end(moment.state, after.state, after.case)
    if lasting := [ruling for ruling in unmet if ruling.clause not in domain.settings.restored_later]:
        return Trial(outcome, (*rulings, *lasting), moment, moment)
    if unmet and carry_through:
        for step in _follow_ons(domain, moment, after):
            steps.append(step)
            after = after.after(step)
    return Trial(outcome, rulings, moment, after, tuple(steps))


def _customers_steps(domain: Domain, moment: Moment, call: Call) -> Iterator[Outcome]:
    """Yield each write that the customer could make on the records of a call."""
    for tool in domain.tools_of("customer"):
        if tool.kind == "write" and tool.arguments and set(tool.arguments) <= call.arguments.keys():
            step = Call(tool.name, {name: call.arguments[name] for name in tool.arguments}, "customer")
            outcome = domain.apply(moment.state, step)
            if outcome.ok and not domain.breaches(moment.state, step, moment.case):
                yield outcome


@lru_cache(maxsize=32)
def follow_on_tools(domain: Domain) -> tuple[Tool, ...]:
    """Return the tools that only carry a change through: each takes a record, and works out all the rest."""
    if not domain.settings.restored_later:
        return ()
    tools = []
    for tool in domain.tools_of("agent"):
        kinds = [choice.kind for choice in domain.choices[tool.name]]
        if tool.kind == "write" and kinds[:1] == ["one"] and set(kinds[1:]) == {"derived"}:
            tools.append(tool)
    return tuple(tools)


def _follow_ons(domain: Domain, start: Moment, moment: Moment) -> Iterator[Outcome]:
    """Yield updates until the invariants hold again.

    No update leaves the agent a choice, since its values are derived. The rules say which may come next, and the
    invariants say when to stop.
    """
    for _ in range(MOST_FOLLOW_ONS):
        update = next(_due_updates(domain, moment), None)
        if update is None:
            break
        yield update
        moment = moment.after(update)
        if not domain.judge_end(start.state, moment.state, moment.case):
            return
    raise Unprovable("The change breaks an invariant, and no derived updates restore it.")


def _due_updates(domain: Domain, moment: Moment) -> Iterator[Outcome]:
    for tool in follow_on_tools(domain):
        record, *figures = domain.choices[tool.name]
        for option in domain.options(record, moment.state, Call(tool.name), moment.case):
            arguments = record.as_arguments(thaw(option.value))
            for choice in figures:
                if derived := domain.derive(choice, moment.state, Call(tool.name, arguments), moment.case):
                    arguments |= choice.as_arguments(thaw(derived.value))
            outcome = domain.apply(moment.state, Call(tool.name, arguments))
            if changes_records(outcome) and not domain.breaches(moment.state, outcome.call, moment.case):
                yield outcome


def changes_records(outcome: Outcome) -> bool:
    """Return whether a call worked and left some record different."""
    return outcome.ok and bool(changed_keys(outcome.after, outcome.before))
