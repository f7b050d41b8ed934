"""Golden steps that don't do what they are there for."""

from collections.abc import Iterator
from difflib import get_close_matches

from basics.findings import Finding
from basics.values import leaves
from domains.kit import Failure
from validation.agent_knowledge.given import gives
from validation.subject import PlayedStep, Subject


def failed_steps(subject: Subject) -> Iterator[Finding]:
    """Report each step that doesn't fit its tool, fails, or succeeds though it is meant to fail."""
    for played in subject.steps:
        tool, failure = subject.domain.tool_of(played.step.tool, played.step.actor), played.outcome.failure
        if tool is None or (failure and failure.kind == "unknown_tool"):
            yield _unknown_tool(subject, played)
        elif (misfit := tool.misfit(played.step.arguments)) and not (played.step.fails and failure):
            # Also where the domain lets such a call through: no rule can judge it.
            message = f"Step {played.number} doesn't fit its tool. {misfit.message}"
            yield played.finding("bad-arguments", "error", message, "Correct the step.", argument=misfit.argument)
        elif failure and failure.kind == "crash":
            fix = "Ask the domain's owner to mend the tool."
            yield played.finding("tool-crashes", "error", failure.message, fix, of_domain=True)
        elif failure and tool.kind == "read":
            yield _failed_read(subject, played, failure)
        elif failure:
            yield _failed_write(played, failure)
        elif played.step.fails:
            message = f"Step {played.number} is marked as meant to fail, but it succeeds."
            yield played.finding("does-not-fail", "error", message, "Remove the mark, or correct the step.")


def _unknown_tool(subject: Subject, played: PlayedStep) -> Finding:
    step = played.step
    usable = [tool.name for tool in subject.domain.tools_of(step.actor)]
    named = subject.domain.tools.get(step.tool)
    if named and named.kind == "setup":
        fix = "Move the step to the set-up."
    elif named:
        fix = f"Make it a step of the {named.actor}."
    elif close := get_close_matches(step.tool, usable, n=1):
        fix = f"Did you mean {close[0]}?"
    else:
        fix = "Pick one of its tools."
    message = f"Step {played.number} calls {step.tool}, which is not a tool of the {step.actor}."
    return played.finding("unknown-tool", "error", message, fix)


def _failed_write(played: PlayedStep, failure: Failure) -> Finding:
    breaches = [ruling for ruling in played.rulings if ruling.answer == "broken"]
    # The clause to cite is one about the argument that the tool refused, if there is any.
    on_argument = [ruling for ruling in breaches if ruling.argument == failure.argument]
    ruling = next(iter(on_argument or breaches), None)
    return played.finding(
        "missing-record" if failure.missing else "failed-write",
        "error",
        f"Step {played.number} fails, so it changes nothing. {failure.message}",
        "Correct the step or the data. If the agent should say no, remove the step and mark the request as refused.",
        argument=failure.argument or (ruling.argument if ruling else None),
        clause=ruling.clause if ruling else None,
    )


def _failed_read(subject: Subject, played: PlayedStep, failure: Failure) -> Finding:
    """Return a note if the task means the look-up to fail, and otherwise an error.

    A customer's wrong details may be given in other words, so a look-up that identifies them gets a question.
    """
    arguments, said = played.step.arguments, f"Step {played.number} fails. {failure.message}"
    blamed = {failure.argument: arguments[failure.argument]} if failure.argument in arguments else arguments
    ungiven = [str(path[0]) for path, value in leaves(blamed) if not gives(subject.prompt, value)]
    if played.step.fails or not ungiven:
        why = "It is marked as meant to fail." if played.step.fails else "The prompt sets that up."
        return played.finding("failed-read", "note", f"{said} {why}", argument=failure.argument)
    identifies = any(identity.tool == played.step.tool for identity in subject.domain.settings.identity)
    return played.finding(
        "missing-record" if failure.missing else "failed-read",
        "question" if identifies else "error",
        f"{said} Goldsmith finds nothing in the prompt that calls for that.",
        "Correct or remove the step, or mark it as meant to fail.",
        argument=failure.argument or ungiven[0],
    )
