"""Rival plans: a write that nothing asks for, and a request that nothing answers."""

from collections.abc import Container, Iterator

from basics.english import prompt_words
from basics.findings import Finding, Location, Remedy
from basics.values import thaw
from domains.kit.diffs import changed_keys
from task_format import Ask, ToolCall
from validation.search.evidence import side_by_side
from validation.search.runner import Runner
from validation.search.scopes import Scopes, is_primary
from validation.search.wishes import Fate
from validation.subject import PlayedStep, Subject


def outcome_of(fate: Fate) -> str:
    """As an ask would have it."""
    if fate.outcome == "set aside":
        return "untriggered" if fate.wish.conditional else "withdrawn"
    return fate.outcome


def proposed_asks(scopes: Scopes, fates: list[Fate]) -> Iterator[Ask]:
    for fate in {fate.wish.span: fate for fate in fates if fate.outcome != "unanswered"}.values():
        at, refusal = fate.wish.verb.start, fate.chance.refusal
        if any(at in span for span in scopes.asks.values()):
            continue
        quote = scopes.passage.quote(scopes.passage.trimmed(fate.wish.span))
        ask = {"id": f"ask-{at}", "quote": quote, "outcome": outcome_of(fate)}
        if refusal:
            call = refusal.call
            attempt = ToolCall(tool=call.tool, arguments=thaw(dict(call.arguments)), actor=call.actor)
            yield Ask.model_validate({**ask, "clause": refusal.broken[0].clause, "attempt": attempt})
        else:
            yield Ask.model_validate(ask)


def unasked_writes(runner: Runner, scopes: Scopes) -> Iterator[Finding]:
    subject = runner.subject
    asked = [played for played in subject.writes if _is_asked_for(scopes, played)]
    for played in subject.writes:
        redone = next((later for later in subject.writes if _does_over(scopes, played, later)), None)
        if played in asked and not redone:
            continue
        path = runner.finish(runner.before(played), played.number)
        # A write that the others can't do without, or that the policy demands after them, needs no words of its own.
        if not (path and runner.is_rival(path)) and asked:
            continue
        evidence = side_by_side(subject, "the golden path", f"without step {played.number}", path)
        if redone and played in asked:
            both = f"steps {played.number} and {redone.number}"
            message = f"Step {redone.number} alone does what {both} do, but gives another end state."
            fix = "Keep one call, or say in the prompt that the customer wants two."
            yield played.finding("two-calls-or-one", "question", message, fix, evidence=evidence)
        else:
            message = f"Goldsmith finds no words that ask for step {played.number}, so an agent could leave it out."
            fix = "Remove the step, ask for it in the prompt, or tie it to the words that do."
            remedies = (_asking_for(scopes, played),)
            yield played.finding("write-not-asked-for", "question", message, fix, evidence=evidence, remedies=remedies)


def unasked_handoffs(scopes: Scopes, demanded: Container[str]) -> Iterator[Finding]:
    """A transfer leaves no trace in the data, but it is required of every agent, so something has to call for it."""
    passage = scopes.passage
    for played in (played for played in scopes.subject.steps if played.kind == "handoff"):
        wishes = [wish for wish in scopes.wishes if played.step.tool in wish.tools]
        declined = [wish for wish in wishes if wish.verb.start in passage.negated]
        wanted = any(wish.live for wish in wishes) and not declined
        if wanted or played.step.ask in scopes.asks or played.step.tool in demanded:
            continue
        hands = f"Step {played.number} hands the customer over"
        if declined:
            quote = passage.sentence_text(declined[0].verb.start)
            fix = "Remove the step, or tie it to the request for which the policy demands it."
            message = f"{hands}, but the prompt says “{quote}”."
            yield played.finding("transfer-declined", "question", message, fix, evidence={"quote": quote})
        else:
            message = f"{hands}, which they don't ask for. Does the policy leave no other way, not even a plain no?"
            fix = "If so, tie the step to the request that calls for it. If not, remove it."
            yield played.finding("confirm-transfer", "confirm", message, fix)


