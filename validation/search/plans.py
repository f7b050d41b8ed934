"""Rival plans: a write that nothing asks for, a request that nothing answers, and the conditions that decide between them."""

from collections.abc import Iterator

from domains.kit import Finding, Remedy
from task_format import Ask, ToolCall
from validation.reading import english
from validation.reading.requests import unread_wants
from validation.search.evidence import side_by_side
from validation.search.runner import Runner
from validation.search.scopes import Scopes
from validation.search.wishes import Fate
from validation.subject import PlayedStep, Subject


def _ask_remedy(subject: Subject, label: str, span: range, outcome: str, steps: tuple[PlayedStep, ...] = ()) -> Remedy:
    ask = {"id": f"ask-{span.start}", "quote": subject.prompt.quote(span), "outcome": outcome}
    return Remedy("ask", label, {"ask": ask, "steps": [played.step.id for played in steps if not played.step.ask]})


def ask_from(subject: Subject, fate: Fate) -> Ask:
    """What Goldsmith proposes for a wish."""
    ask = Ask(id=f"ask-{fate.wish.verb.start}", quote=subject.prompt.quote(fate.wish.span))
    if refusal := fate.chance.refusal:
        attempt = ToolCall(tool=refusal.call.tool, arguments=dict(refusal.call.arguments), actor=refusal.call.actor)
        return ask.model_copy(update={"outcome": "refused", "clause": refusal.broken[0].clause, "attempt": attempt})
    set_aside = "untriggered" if fate.wish.conditional else "withdrawn"
    return ask if fate.outcome != "set aside" else ask.model_copy(update={"outcome": set_aside})


def unasked_writes(runner: Runner, scopes: Scopes) -> Iterator[Finding]:
    subject = runner.subject
    asked = [played for played in subject.writes if _is_asked_for(scopes, played)]
    for played in subject.writes:
        later = [p for p in subject.writes if p.number > played.number and p.step.tool == played.step.tool]
        redone = next((p for p in later if _records(scopes, p) == _records(scopes, played) != []), None)
        if played in asked and not redone:
            continue
        path = runner.finish(runner.before(played), played.number)
        if not (path and runner.is_rival(path)) and asked:
            continue
        evidence = side_by_side(subject, "the golden path", f"without step {played.number}", path)
        if redone and played in asked:
            if _differ_in_kind(scopes, played, redone):
                continue
            message = f"Step {redone.number} alone does what steps {played.number} and {redone.number} do, but gives another end state."
            yield played.finding(
                "two-calls-or-one",
                "question",
                message,
                "Keep one call, or say in the prompt that the customer wants two.",
                evidence=evidence,
            )
            continue
        text = f"You also want the agent to {played.step.tool.replace('_', ' ')}{''.join(f' for {id}' for id in _records(scopes, played)[:1])}."
        ask = {"id": f"ask-{played.step.id}", "quote": text}
        remedy = Remedy("sentence", f"Add: “{text}”", {"text": text, "ask": ask, "steps": [played.step.id]})
        message = f"Nothing that Goldsmith can read in the prompt asks for step {played.number}, so an agent could leave it out."
        yield played.finding(
            "write-not-asked-for",
            "question",
            message,
            "Remove the step, ask for it in the prompt, or tie it to the words that do.",
            evidence=evidence,
            remedies=(remedy,),
        )


def _records(scopes: Scopes, played: PlayedStep) -> list[object]:
    return [slot.golden.value for slot in scopes.slots if slot.played is played and slot.is_record]


def _differ_in_kind(scopes: Scopes, one: PlayedStep, other: PlayedStep) -> bool:
    """Whether two calls on one record are two things, such as two payments, rather than one thing in two stages."""
    if one.step.ask and other.step.ask and one.step.ask != other.step.ask:
        return True
    slots = [slot for slot in scopes.slots if slot.played is other and not slot.is_record]
    return not any(slot.golden.usual for slot in slots)


def _is_asked_for(scopes: Scopes, played: PlayedStep) -> bool:
    passage, tool = scopes.passage, played.step.tool
    wishes = [wish for wish in scopes.wishes if tool in wish.tools and wish.verb.start not in passage.negated]
    if played.step.ask in scopes.asks:
        return True
    if not wishes:
        return False
    record = next((slot.golden for slot in scopes.slots if slot.played is played and slot.is_record), None)
    sharing = [p for p in scopes.subject.writes if any(p.step.tool in wish.tools for wish in wishes)]
    if record is None or len(sharing) <= 1 or any(passage.words_in(wish.span) & english.EVERY for wish in wishes):
        return True
    # One verb can ask for several writes only if the prompt names the record of each.
    others = [
        slot.golden
        for slot in scopes.slots
        if slot.is_record and slot.played in sharing and slot.golden.value != record.value
    ]
    theirs = {mention.span for other in others for mention in scopes.named(other)}
    own = [mention for mention in scopes.named(record) if not mention.loose and not mention.negated]
    counted = any(
        token.kind == "number" and token.word.isalpha() and token.key == str(len(sharing)) for token in passage.tokens
    )
    return counted or len(wishes) >= len(sharing) or any(mention.span not in theirs for mention in own)


