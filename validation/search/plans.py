"""Rival plans: a write that nothing asks for, and a request that nothing answers."""

from collections import Counter
from collections.abc import Container, Iterator

from basics.findings import Finding, Location, Remedy
from basics.values import thaw
from domains.kit.diffs import changed_keys
from task_format import Ask, ToolCall
from validation.search.evidence import side_by_side
from validation.search.request_outcomes import RequestOutcome
from validation.search.runner import Path, Runner
from validation.search.scopes import Scopes
from validation.search.slots import asks_for_several
from validation.subject import PlayedStep, Subject
from validation.word_matching.scope import Relevance


def proposed_asks(scopes: Scopes, outcomes: list[RequestOutcome]) -> Iterator[Ask]:
    """Yield the requests that Goldsmith finds and the author has not marked, ready to be accepted.

    A request that is made on a condition, straight after one that is refused, is taken as its fallback.
    """
    by_words = {found.request.span: found for found in outcomes if found.outcome != "unanswered"}
    marked = {ask.id: ask for ask in scopes.subject.task.asks}
    by_position = {span.start: marked[id] for id, span in scopes.asks.items()}
    for span, found in by_words.items():
        at = found.request.verb.start
        if any(at in words for words in scopes.asks.values()):
            continue
        quote = scopes.passage.quote(scopes.passage.trimmed(span))
        fields: dict[str, object] = {"id": f"ask-{at}", "quote": quote, "outcome": found.as_marked}
        earlier = [by_position[position] for position in sorted(by_position) if position < at]
        if found.request.conditional and earlier and earlier[-1].outcome == "refused":
            fields["when"] = f"refused({earlier[-1].id!r})"
        if refusal := found.feasibility.refusal:
            call = refusal.call
            fields["clause"] = refusal.broken[0].clause
            fields["attempt"] = ToolCall(tool=call.tool, arguments=thaw(dict(call.arguments)), actor=call.actor)
        by_position[at] = Ask.model_validate(fields)
        yield by_position[at]


def unasked_writes(runner: Runner, scopes: Scopes, outcomes: list[RequestOutcome]) -> Iterator[Finding]:
    """Report each write that no words seem to ask for, and each that a later call makes needless.

    A write needs no words of its own if it verifies the caller, if the other writes can't do without it, or if the
    policy demands it after them. People ask in more ways than a domain can list. So where no verb at all was matched
    to a write, one confirmation stands for the whole golden path.
    """
    subject = runner.subject
    writes = _after_verification(subject)
    asked = _asked_for(runner, scopes, writes)
    for played in writes:
        if played in asked:
            yield from _done_twice(runner, scopes, played)
    droppable = ((played, path) for played in writes if played not in asked and (path := _without(runner, played)))
    if asked or not writes:
        for played, rival in droppable:
            yield _unasked(scopes, played, rival, is_likely_asked=False)
        return
    played, first_rival = next(droppable, (writes[0], None))
    nothing_else_is_asked = all(found.outcome != "unanswered" for found in outcomes)
    yield _unasked(scopes, played, first_rival, nothing_else_is_asked and not _is_declined(scopes, played))


def _after_verification(subject: Subject) -> list[PlayedStep]:
    ways = {identity.tool for identity in subject.domain.settings.identity}
    verified_at = max((played.number for played in subject.steps if played.step.tool in ways), default=0)
    fingerprint = subject.domain.fingerprint
    writes = []
    for played in subject.writes:
        verifies = played.step.tool in ways
        if played.number < verified_at and not verifies:
            verifies = fingerprint(played.outcome.before) == fingerprint(played.outcome.after)
        if not verifies:
            writes.append(played)
    return writes


def _without(runner: Runner, played: PlayedStep) -> Path | None:
    path = runner.finish(runner.before(played), played.number)
    return path if path and runner.is_rival(path) else None


def _is_declined(scopes: Scopes, played: PlayedStep) -> bool:
    verbs = [phrase.verb for phrase in scopes.phrases if played.step.tool in phrase.tools]
    return any(verb.start in scopes.passage.negated for verb in verbs)


def _asked_for(runner: Runner, scopes: Scopes, writes: list[PlayedStep]) -> set[PlayedStep]:
    """Return the writes that have a verb. One verb asks for several only if the prompt names the record of each."""
    passage = scopes.passage
    verbs: Counter[str] = Counter()
    for phrase in scopes.phrases:
        if phrase.verb.start not in passage.negated:
            verbs.update(phrase.tools)
    requests = Counter(tool for request in scopes.requests for tool in request.tools)
    calls = Counter(played.step.tool for played in writes)
    asked = set()
    for played in writes:
        tool = played.step.tool
        has_enough_verbs = calls[tool] == 1 or requests[tool] >= calls[tool] or asks_for_several(runner, calls[tool])
        has_a_verb = verbs[tool] and (has_enough_verbs or _has_words_of_its_own(scopes, played))
        if has_a_verb or played.step.ask in scopes.asks:
            asked.add(played)
    return asked