def _asking_for(scopes: Scopes, played: PlayedStep) -> Remedy:
    records = [slot.golden.value for slot in scopes.slots if slot.played is played and slot.is_record]
    about = f" for {records[0]}" if records else ""
    text = f"You also want the agent to {played.step.tool.replace('_', ' ')}{about}."
    ask = {"id": f"ask-{played.step.id}", "quote": text}
    return Remedy("sentence", f"Add: “{text}”", {"text": text, "ask": ask, "steps": [played.step.id]})


def _does_over(scopes: Scopes, first: PlayedStep, later: PlayedStep) -> bool:
    """Whether two calls on one record are one thing in two stages, rather than two things such as two payments."""
    if later.number <= first.number or later.step.tool != first.step.tool:
        return False
    if first.step.ask and later.step.ask and first.step.ask != later.step.ask:
        return False
    records = [[s.golden.value for s in scopes.slots if s.played is p and s.is_record] for p in (first, later)]
    changed = changed_keys(later.outcome.after, later.outcome.before)
    if not records[0] or records[0] != records[1] or any(not later.outcome.before.record(*key) for key in changed):
        return False
    return any(slot.golden.usual for slot in scopes.slots if slot.played is later and not slot.is_record)


def _is_asked_for(scopes: Scopes, played: PlayedStep) -> bool:
    passage, tool = scopes.passage, played.step.tool
    wishes = [wish for wish in scopes.wishes if tool in wish.tools and wish.verb.start not in passage.negated]
    if played.step.ask in scopes.asks:
        return True
    if not wishes:
        return False
    record = next((slot.golden for slot in scopes.slots if slot.played is played and slot.is_record), None)
    sharing = [p for p in scopes.subject.writes if any(scopes.could_ask(wish, p) for wish in wishes)]
    if record is None or len(sharing) <= 1 or any(passage.words_in(wish.span) & prompt_words.EVERY for wish in wishes):
        return True
    # One verb can ask for several writes only if the prompt names the record of each.
    others = [
        slot.golden
        for slot in scopes.slots
        if slot.is_record and slot.played in sharing and slot.golden.value != record.value
    ]
    theirs = {mention.span for other in others for mention in scopes.named(other)}
    asking = {n for wish in wishes for n in passage.sentence_at(wish.verb.start)}
    own = [m for m in scopes.named(record) if not m.loose and not m.negated and scopes.is_asking(m.span.start)]
    own = [m for m in own if m.span.start in asking or is_primary(m, record)]
    enough = passage.counts(len(sharing)) or sum(wish.live for wish in wishes) >= len(sharing)
    if record.value == scopes.subject.customer:
        # Whatever names the customer is no sign that a change to their own record is wanted.
        return enough or sum(wish.objects for wish in wishes) >= len(sharing)
    return enough or any(mention.span not in theirs for mention in own)


def unanswered_requests(subject: Subject, fates: list[Fate]) -> Iterator[Finding]:
    unanswered = [fate for fate in fates if fate.outcome == "unanswered"]
    causes = {(fate.wish.tools, fate.record and fate.record.label): fate for fate in reversed(unanswered)}
    for fate in {fate.wish.span: fate for fate in reversed(causes.values())}.values():
        path, quote = fate.chance.path, subject.prompt.quote(subject.prompt.trimmed(fate.wish.span))
        allowed = f", though the policy allows such a change to {fate.record.label}" if fate.record and path else ""
        yield Finding(
            "request-unanswered",
            "question",
            f"“{quote}” asks for something that the golden path neither does nor refuses{allowed}.",
            "Add the step; or try the forbidden call in the sandbox and mark the request refused.",
            "prompt",
            tool=path.calls[-1].tool if path else fate.wish.tools[0],
            evidence={"quote": quote} | side_by_side(subject, "the golden path", "doing it", path),
            location=Location("prompt"),
        )
