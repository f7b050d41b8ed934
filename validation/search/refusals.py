"""Refusals: each is really forbidden, and the golden path does what the policy demands in its place."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from basics.findings import Finding
from domains.kit import Call, Ruling
from task_format import Ask
from validation.search.asks import about_ask
from validation.search.feasibility import record_choice, records_for
from validation.search.request_outcomes import RequestOutcome
from validation.search.runner import Path, Runner
from validation.search.scopes import Scopes
from validation.subject import Subject


class RefusedCall(NamedTuple):
    """A refused call is one that the customer asks for, in these words, and that the policy forbids."""

    quote: str
    call: Call
    from_words: bool
    """Word matching found the request, and the author didn't mark it."""


class Demand(NamedTuple):
    """A demand is a clause that calls for a tool in place of a refused request."""

    clause: str
    from_words: bool


def stated_refusals(runner: Runner, scopes: Scopes) -> Iterator[Finding]:
    """Report each request that is marked refused, unless the rules forbid its attempt by the clause that it cites."""
    domain = runner.domain
    for ask in runner.subject.task.asks:
        if ask.outcome != "refused" or ask.id not in scopes.asks:
            continue
        kinds = {rule.kind for rule in domain.rules if rule.clause == ask.clause}
        if ask.clause and ask.clause not in domain.policy.clauses:
            message = f"The policy has no clause {ask.clause}."
            yield about_ask(ask, "unknown-clause", "error", message, "Pick the clause that forbids the request.")
        elif ask.clause and not kinds:
            message = f"No rule checks {ask.clause}. Does it forbid “{ask.quote}”?"
            fix = "If it doesn't, do the request or cite another clause."
            yield about_ask(ask, "confirm-refusal", "confirm", message, fix)
        elif ask.attempt is None or kinds == {"conduct"}:
            message = f"“{ask.quote}” is marked refused, but nothing shows that the policy forbids it."
            fix = "Try the forbidden call in the sandbox, and mark the request refused from there."
            yield about_ask(ask, "refusal-unproven", "question", message, fix)
        elif problem := _misfit(runner, ask.attempt.call):
            message = f"The attempt at “{ask.quote}” is no proper call. {problem}"
            yield about_ask(ask, "bad-attempt", "error", message, "Try it again in the sandbox.")
        else:
            yield from _not_forbidden(runner, ask, ask.attempt.call)
            yield from _on_another_record(runner, scopes, ask, ask.attempt.call)


def _misfit(runner: Runner, call: Call) -> str:
    if call.tool not in runner.domain.tools:
        return f"There is no tool {call.tool}."
    failure = runner.domain.tools[call.tool].misfit(call.arguments)
    return failure.message if failure else ""


def _not_forbidden(runner: Runner, ask: Ask, call: Call) -> Iterator[Finding]:
    """Report a refused call that the rules allow, forbid by another clause, or forbid only at some moments.

    It has to be forbidden all along, or once what it depends on is done: not just before verification, say.
    """
    moments = [runner.start, *map(runner.before, runner.subject.writes[1:]), runner.end]
    answers = [_rulings(runner, path, call) for path in moments]
    rulings = [ruling for at_one_moment in answers for ruling in at_one_moment]
    broken = []
    for at_one_moment in answers:
        broken.append({ruling.clause for ruling in at_one_moment if ruling.answer == "broken"})
    clauses = sorted(set().union(*broken))
    is_guess = bool(runner.subject.unstated(name for ruling in rulings for name in ruling.facts))
    finding = partial(about_ask, ask, from_words=is_guess)
    if not clauses:
        marked, fix = f"“{ask.quote}” is marked refused", "Do the request, or change the case so that it is forbidden."
        if unsure := next((ruling for ruling in rulings if ruling.answer == "unknown"), None):
            yield finding("refusal-unproven", "question", f"{marked}, but the rules can't tell. {unsure.reason}", fix)
        else:
            yield finding("refusal-is-allowed", "error", f"{marked}, but no rule forbids the attempt.", fix)
    elif ask.clause and ask.clause not in clauses:
        message = f"“{ask.quote}” is forbidden by {', '.join(clauses)}, not by {ask.clause}."
        yield finding("wrong-clause", "error", message, "Cite the clause that forbids it.")
    elif not (ask.when and broken[-1]):
        allowed = [path for path, forbidding in zip(moments, broken, strict=True) if not forbidding]
        if any(runner.domain.apply(path.state, call).ok for path in allowed):
            message = (
                f"“{ask.quote}” is forbidden only at some points of the golden path. An agent could do it at another."
            )
            fix = "Say in the prompt what comes first, and make this request depend on it."
            yield about_ask(ask, "refusal-depends-on-order", "question", message, fix)


def _rulings(runner: Runner, path: Path, call: Call) -> list[Ruling]:
    rulings = runner.domain.judge(path.state, call, path.case)
    outcome = runner.domain.apply(path.state, call)
    if outcome.ok:
        rulings += runner.domain.judge_end(path.state, outcome.after, path.case)
    return rulings


def _on_another_record(runner: Runner, scopes: Scopes, ask: Ask, call: Call) -> Iterator[Finding]:
    choice, span = record_choice(runner, call.tool), scopes.asks[ask.id]
    named = [r for r in records_for(runner, call.tool) if any(mention.is_id for mention in scopes.naming(r, span))]
    if choice and named and not any(record.value in call.arguments.values() for record in named):
        message = f"“{ask.quote}” is about {named[0].label}, but the attempt is on {choice.value_in(call.arguments)}."
        fix = "Try the call on the record that the customer means."
        yield about_ask(ask, "bad-attempt", "question", message, fix, from_words=True)


def refused_calls(subject: Subject, outcomes: list[RequestOutcome]) -> list[RefusedCall]:
    """Return each forbidden call that word matching found, and then each that the author marked."""
    refused = []
    for found in outcomes:
        if refusal := found.feasibility.refusal:
            refused.append(RefusedCall(subject.prompt.quote(found.request.span), refusal.call, True))
    for ask in subject.task.asks:
        if ask.outcome == "refused" and ask.attempt and ask.attempt.tool in subject.domain.tools:
            refused.append(RefusedCall(ask.quote, ask.attempt.call, False))
    return refused


def demanded_steps(runner: Runner, refused: list[RefusedCall]) -> dict[str, Demand]:
    """Return the tools that the rules call for in place of the refused calls."""
    instead = {rule.name: rule.instead for rule in runner.domain.rules if rule.instead}
    demanded = {}
    for _, call, from_words in refused:
        for ruling in runner.domain.judge(runner.end.state, call, runner.end.case):
            if ruling.answer == "broken" and ruling.rule in instead:
                is_guess = from_words or bool(runner.subject.unstated(ruling.facts))
                demanded[instead[ruling.rule]] = Demand(ruling.clause, is_guess)
    return demanded


def missing_steps(subject: Subject, demanded: dict[str, Demand]) -> Iterator[Finding]:
    """Report each tool that the policy calls for after a refusal, and that no step calls."""
    for tool in sorted(demanded.keys() - {step.tool for step in subject.task.golden}):
        yield Finding(
            "refusal-needs-step",
            "question",
            f"The policy doesn't stop at a no here: it calls for “{tool.replace('_', ' ')}”, and no step does it.",
            "Add that step, or an agent that only refuses will pass.",
            "golden path",
            tool=tool,
            clause=demanded[tool].clause,
            from_words=demanded[tool].from_words,
        )
