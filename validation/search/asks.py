"""The requests that an author has marked: each is in the prompt, is cited rightly, and comes out as it says."""

from collections.abc import Iterator

from basics.findings import Finding, Location, Severity, digest_of
from task_format import Ask
from validation.expressions import ExpressionError
from validation.search.orders import ORDER
from validation.search.pins import condition_holds, turns_on_a_guess
from validation.search.scopes import Scopes


def about_ask(ask: Ask, code: str, severity: Severity, message: str, fix: str, from_words: bool = False) -> Finding:
    """Return a finding about one of the task's requests. What rests on words is at most a question."""
    if from_words and severity == "error":
        severity = "question"
    return Finding(
        code,
        severity,
        message,
        fix,
        f"request {ask.id}",
        tool=ask.attempt.tool if ask.attempt else None,
        clause=ask.clause,
        evidence={"quote": ask.quote},
        location=Location("request", ask.id, digest_of(ask.model_dump(mode="json", exclude_defaults=True))),
        from_words=from_words,
    )


def stated_asks(scopes: Scopes) -> Iterator[Finding]:
    """Report the marked requests that disagree with the prompt, with their conditions or with the steps."""
    yield from _citations(scopes)
    for ask in scopes.subject.task.asks:
        if ask.id in scopes.asks:
            yield from _condition(scopes, ask)
            yield from _grounds(scopes, ask)
        else:
            message = f"The request “{ask.quote}” is not in the prompt."
            yield about_ask(ask, "quote-missing", "error", message, "Put those words back, or mark the request again.")


def _citations(scopes: Scopes) -> Iterator[Finding]:
    asks = {ask.id: ask for ask in scopes.subject.task.asks}
    for played in scopes.subject.steps:
        cited, step = played.step.ask, f"Step {played.number}"
        if cited is not None and cited not in asks:
            message = f"{step} cites the request {cited}, which the task doesn't have."
            fix = "Tie it to one of the task's requests."
            yield played.finding("unknown-ask", "error", message, fix, values=(cited,))
        elif cited is not None and played.kind == "write" and asks[cited].outcome != "done":
            ask = asks[cited]
            message = f"{step} does “{ask.quote}”, which is marked {ask.outcome}."
            fix = "Remove the step, or mark the request done."
            yield played.finding("ask-contradicted", "error", message, fix, values=(ask.quote, ask.outcome))
        known = {ORDER, *(slot.key for slot in scopes.slots_of(played)), *played.step.arguments}
        for key in sorted(played.step.pins.keys() - known):
            message = f"{step} has a pin on {key}, which is none of its arguments."
            yield played.finding("pin-unreadable", "error", message, "Remove the pin.", values=(key,))


def _condition(scopes: Scopes, ask: Ask) -> Iterator[Finding]:
    if not ask.when:
        return
    is_guess = turns_on_a_guess(scopes.subject, ask.when)
    try:
        comes_about = condition_holds(scopes.subject, ask.when)
    except ExpressionError as error:
        yield about_ask(ask, "condition-unreadable", "error", str(error), "Build the condition again.", is_guess)
        return
    if comes_about == (ask.outcome == "untriggered"):
        comes = "comes about" if comes_about else "never comes about"
        message = f"“{ask.quote}” is marked {ask.outcome}, but its condition {comes}."
        yield about_ask(ask, "ask-contradicted", "error", message, "Correct the outcome or the condition.", is_guess)


def _grounds(scopes: Scopes, ask: Ask) -> Iterator[Finding]:
    """Report a request that is set aside, though the prompt gives it no "if" and no later change of mind."""
    passage, span = scopes.passage, scopes.asks[ask.id]
    first, last = passage.sentence_at(span.start).start, passage.sentence_at(span.stop - 1).stop
    if ask.outcome == "untriggered":
        has_grounds = not passage.conditional.isdisjoint(range(first, last))
    elif ask.outcome == "withdrawn":
        has_grounds = any(position >= first for position in passage.conditional | passage.negated)
    else:
        return
    if not has_grounds:
        message = f"“{ask.quote}” is marked {ask.outcome}, but the prompt has no condition or change of mind for that."
        fix = "Say in the prompt why it isn't done, or do it."
        yield about_ask(ask, "ask-unsupported", "question", message, fix, from_words=True)
