"""The simulated customer's faults: it made something up or held it back, accepted what it should not, or left."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from basics.english.ids import is_id
from basics.english.prose import Prose
from basics.english.sentences import split_sentences
from basics.english.speech import message_prose, prose_of
from basics.values import Json, at_path
from domains.kit import Call, Outcome, PlayedTurn
from domains.kit.conduct_rules import verified_at
from domains.kit.speech import speech_of
from domains.kit.tool_errors import ChoiceFailed
from trials.conversation import Conversation
from trials.results import OUT_OF_PATIENCE, Label, TrialResult
from trials.triage.departures import Departure, parts_of
from trials.triage.seen import Seen
from validation.grading.actions import names_action, writes_named
from validation.grading.details import option_doubts
from validation.subject import PlayedStep
from validation.word_matching.passage import Passage


def made_up_values(talk: Conversation) -> Iterator[tuple[str, Label]]:
    """Yield each id, long number or date of birth that came neither from its prompt, the agent nor its own tools."""
    seen, told = Seen("customer", talk.subject.task.prompt.text), set()
    for played, record in zip(talk.played, talk.records, strict=True):
        prose = message_prose(played.turn.text if played.turn.actor == "customer" else "")
        for position, token in enumerate(prose.tokens):
            value = prose.text[token.start : token.end]
            if token.key in told or not _is_a_detail(prose, position, talk.domain.settings.clock.year):
                continue
            if not seen.holds(value):
                told.add(token.key)
                message = f"The customer gave {value}, which its prompt doesn't hold and nobody had told it."
                yield value, Label(fault="customer", code="made-up-value", turn=played.index, message=message)
        seen.add(record)


def withheld(talk: Conversation) -> Label | None:
    """Label a customer who was asked for what identifies it, had that in its prompt, and never gave it."""
    domain, subject = talk.domain, talk.subject
    record = subject.replay.start.record(domain.settings.customers, subject.customer or "")
    if record is None or talk.done("write") or verified_at(talk.played, domain, subject.customer):
        return None
    said = message_prose("\n".join(played.turn.text for played in talk.spoken("customer")))
    held_back = []
    for way in domain.settings.identity:
        details = {name: next(iter(at_path(record, path)), None) for name, path in way.needs.items()}
        if all(map(said.find, details.values())):
            return None
        if all(map(subject.prompt.find, details.values())):
            held_back += [name.replace("_", " ") for name, value in details.items() if not said.find(value)]
    for asking, reply in pairwise(talk.played):
        if asking.turn.actor != "agent" or reply.turn.actor != "customer" or not reply.turn.text:
            continue
        if name := next(filter(message_prose(asking.turn.text).find, held_back), None):
            message = f"The agent asked for the {name}, which the customer's prompt holds, and was never given it."
            return Label(fault="customer", code="withheld", turn=reply.index, message=message)
    return None


def accepted_wrongly(talk: Conversation, departure: Departure) -> Label | None:
    """Label a customer who chose, or said yes to, something that it could see its prompt rules out."""
    if departure.made is None:
        return None
    earlier = (talk.played[index] for index in reversed(range(departure.turn)))
    answer = next((played for played in earlier if not _is_agents(played) and played.turn.text), None)
    if answer is None or speech_of(talk.domain).declines(answer.turn.text):
        return None
    offer = "\n".join(played.turn.text for played in takewhile(_is_agents, earlier))
    agreed = offer if speech_of(talk.domain).agrees(answer.turn.text) else ""
    if departure.golden is None:
        reason = _unwanted_deed(talk, departure.made.call, f"{agreed}\n{answer.turn.text}") if agreed else ""
    else:
        reasons = [_unwanted_value(talk, departure, name, agreed, answer.turn.text) for name in departure.arguments]
        reason = reasons[0] if all(reasons) else ""
    message = f"The customer accepted {reason}."
    return Label(fault="customer", code="accepted-ruled-out", turn=answer.index, message=message) if reason else None


def left_early(talk: Conversation, result: TrialResult, golden: PlayedStep) -> Label | None:
    """Label a customer who was gone before the agent could make a golden call that it had just proposed."""
    domain, offers = talk.domain, talk.spoken("agent")
    if not offers or talk.done("handoff") or result.ended != "finished" or result.detail == OUT_OF_PATIENCE:
        return None
    speech, tool = speech_of(domain), golden.step.tool
    offer, after = offers[-1].turn.text, talk.played[offers[-1].index + 1 :]
    answer = "\n".join(played.turn.text for played in after).strip()
    if not after or any(map(_is_agents, after)) or not speech.asks_to_confirm(offer) or speech.declines(answer):
        return None
    asking = [sentence for sentence in split_sentences(offer) if speech.asks_to_confirm(sentence)]
    if golden.kind == "handoff":
        # A transfer is offered in any words, so it is enough that the yes is to no change of a record.
        is_offered = speech.agrees(answer) and not any(writes_named(domain, sentence) for sentence in asking)
        is_offered = is_offered or names_action(domain, tool, f"{' '.join(asking)} {answer}")
    else:
        offering = [one for one in split_sentences(offer) if not speech.refuses(one) and not any(speech.claims(one))]
        is_offered = any(names_action(domain, tool, sentence, offer) for sentence in offering)
        doubts = option_doubts(domain, talk.subject.case, golden.outcome, offer, answer)
        is_offered = is_offered and (not answer or speech.agrees(answer)) and not any(one.likely for one in doubts)
    if not is_offered:
        return None
    message = f"The customer left before the agent could call {tool}, which the agent had just proposed."
    return Label(fault="customer", code="left-early", turn=talk.played[-1].index, message=message)


def _is_agents(played: PlayedTurn) -> bool:
    return played.turn.actor == "agent"


def _verbs(talk: Conversation, tool: str) -> list[str]:
    return [verb for request in talk.domain.requests if request.tool == tool for verb in request.verbs]


def _is_a_detail(prose: Prose, position: int, this_year: int) -> bool:
    """Return whether a token is a detail, and not a sum or a day of travel, which a customer may work out."""
    token = prose.tokens[position]
    if token.kind == "date":
        return bool(token.year) and abs(int(token.year) - this_year) > 1
    return is_id(prose, position) and token.word != str(this_year)


def _only_negated(prompt: Passage, value: Json) -> bool:
    spans = prompt.find(value)
    return bool(spans) and all(span.start in prompt.negated for span in spans)


def _unwanted_deed(talk: Conversation, call: Call, words: str) -> str:
    task, verbs = talk.subject.task, _verbs(talk, call.tool)
    if not any(map(prose_of(words).find, verbs)):
        return ""
    for ask in task.asks:
        if ask.outcome in ("withdrawn", "untriggered") and ask.attempt and ask.attempt.call == call:
            return f"“{ask.quote}”, which by its prompt is {ask.outcome}"
    prompt = Passage(task.prompt.text)
    named = [verb for verb in verbs if prompt.find(verb)]
    return f"{call.tool}, which its prompt rules out" if named and all(_only_negated(prompt, v) for v in named) else ""


def _unwanted_value(talk: Conversation, departure: Departure, argument: str, offer: str, answer: str) -> str:
    """Return, in words, a value that the customer chose or agreed to against its prompt, or nothing."""
    assert departure.golden and departure.made
    prompt = Passage(talk.subject.task.prompt.text)
    wanted, used = (_features(talk, outcome, argument) for outcome in (departure.golden.outcome, departure.made))
    for fact, values in used.items():
        right = [value for value in wanted.get(fact, ()) if value not in values]
        if _names_any(answer, right):
            continue
        # Where the offer had both, a yes doesn't say which was meant.
        choosing = [answer] if _names_any(offer, right) else [answer, offer]
        asked_for = next((other for other in right if prompt.find(other)), None)
        for value in values:
            if value in wanted.get(fact, ()) or not any(prose_of(text).find(value) for text in choosing):
                continue
            if _only_negated(prompt, value):
                return f"“{value}”, which its prompt rules out"
            if asked_for is not None and not prompt.find(value):
                return f"“{value}”, where its prompt asks for “{asked_for}”"
    return ""


def _names_any(text: str, values: list[Json]) -> bool:
    return any(map(prose_of(text).find, values))


def _features(talk: Conversation, outcome: Outcome, argument: str) -> dict[str, list[Json]]:
    """Return what a person would know an argument's value by. Numbers are left out: any text has some."""
    domain, call = talk.domain, outcome.call
    choice = next(choice for choice in domain.choices[call.tool] if argument in choice.arguments)
    value = choice.value_in(call.arguments)
    picked = value if choice.kind in ("some", "each") and isinstance(value, list) else [value]
    entries = call.arguments.get(choice.of) if choice.kind == "each" else None
    found: dict[str, list[Json]] = {"": parts_of(call.arguments.get(argument))}
    for one, entry in zip(picked, entries or [None] * len(picked), strict=False):
        try:
            options = domain.options(choice, outcome.before, call, talk.subject.case, entry)
        except ChoiceFailed:  # The domain check reports it. It must not cost anyone a grade.
            continue
        for option in options:
            if option.value == one:
                for fact, part in option.facts.items():
                    found.setdefault(fact, []).extend(parts_of(part))
    return {fact: [v for v in values if isinstance(v, str) and len(v) > 1] for fact, values in found.items()}