def _has_words_of_its_own(scopes: Scopes, played: PlayedStep) -> bool:
    """Return whether some words name a step's record, and not that of another call of its tool."""
    records = scopes.records_of(played)
    if not records:
        return True
    for mention in scopes.passage.mentions_of(records[0]):
        at = mention.span.start
        if mention.loose or mention.negated or scopes.background[at] != Relevance.SHARED:
            continue
        claiming = [slot for slot, _ in scopes.claims[at] if slot.is_record]
        alike = [slot for slot in claiming if slot.played.step.tool == played.step.tool]
        if all(slot.golden.value == records[0].value for slot in alike):
            return True
    return False


def _unasked(scopes: Scopes, played: PlayedStep, path: Path | None, is_likely_asked: bool) -> Finding:
    remedies = []
    if not _is_declined(scopes, played):
        records = scopes.records_of(played)
        about = f" for {records[0].value}" if records else ""
        text = f"You also want the agent to {played.step.tool.replace('_', ' ')}{about}."
        data = {"text": text, "ask": {"id": f"ask-{played.step.id}", "quote": text}, "steps": [played.step.id]}
        remedies.append(Remedy("sentence", f"Add: “{text}”", data))
    if is_likely_asked:
        message = f"Goldsmith can't tell which words ask for step {played.number}. Does the prompt ask for it?"
    else:
        message = f"Goldsmith finds no words that ask for step {played.number}, so an agent could leave it out."
    return played.finding(
        "write-not-asked-for",
        "confirm" if is_likely_asked else "question",
        message,
        "Remove the step, ask for it in the prompt, or tie it to the words that do.",
        evidence=side_by_side(scopes.subject, "the golden path", f"without step {played.number}", path),
        remedies=tuple(remedies),
        from_words=True,
    )


def _done_twice(runner: Runner, scopes: Scopes, first: PlayedStep) -> Iterator[Finding]:
    later = next((later for later in runner.subject.writes if _are_two_stages(scopes, first, later)), None)
    if later and (path := _without(runner, first)):
        both = f"steps {first.number} and {later.number}"
        yield first.finding(
            "two-calls-or-one",
            "question",
            f"Step {later.number} alone does what {both} do, but gives another end state.",
            "Keep one call, or say in the prompt that the customer wants two.",
            evidence=side_by_side(runner.subject, "the golden path", f"without step {first.number}", path),
            from_words=True,
        )


def _are_two_stages(scopes: Scopes, first: PlayedStep, later: PlayedStep) -> bool:
    """Return whether two calls on one record are one thing in two stages, and not two things such as two payments."""
    if later.number <= first.number or later.step.tool != first.step.tool:
        return False
    if not any(slot.golden.usual for slot in scopes.slots_of(later) if slot.picks and not slot.is_record):
        return False
    if first.step.ask and later.step.ask and first.step.ask != later.step.ask:
        return False
    records = [record.value for record in scopes.records_of(first)]
    if not records or records != [record.value for record in scopes.records_of(later)]:
        return False
    before = later.outcome.before
    return all(before.record(*key) for key in changed_keys(later.outcome.after, before))


def unasked_handoffs(scopes: Scopes, demanded: Container[str]) -> Iterator[Finding]:
    """Report each transfer that nothing calls for. It leaves no trace in the data, but is required of every agent."""
    passage = scopes.passage
    for played in scopes.subject.steps:
        if played.kind != "handoff" or played.step.ask in scopes.asks or played.step.tool in demanded:
            continue
        phrases = [phrase for phrase in scopes.phrases if played.step.tool in phrase.tools]
        hands = f"Step {played.number} hands the customer over"
        if declined := [phrase for phrase in phrases if phrase.verb.start in passage.negated]:
            quote = passage.sentence_text(declined[0].verb.start)
            message = f"{hands}, but the prompt says “{quote}”."
            fix = "Remove the step, or tie it to the request for which the policy demands it."
            evidence = {"quote": quote}
            yield played.finding("transfer-declined", "question", message, fix, evidence=evidence, from_words=True)
        elif not any(phrase.asks for phrase in phrases):
            message = f"{hands}, which they don't ask for. Does the policy leave no other way, not even a plain no?"
            fix = "If so, tie the step to the request that calls for it. If not, remove it."
            yield played.finding("confirm-transfer", "confirm", message, fix, from_words=True)


def unanswered_requests(subject: Subject, outcomes: list[RequestOutcome]) -> Iterator[Finding]:
    """Report each request that the golden path neither does nor refuses, once however often the prompt makes it.

    A rival is shown only if it keeps the golden path's own writes, and the words say which record and items it takes.
    """
    reported: set[object] = set()
    for found in outcomes:
        request, path = found.request, found.feasibility.path
        cause = (request.tools, found.record and found.record.label)
        if found.outcome != "unanswered" or cause in reported or request.span in reported:
            continue
        reported.update((cause, request.span))
        quote = subject.prompt.quote(subject.prompt.trimmed(request.span))
        message = f"“{quote}” asks for something that the golden path neither does nor refuses"
        evidence = {"quote": quote}
        if found.record and path:
            message += f", though the policy allows such a change to {found.record.label}"
            if found.feasibility.is_as_asked:
                evidence |= side_by_side(subject, "the golden path", "doing it as well", path)
        yield Finding(
            "request-unanswered",
            "question",
            f"{message}.",
            "Add the step; or try the forbidden call in the sandbox and mark the request refused.",
            "prompt",
            tool=path.calls[-1].tool if path else request.tools[0],
            evidence=evidence,
            location=Location("prompt"),
            from_words=True,
        )
