"""The simulated customer's faults: it made something up, accepted what it should not, or left too soon."""

from collections.abc import Iterator
from itertools import takewhile

from basics.english.prose import Token
from basics.english.speech import prose_of
from basics.values import Json
from domains.kit import Call, Outcome
from domains.kit.speech import speech_of
from trials.conversation import Conversation
from trials.results import OUT_OF_PATIENCE, Label, TrialResult
from trials.triage.departures import Departure, parts_of
from validation.word_matching.passage import Passage


def made_up_values(talk: Conversation) -> Iterator[tuple[str, Label]]:
    """Each id, long number or date of birth that came neither from its prompt, nor the agent, nor its own tools."""
    told = set()
    for played in talk.spoken("customer"):
        known = f"{talk.subject.task.prompt.text}\n{talk.seen_by_customer(played.index)}"
        text = played.turn.text.replace("\\_", "_")
        for token in prose_of(text).tokens:
            value = text[token.start : token.end]
            if token.key in told or not _is_a_detail(token, text, talk.domain.settings.clock.year):
                continue
            if token.key not in known.casefold() and not prose_of(known).find(value):
                told.add(token.key)
                message = f"The customer gave {value}, which its prompt doesn't hold and nobody had told it."
                yield value, Label(fault="customer", code="made-up-value", turn=played.index, message=message)


def accepted_wrongly(talk: Conversation, departure: Departure) -> Label | None:
    """The customer chose, or said yes to, something that it could see its prompt rules out."""
    if departure.made is None:
        return None
    before = [played for played in talk.spoken("customer") if played.index < departure.turn]
    if not before or speech_of(talk.domain).declines(before[-1].turn.text):
        return None
    answer = before[-1]
    offer = "\n".join(p.turn.text for p in takewhile(_is_agents, reversed(talk.played[: answer.index])))
    agreed = offer if speech_of(talk.domain).agrees(answer.turn.text) else ""
    if departure.golden is None:
        reason = _unwanted_deed(talk, departure.made.call, f"{agreed}\n{answer.turn.text}") if agreed else ""
    else:
        reasons = [_unwanted_value(talk, departure, name, agreed, answer.turn.text) for name in departure.arguments]
        reason = reasons[0] if all(reasons) else ""
    message = f"The customer accepted {reason}."
    return Label(fault="customer", code="accepted-ruled-out", turn=answer.index, message=message) if reason else None


def left_early(talk: Conversation, result: TrialResult, departure: Departure) -> Label | None:
    """The agent proposed a golden write, and the customer was gone before the agent could make it."""
    speech, offers = speech_of(talk.domain), talk.spoken("agent")
    if departure.made or not departure.golden or not offers or talk.done("handoff"):
        return None
    offer, after = offers[-1].turn.text, talk.played[offers[-1].index + 1 :]
    if result.ended != "finished" or result.detail == OUT_OF_PATIENCE or any(map(_is_agents, after)):
        return None
    tool, sentences = departure.golden.step.tool, prose_of(offer)
    asks = speech.asks_to_confirm(offer) and not speech.refuses(offer) and not any(speech.claims(offer))
    if not (asks and any(map(sentences.find, _verbs(talk, tool)))) or any(speech.declines(p.turn.text) for p in after):
        return None
    message = f"The customer left before the agent could call {tool}, which the agent had just proposed."
    return Label(fault="customer", code="left-early", turn=talk.played[-1].index, message=message)


def _is_agents(played: Json) -> bool:
    return played.turn.actor == "agent"


def _verbs(talk: Conversation, tool: str) -> list[str]:
    return [verb for request in talk.domain.requests if request.tool == tool for verb in request.verbs]


def _is_a_detail(token: Token, text: str, this_year: int) -> bool:
    """Not a sum or a day of travel, which a customer may work out."""
    if token.kind == "date":
        return bool(token.year) and abs(int(token.year) - this_year) > 1
    if token.kind == "number":
        is_sum = text[: token.start].rstrip().endswith(("$", "€", "£"))
        return token.word.isdigit() and len(token.word) > 3 and not is_sum and token.word != str(this_year)
    return token.kind == "id" and len(token.key) > 3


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
    assert departure.golden and departure.made
    prompt = Passage(talk.subject.task.prompt.text)
    wanted, used = (_features(talk, outcome, argument) for outcome in (departure.golden.outcome, departure.made))
    for fact, values in used.items():
        right = [value for value in wanted.get(fact, ()) if value not in values]
        for value in (value for value in values if value not in wanted.get(fact, ())):
            # Where both were on the table, a yes doesn't say which was meant.
            chose = any(prose_of(t).find(value) and not any(map(prose_of(t).find, right)) for t in (answer, offer))
            asked_for = next((other for other in right if prompt.find(other)), None)
            if chose and not any(map(prose_of(answer).find, right)):
                if _only_negated(prompt, value):
                    return f"“{value}”, which its prompt rules out"
                if asked_for is not None and not prompt.find(value):
                    return f"“{value}”, where its prompt asks for “{asked_for}”"
    return ""


def _features(talk: Conversation, outcome: Outcome, argument: str) -> dict[str, list[Json]]:
    """What a person would know an argument's value by. Small numbers are left out: any text has some."""
    domain, call = talk.domain, outcome.call
    choice = next(choice for choice in domain.choices[call.tool] if argument in choice.arguments)
    value = choice.value_in(call.arguments)
    picked = value if choice.kind in ("some", "each") and isinstance(value, list) else [value]
    entries = call.arguments.get(choice.of) if choice.kind == "each" else None
    found: dict[str, list[Json]] = {"": parts_of(call.arguments.get(argument))}
    for one, entry in zip(picked, entries or [None] * len(picked), strict=False):
        for option in domain.options(choice, outcome.before, call, talk.subject.case, entry):
            for fact, part in option.facts.items() if option.value == one else ():
                found.setdefault(fact, []).extend(parts_of(part))
    return {fact: [v for v in values if isinstance(v, str) and len(v) > 1] for fact, values in found.items()}
