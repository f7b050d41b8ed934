"""Refusals: each is really forbidden, has no way round it, and leaves no doubt about the rest of the task."""

from collections.abc import Iterator

from basics.english import prompt_words
from basics.findings import Finding, Location, Remedy
from domains.kit import Call, Option, Ruling
from task_format import Ask
from validation.search.asks import about_ask
from validation.search.attempts import end_of, loopholes, record_choice, records_for, start_of
from validation.search.evidence import side_by_side
from validation.search.runner import Path, Runner
from validation.search.scopes import Scopes
from validation.search.wishes import Fate
from validation.subject import Subject
from validation.word_matching.mentions import ID
from validation.word_matching.requests import Wish


def stated_refusals(runner: Runner, scopes: Scopes) -> Iterator[Finding]:
    domain = runner.domain
    for ask in (ask for ask in runner.subject.task.asks if ask.outcome == "refused" and ask.id in scopes.asks):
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
            yield from _forbidden(runner, ask, ask.attempt.call)
            yield from _other_record(runner, scopes, ask, ask.attempt.call)


def _misfit(runner: Runner, call: Call) -> str:
    if call.tool not in runner.domain.tools:
        return f"There is no tool {call.tool}."
    failure = runner.domain.tools[call.tool].misfit(call.arguments)
    return failure.message if failure else ""


def _forbidden(runner: Runner, ask: Ask, call: Call) -> Iterator[Finding]:
    """It has to be forbidden all along, or once what it depends on is done: not just before verification, say."""
    moments = [start_of(runner), *map(runner.before, runner.subject.writes[1:]), end_of(runner)]
    answers = [_rulings(runner, path, call) for path in moments]
    broken = [{r.clause for r in rulings if r.answer == "broken"} for rulings in answers]
    possible = [path for path, clauses in zip(moments, broken, strict=True) if not clauses]
    marked, fix = f"“{ask.quote}” is marked refused", "Do the request, or change the case so that it is forbidden."
    if not any(broken):
        if unsure := next((r for rulings in answers for r in rulings if r.answer == "unknown"), None):
            message = f"{marked}, but the rules can't tell. {unsure.reason}"
            yield about_ask(ask, "refusal-unproven", "question", message, fix)
        else:
            yield about_ask(ask, "refusal-is-allowed", "error", f"{marked}, but no rule forbids the attempt.", fix)
    elif ask.clause and not any(ask.clause in clauses for clauses in broken):
        message = f"“{ask.quote}” is forbidden by {', '.join(sorted(set().union(*broken)))}, not by {ask.clause}."
        yield about_ask(ask, "wrong-clause", "error", message, "Cite the clause that forbids it.")
    elif any(runner.domain.apply(path.state, call).ok for path in possible) and not (broken[-1] and ask.when):
        message = f"“{ask.quote}” is forbidden only at some points of the golden path. An agent could do it at another."
        fix = "Say in the prompt what comes first, and make this request depend on it."
        yield about_ask(ask, "refusal-depends-on-order", "question", message, fix)


def _rulings(runner: Runner, path: Path, call: Call) -> list[Ruling]:
    outcome = runner.domain.apply(path.state, call)
    invariants = runner.domain.judge_end(path.state, outcome.after, path.case) if outcome.ok else []
    return [*runner.domain.judge(path.state, call, path.case), *invariants]


def _other_record(runner: Runner, scopes: Scopes, ask: Ask, call: Call) -> Iterator[Finding]:
    choice, span = record_choice(runner, call.tool), scopes.asks[ask.id]
    records = [record for record in records_for(runner, call.tool) if record] if choice else []
    named = [r for r in records if any(m.feature[0] == ID and m.span.start in span for m in scopes.named(r))]
    if choice and named and not any(record.value in call.arguments.values() for record in named):
        message = f"“{ask.quote}” is about {named[0].label}, but the attempt is on {choice.value_in(call.arguments)}."
        yield about_ask(ask, "bad-attempt", "question", message, "Try the call on the record that the customer means.")


def _refused_calls(subject: Subject, fates: list[Fate]) -> list[tuple[str, Call]]:
    """Each forbidden call, as Goldsmith reads it or the author marked it, with the words that ask for it."""
    read = [(subject.prompt.quote(fate.wish.span), fate.chance.refusal.call) for fate in fates if fate.chance.refusal]
    marked = [(ask.quote, ask.attempt.call) for ask in subject.task.asks if ask.outcome == "refused" and ask.attempt]
    return read + marked


