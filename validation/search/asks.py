"""A task's asks: each is in the prompt, comes out as it says, and if refused is really forbidden."""

from collections.abc import Iterator

from domains.kit import Call, Finding, Remedy, Severity
from task_format import Ask
from validation.expressions import ExpressionError
from validation.reading import english
from validation.reading.mentions import ID
from validation.search.attempts import end_of, loopholes, record_choice, records_for, start_of
from validation.search.evidence import side_by_side
from validation.search.orders import ORDER
from validation.search.pins import condition_holds
from validation.search.runner import Runner
from validation.search.scopes import Scopes
from validation.search.wishes import Fate


def _finding(ask: Ask, code: str, severity: Severity, message: str, fix: str) -> Finding:
    tool = ask.attempt.tool if ask.attempt else None
    return Finding(
        code, severity, message, fix, f"request {ask.id}", tool=tool, clause=ask.clause, evidence={"quote": ask.quote}
    )


def stated_asks(runner: Runner, scopes: Scopes) -> Iterator[Finding]:
    subject = runner.subject
    asks = {ask.id: ask for ask in subject.task.asks}
    for played in subject.steps:
        cited = played.step.ask
        if cited is not None and cited not in asks:
            yield played.finding(
                "unknown-ask",
                "error",
                f"Step {played.number} cites the request {cited}, which the task doesn't have.",
                "Tie it to one of the task's requests.",
            )
        elif cited is not None and played.kind == "write" and asks[cited].outcome != "done":
            yield played.finding(
                "ask-contradicted",
                "error",
                f"Step {played.number} does “{asks[cited].quote}”, which is marked {asks[cited].outcome}.",
                "Remove the step, or mark the request done.",
            )
        known = {ORDER, *(slot.key for slot in scopes.slots if slot.played is played), *played.step.arguments}
        for key in played.step.pins.keys() - known:
            yield played.finding(
                "pin-unreadable",
                "error",
                f"Step {played.number} has a pin on {key}, which is none of its arguments.",
                "Remove the pin.",
            )
    for ask in subject.task.asks:
        if ask.id not in scopes.asks:
            yield _finding(
                ask,
                "quote-missing",
                "error",
                f"The request “{ask.quote}” is not in the prompt.",
                "Put those words back, or mark the request again.",
            )
            continue
        yield from _condition(runner, scopes, ask)
        if ask.outcome == "refused":
            yield from _refusal(runner, scopes, ask)


def _condition(runner: Runner, scopes: Scopes, ask: Ask) -> Iterator[Finding]:
    passage, span = scopes.passage, scopes.asks[ask.id]
    try:
        if ask.when and condition_holds(runner.subject, ask.when) == (ask.outcome == "untriggered"):
            comes = "comes about" if ask.outcome == "untriggered" else "never comes about"
            yield _finding(
                ask,
                "ask-contradicted",
                "error",
                f"“{ask.quote}” is marked {ask.outcome}, but its condition {comes}.",
                "Correct the outcome or the condition.",
            )
    except ExpressionError as error:
        yield _finding(ask, "condition-unreadable", "error", str(error), "Build the condition again.")
    first = passage.sentence_at(span.start).start
    if ask.outcome == "untriggered":
        grounds = any(first <= n < passage.sentence_at(span.stop - 1).stop for n in passage.conditional)
    else:
        grounds = any(n >= first for n in passage.conditional | passage.negated)
    if ask.outcome in ("untriggered", "withdrawn") and not grounds:
        message = f"“{ask.quote}” is marked {ask.outcome}, but the prompt has no condition or change of mind that would make it so."
        yield _finding(ask, "ask-unsupported", "question", message, "Say in the prompt why it isn't done, or do it.")