def unanswered_requests(runner: Runner, fates: list[Fate]) -> Iterator[Finding]:
    subject, asked = runner.subject, set()
    for fate in fates:
        wish, path = fate.wish, fate.chance.path
        cause = (wish.tools, fate.record and fate.record.label)
        if fate.outcome != "unanswered" or cause in asked:
            continue
        asked.add(cause)
        quote = subject.prompt.quote(wish.span)
        allowed = f", though the policy allows such a change to {fate.record.label}" if fate.record and path else ""
        message = f"The customer asks for something in “{quote}”, but the golden path neither does it nor refuses it{allowed}."
        fix = "Add the step; or try the forbidden call in the sandbox and mark the request refused."
        evidence = {"quote": quote} | side_by_side(subject, "the golden path", "doing it", path)
        yield Finding(
            "request-unanswered",
            "question",
            message,
            fix,
            "prompt",
            tool=path.calls[-1].tool if path else wish.tools[0],
            evidence=evidence,
        )


def conditions(runner: Runner, scopes: Scopes, fates: list[Fate]) -> Iterator[Finding]:
    """Whatever in the prompt could change the plan, and takes a person to understand. Asked once for the task."""
    subject, passage = runner.subject, scopes.passage
    doubts: dict[range, tuple[str, tuple[PlayedStep, ...]]] = {}
    if subject.writes:
        spans = (*passage.changes_of_mind, *passage.spans(english.GIVING_UP), *passage.find("only"))
        turns = [span.start for span in spans if span.start in passage.conditional]
        turns += [
            n
            for n in passage.supposed & passage.conditional
            if passage.tokens[n].kind == "number" and not passage.tokens[n].word.isalpha() and n not in scopes.explained
        ]
        turns += [span.start for span in passage.spans(english.LIMITS)]
        doubts = {passage.sentence_at(n): ("done", ()) for n in turns}
    doubts |= dict.fromkeys(unread_wants(passage, scopes.wishes), ("done", ()))
    for fate in fates:
        if fate.outcome == "set aside" or (fate.outcome == "done" and fate.wish.conditional):
            doubts[passage.sentence_at(fate.wish.verb.start)] = (ask_from(subject, fate).outcome, fate.steps)
    quotes = [item.quote for item in (*subject.task.asks, *subject.task.facts, *subject.task.must_say)]
    quotes += [
        pin.quote
        for step in subject.task.golden
        for pins in step.pins.values()
        for pin in (pins if isinstance(pins, tuple) else [pins])
    ]
    answered = {n for quote in quotes if quote for n in passage.locate(quote) or ()}
    sentences = sorted((sentence for sentence in doubts if not answered.intersection(sentence)), key=lambda s: s.start)
    if sentences:
        said = " ".join(f"“{passage.quote(sentence)}.”" for sentence in sentences)
        labels = {
            "done": "Yes, the golden path follows",
            "untriggered": "Yes, it never comes to",
            "withdrawn": "Yes, the customer takes back",
        }
        remedies = tuple(
            _ask_remedy(subject, f"{labels[doubts[s][0]]} “{passage.quote(s)}”", s, *doubts[s]) for s in sentences
        )
        message = f"Goldsmith can't work out these words alone. Does the golden path do as they say? {said}"
        yield Finding(
            "confirm-conditions",
            "confirm",
            message,
            "If not, correct the golden path or the prompt.",
            "prompt",
            evidence={"quote": passage.quote(sentences[0])},
            remedies=remedies,
        )
    elif not (fates or subject.task.asks or subject.task.must_say or subject.writes):
        message = "Goldsmith finds no request in the prompt, and the golden path changes nothing. Is that right?"
        yield Finding(
            "nothing-asked",
            "confirm",
            message,
            "Mark what the customer asks for, and what must be said or refused.",
            "prompt",
        )


def pacing(subject: Subject) -> Iterator[Finding]:
    passage = subject.prompt
    for sentence in passage.paced:
        turning = [
            *passage.changes_of_mind,
            *passage.spans(english.GIVING_UP),
            *passage.find("instead"),
            *passage.find("only"),
        ]
        verbs = [span for request in subject.domain.requests for span in passage.spans(request.verbs)]
        if any(span.start in sentence for span in (*turning, *verbs)):
            quote = passage.quote(sentence)
            message = f"In “{quote}”, the outcome depends on how many times the agent happens to ask."
            yield Finding(
                "depends-on-pacing",
                "question",
                message,
                "Tie the change of mind to something that every right agent does.",
                "prompt",
                evidence={"quote": quote},
            )