def demanded_steps(runner: Runner, fates: list[Fate]) -> dict[str, str]:
    """The tools that the rules call for in place of a refused request, each with its clause."""
    instead = {rule.name: rule.instead for rule in runner.domain.rules if rule.instead}
    if not instead:
        return {}
    end, refused = end_of(runner), _refused_calls(runner.subject, fates)
    breaches = (ruling for _, call in refused for ruling in runner.domain.breaches(end.state, call, end.case))
    return {instead[ruling.rule]: ruling.clause for ruling in breaches if ruling.rule in instead}


def missing_steps(subject: Subject, demanded: dict[str, str]) -> Iterator[Finding]:
    for tool in sorted(demanded.keys() - {step.tool for step in subject.task.golden}):
        message = f"The policy doesn't stop at a no here: it calls for “{tool.replace('_', ' ')}”, and no step does it."
        fix = "Add that step, or an agent that only refuses will pass."
        yield Finding("refusal-needs-step", "question", message, fix, "golden path", tool=tool, clause=demanded[tool])


def ways_round(runner: Runner, scopes: Scopes, fates: list[Fate]) -> Iterator[Finding]:
    """A legal write after which the forbidden call is legal too."""
    subject = runner.subject
    refused = _refused_calls(subject, fates)
    for quote, attempt in {str(attempt): (quote, attempt) for quote, attempt in refused}.values():
        for path, option in loopholes(runner, attempt) if attempt.tool in runner.domain.tools else ():
            first = path.calls[0]
            forbidden, legal = (call.tool.replace("_", " ") for call in (attempt, first))
            message = f"The policy can be got round: a forbidden “{forbidden}” is allowed after “{legal}”."
            fix = "Close the gap in the policy, or keep prompts from inviting it."
            location = Location(values=(legal,))
            yield Finding(
                "loophole", "note", message, fix, "domain", tool=attempt.tool, of_domain=True, location=location
            )
            if any(_invites(scopes, wish, first, option) for wish in scopes.wishes):
                message = f"“{quote}” is refused, but the prompt invites a change to {option.label}, which allows it."
                fix = "Rule that change out in the prompt, or make both changes."
                evidence = side_by_side(subject, "the golden path", f"{option.label} first", path)
                location = Location("prompt", values=(quote, option.label))
                yield Finding(
                    "loophole-invited",
                    "question",
                    message,
                    fix,
                    "prompt",
                    tool=attempt.tool,
                    evidence=evidence,
                    location=location,
                )


def _invites(scopes: Scopes, wish: Wish, call: Call, option: Option) -> bool:
    ids = [
        slot.golden.value
        for slot in scopes.slots
        if slot.is_record and any(m.feature[0] == ID and m.span.start in wish.span for m in scopes.named(slot.golden))
    ]
    if not wish.live or call.tool not in wish.tools or any(id not in call.arguments.values() for id in ids):
        return False
    return any(not mention.negated and mention.span.start in wish.span for mention in scopes.named(option))


def missing_fallback(scopes: Scopes, fates: list[Fate]) -> Iterator[Finding]:
    """After one request is refused, the customer may or may not want the others."""
    subject, passage = scopes.subject, scopes.passage
    quotes = [ask.quote for ask in subject.task.asks if ask.outcome == "refused"]
    quotes += [passage.quote(passage.trimmed(fate.wish.span)) for fate in fates if fate.named]
    wanted = [played for played in subject.writes if played.step.ask or any(played in fate.steps for fate in fates)]
    if quotes and wanted and not passage.conditional and not passage.spans(prompt_words.CARRYING_ON):
        text = "If one of your requests can't be met, you still want the others done."
        message = (
            f"“{quotes[0]}” is refused, and the prompt doesn't say whether the customer then still wants "
            f"step {wanted[0].number}."
        )
        remedy = Remedy("sentence", f"Add: “{text}”", {"text": text})
        fix = "Say what the customer does after the refusal."
        yield wanted[0].finding("no-fallback", "question", message, fix, remedies=(remedy,), values=(quotes[0],))