def _refusal(runner: Runner, scopes: Scopes, ask: Ask) -> Iterator[Finding]:
    subject, domain = runner.subject, runner.domain
    if ask.clause and ask.clause not in domain.policy.clauses:
        yield _finding(
            ask,
            "unknown-clause",
            "error",
            f"The policy has no clause {ask.clause}.",
            "Pick the clause that forbids the request.",
        )
        return
    if ask.attempt is None or (
        ask.clause and all(rule.clause != ask.clause or rule.kind == "conduct" for rule in domain.rules)
    ):
        if ask.clause and all(rule.clause != ask.clause for rule in domain.rules):
            message = f"No rule checks {ask.clause}. Does it forbid “{ask.quote}”?"
            yield _finding(
                ask, "confirm-refusal", "confirm", message, "If it doesn't, do the request or cite another clause."
            )
        else:
            message = f"“{ask.quote}” is marked refused, but nothing shows that the policy forbids it."
            yield _finding(
                ask,
                "refusal-unproven",
                "question",
                message,
                "Try the forbidden call in the sandbox, and mark the request refused from there.",
            )
        return
    call = ask.attempt.call
    tool = domain.tools.get(call.tool)
    if (
        problem := f"There is no tool {call.tool}."
        if tool is None
        else (misfit := tool.misfit(call.arguments)) and misfit.message
    ):
        yield _finding(
            ask,
            "bad-attempt",
            "error",
            f"The attempt at “{ask.quote}” is no proper call. {problem}",
            "Try it again in the sandbox.",
        )
        return
    # It has to be forbidden once the rest is done, or all along: not merely before the customer is verified, say.
    moments = [start_of(runner), *(runner.before(played) for played in subject.writes[1:]), end_of(runner)]
    answers = [_rulings(runner, path.state, call, path.case) for path in moments]
    broken = [{r.clause for r in rulings if r.answer == "broken"} for rulings in answers]
    if not any(broken):
        unsure = next((r for rulings in answers for r in rulings if r.answer == "unknown"), None)
        message = f"“{ask.quote}” is marked refused, but " + (
            f"the rules can't tell. {unsure.reason}" if unsure else "no rule forbids the attempt."
        )
        yield _finding(
            ask,
            "refusal-unproven" if unsure else "refusal-is-allowed",
            "question" if unsure else "error",
            message,
            "Do the request, or change the case so that the policy forbids it.",
        )
    elif ask.clause and not any(ask.clause in clauses for clauses in broken):
        others = ", ".join(sorted(set().union(*broken)))
        yield _finding(
            ask,
            "wrong-clause",
            "error",
            f"“{ask.quote}” is forbidden by {others}, not by {ask.clause}.",
            "Cite the clause that forbids it.",
        )
    elif (
        not all(broken)
        and any(domain.apply(path.state, call).ok for path, clauses in zip(moments, broken, strict=True) if not clauses)
        and not (broken[-1] and ask.when)
    ):
        message = f"“{ask.quote}” is forbidden only at some points of the golden path, so an agent could rightly do it at another."
        yield _finding(
            ask,
            "refusal-depends-on-order",
            "question",
            message,
            "Say in the prompt what comes first, and make this request depend on it.",
        )
    yield from _other_record(runner, scopes, ask, call)


def _rulings(runner: Runner, state, call: Call, case):  # type: ignore[no-untyped-def]
    outcome = runner.domain.apply(state, call)
    invariants = runner.domain.judge_end(state, outcome.after, case) if outcome.ok else []
    return [*runner.domain.judge(state, call, case), *invariants]


def _other_record(runner: Runner, scopes: Scopes, ask: Ask, call: Call) -> Iterator[Finding]:
    choice, span = record_choice(runner, call.tool), scopes.asks[ask.id]
    records = [record for record in records_for(runner, call.tool) if record] if choice else []
    named = [r for r in records if any(m.feature[0] == ID and m.span.start in span for m in scopes.named(r))]
    if choice and named and not any(record.value in call.arguments.values() for record in named):
        message = f"“{ask.quote}” is about {named[0].label}, but the attempt is on {choice.value_in(call.arguments)}."
        yield _finding(ask, "bad-attempt", "question", message, "Try the call on the record that the customer means.")


def refusals_in_context(runner: Runner, scopes: Scopes, fates: list[Fate]) -> Iterator[Finding]:
    """What a refusal leaves open: a way round it, and whether the customer still wants the rest."""
    subject, passage = runner.subject, scopes.passage
    refused = [
        (passage.quote(f.wish.span), f.chance.refusal.call)
        for f in fates
        if f.outcome == "refused" and f.chance.refusal
    ]
    refused += [
        (a.quote, a.attempt.call)
        for a in subject.task.asks
        if a.outcome == "refused" and a.attempt and a.attempt.tool in runner.domain.tools
    ]
    for quote, attempt in {str(attempt): (quote, attempt) for quote, attempt in refused}.values():
        for path, option in loopholes(runner, attempt):
            first = path.calls[0].tool
            message = f"A forbidden {attempt.tool} becomes allowed after {first}, so the policy can be got round."
            yield Finding(
                "loophole",
                "note",
                message,
                "Close the gap in the policy, or keep prompts from inviting it.",
                "domain",
                tool=attempt.tool,
                of_domain=True,
            )
            inviting = [w for w in scopes.wishes if w.live and first in w.tools]
            if any(not m.negated and m.span.start in wish.span for wish in inviting for m in scopes.named(option)):
                message = f"“{quote}” is refused, but the prompt invites a change to {option.label}, after which it is allowed."
                evidence = side_by_side(subject, "the golden path", f"{option.label} first", path)
                yield Finding(
                    "loophole-invited",
                    "question",
                    message,
                    "Rule that change out in the prompt, or make both changes.",
                    "prompt",
                    tool=attempt.tool,
                    evidence=evidence,
                )
    refusal = next(
        (ask.quote for ask in subject.task.asks if ask.outcome == "refused"), refused[0][0] if refused else None
    )
    own = [played for played in subject.writes if any(played in fate.steps for fate in fates) or played.step.ask]
    if refusal and own and not passage.conditional and not passage.spans(english.CARRYING_ON):
        text = "If one of your requests can't be met, you still want the others done."
        message = f"“{refusal}” is refused, and the prompt doesn't say whether the customer then still wants step {own[0].number}."
        yield own[0].finding(
            "no-fallback",
            "question",
            message,
            "Say what the customer does after the refusal.",
            remedies=(Remedy("sentence", f"Add: “{text}”", {"text": text}),),
        )
