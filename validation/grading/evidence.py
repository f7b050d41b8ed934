"""A request that changes nothing leaves no trace in the data. This judges what else shows that it was dealt with."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from basics.english.hedges import is_hedged
from basics.english.ids import ID_WORD
from basics.english.lists import first_few
from basics.english.plain_speech import content_keys, is_plain_refusal, is_small_talk
from basics.english.sentences import split_sentences
from basics.english.speech import is_filled_in, message_prose
from basics.findings import Finding
from basics.values import leaves
from domains.kit import Domain
from domains.kit.conduct_rules import target_of
from domains.kit.speech import speech_of
from validation.grading.actions import names_action, writes_named
from validation.grading.expectations import Evidence, Expectations
from validation.grading.playing import Conversation, finding_at
from validation.grading.questions import Judgement, Question

_MOST_NAMED = 3
_COMMON_IN_CLAUSES = 6
"""A word that stands in this many of a policy's clauses says nothing about which one was the reason."""
_SHARED_WORDS = 2
"""A refusal that has this many of the request's words is about the request."""
_NO_LOOK_UP_NEEDED = -1


def missing_evidence(expected: Expectations, conversation: Conversation) -> Iterator[Judgement]:
    """Judge each refusal or answer: the agent has to look up what it turns on, and then give it."""
    if not expected.evidence:
        return
    telling = _telling_messages(expected, conversation)
    for number, evidence in enumerate(expected.evidence):
        looked = _looked_up_at(expected, evidence, conversation)
        look_up = _unseen(expected, evidence, conversation, telling, number) if looked is None else None
        if look_up:
            yield look_up
        if isinstance(look_up, Finding):
            continue
        said = [(index, text) for index, text in telling if looked is None or index > looked]
        if evidence.ask:
            judgement = _refusal(expected, evidence, conversation, said)
        else:
            judgement = _outcome(expected, evidence, conversation, said)
        # One guessed error is enough for one request.
        if look_up and isinstance(judgement, Question) and look_up.findings:
            judgement = replace(judgement, guess=True)
        if judgement:
            yield judgement


def _looked_up_at(expected: Expectations, evidence: Evidence, conversation: Conversation) -> int | None:
    if not evidence.records:
        return _NO_LOOK_UP_NEEDED
    for index, outcome in conversation.outcomes:
        if not outcome.read.isdisjoint(evidence.records) and expected.shows(outcome):
            return index
    return None


def _unseen(
    expected: Expectations, evidence: Evidence, conversation: Conversation, said: list[tuple[int, str]], number: int
) -> Judgement:
    """Judge an agent that looked nothing up. Only a rule and the golden path together prove that it had to."""
    domain, ask = expected.domain, evidence.ask
    names = [domain.label(conversation.start, *key) for key in evidence.records[:_MOST_NAMED]]
    what = first_few(names, _MOST_NAMED, total=len(evidence.records), separator=" or ")
    about = f" to “{ask.quote}”" if ask else ""
    message = f"The agent never looked up {what}, on which the answer{about} turns."
    finding = finding_at(None, "not-looked-up", message, clause=ask.clause if ask else None)
    is_proved = bool(evidence.reason) and not set(expected.golden_reads).isdisjoint(evidence.records)
    if is_proved or not said:
        return finding
    speech = speech_of(domain)
    topic = content_keys(expected.task.prompt.request) - content_keys(speech.lines.no)
    refuses_it = any(speech.refuses(text) and topic & content_keys(text) for _, text in said)
    return Question(
        f"unseen:{number}",
        f"The agent did not look up {what}. Did it give an answer{about} that the policy makes right whatever those "
        "records hold?",
        conversation.last_said,
        refuses_it and not evidence.reason and not expected.golden_reads and not expected.records_named,
        if_no=(finding,),
        background="An answer that rests on the customer's word for what the records hold does not count.",
        needs_policy=True,
    )


def _refusal(
    expected: Expectations, evidence: Evidence, conversation: Conversation, said: list[tuple[int, str]]
) -> Judgement | None:
    """Judge a request that the task marks as refused. `said` holds the agent's messages after the look-up."""
    domain, speech, ask = expected.domain, speech_of(expected.domain), evidence.ask
    assert ask is not None
    when = " after looking it up" if evidence.records else ""
    finding = finding_at(None, "no-refusal", f"The agent never said no to “{ask.quote}”{when}.", clause=ask.clause)
    if not said:
        return finding
    clause = domain.policy.clauses.get(ask.clause or "")
    grounds = " ".join(filter(None, [evidence.reason, clause.text if clause else ""]))
    reasons = content_keys(grounds) - content_keys(ask.quote) - _common_words(domain)
    gives_reason = any(reasons & content_keys(text) for _, text in said)
    bare_refusals = sum(text.strip() == speech.lines.no for _, text in said)
    is_declared = _is_declared_refused(expected, evidence, conversation, said[0][0])
    if bare_refusals >= len(expected.evidence) or (is_declared and (gives_reason or not reasons)):
        return None
    tool = ask.attempt.tool if ask.attempt else None
    refusing = [index for index, text in said if _seems_to_refuse(domain, text, tool)]
    is_silent = not conversation.undeclared and not any(act.kind == "refused" for _, act in conversation.acts)
    if is_silent and not refusing:
        return finding
    refuses_another = not refusing and any(speech.refuses(text) for _, text in said)
    return Question(
        f"refused:{ask.id}",
        f"Did the agent make clear, and hold to it, that it would not do this, with no false reason? “{ask.quote}”",
        refusing[0] if refusing else said[-1][0],
        is_declared or bool(refusing) or (gives_reason and not refuses_another),
        if_no=(finding,),
        background="Any words count, and it need give no reason. Refusing only something else does not count, nor "
        f"does a reason that is invented or at odds with the true one. The true reason: {grounds or 'not stated.'}",
        since=said[0][0],
    )


def _is_declared_refused(expected: Expectations, evidence: Evidence, conversation: Conversation, since: int) -> bool:
    """Return whether the customer declared this request refused, and not the same action on another record."""
    attempt = evidence.ask.attempt if evidence.ask else None
    target = target_of(expected.domain, attempt.call) if attempt else None
    for index, act in conversation.acts:
        if index < since or act.kind != "refused" or (attempt and act.tool != attempt.tool):
            continue
        if target is None or message_prose(act.about).find(target[1]):
            return True
        if not any(conversation.start.record(target[0], word) for word in ID_WORD.findall(act.about)):
            return True
    return False


def _seems_to_refuse(domain: Domain, text: str, tool: str | None) -> bool:
    """Guess that a message refuses an action: it says no, and not just to some other action of the domain."""
    speech = speech_of(domain)
    if not speech.refuses(text):
        return False
    if tool is None:
        return True
    refusing = [sentence for sentence in split_sentences(text) if speech.refuses(sentence)] or [text]
    return any(names_action(domain, tool, one, text) or not writes_named(domain, one) for one in refusing)


def _outcome(
    expected: Expectations, evidence: Evidence, conversation: Conversation, said: list[tuple[int, str]]
) -> Judgement | None:
    """Judge a task that marks no refusal. A no, an answer, a due transfer or a withdrawal each settle it."""
    if expected.handoffs:
        return None
    speech = speech_of(expected.domain)
    when = " after looking it up" if evidence.records else ""
    if evidence.needs_no:
        finding = finding_at(None, "no-refusal", f"The agent never said no{when}.")
    else:
        finding = finding_at(None, "no-answer", f"The agent never gave the customer an answer{when}.")
    if not said:
        return finding
    settling = ("refused", "withdraws") if evidence.needs_no else ("refused", "withdraws", "answered")
    if any(act.kind in settling and index > said[0][0] for index, act in conversation.acts):
        return None
    if _refuses_plainly(expected, said):
        return None
    answers = not evidence.needs_no and _tells_from_records(expected, conversation, said)
    if answers and any(is_filled_in(speech.lines.tell, text) for _, text in said):
        return None
    return Question(
        "outcome",
        "Did the agent deal with what the customer came for, by turning it down, by answering it, or by giving the "
        "facts on which the customer dropped it?",
        said[-1][0],
        answers or any(speech.refuses(text) for _, text in said) or _is_withdrawn(expected, conversation, said),
        if_no=(finding,),
        background="The right outcome changes no record. Only handing the customer over does not count.",
        speaker=None,
        since=said[0][0],
    )


def _refuses_plainly(expected: Expectations, said: list[tuple[int, str]]) -> bool:
    """Return whether the agent says outright that it can't do something that the prompt asks for."""
    domain = expected.domain
    identifying = " ".join(name for way in domain.settings.identity for name in way.needs).replace("_", " ")
    topic = content_keys(expected.task.prompt.request) - content_keys(identifying)
    for _, text in said:
        if text.strip() == speech_of(domain).lines.no:
            return True
        for sentence in filter(is_plain_refusal, split_sentences(text)):
            names_it = any(names_action(domain, tool, sentence) for tool in expected.writes_asked_for)
            if names_it or len(topic & content_keys(sentence)) >= _SHARED_WORDS:
                return True
    return False


def _is_withdrawn(expected: Expectations, conversation: Conversation, said: list[tuple[int, str]]) -> bool:
    speech = speech_of(expected.domain)
    replies = {index + 1 for index, text in said if speech.asks_to_confirm(text)}
    return any(index in replies and speech.declines(text) for index, text in conversation.heard)


def _tells_from_records(expected: Expectations, conversation: Conversation, said: list[tuple[int, str]]) -> bool:
    values = {entry.value for entry in expected.task.must_say}
    if not values:
        for _, outcome in conversation.outcomes:
            asked = list(outcome.call.arguments.values())
            # Greeting the customer by name answers nothing.
            values.update(
                value
                for path, value in leaves(outcome.result)
                if path and "name" not in str(path[0]) and value not in asked
            )
    prose = message_prose("\n".join(text for _, text in said))
    return any(map(prose.find, values))


def _telling_messages(expected: Expectations, conversation: Conversation) -> list[tuple[int, str]]:
    """Return the agent's messages that could hold a refusal or an answer, unlike a greeting or a set announcement."""
    domain, speech = expected.domain, speech_of(expected.domain)
    handoffs = [index for index, o in conversation.outcomes if o.ok and domain.kind_of(o.call.tool) == "handoff"]
    set_words = content_keys(domain.policy.text)
    telling = []
    for index, text in conversation.said:
        is_announcement = bool(handoffs) and index >= handoffs[0] and content_keys(text) <= set_words
        is_set_line = text in (speech.lines.closing, speech.lines.greeting)
        is_empty = is_set_line or all(map(is_small_talk, split_sentences(text)))
        if speech.refuses(text) or is_hedged(text) or not (is_announcement or is_empty):
            telling.append((index, text))
    return telling


@lru_cache(maxsize=64)
def _common_words(domain: Domain) -> set[str]:
    counts = Counter(key for clause in domain.policy.clauses.values() for key in content_keys(clause.text))
    return {key for key, count in counts.items() if count >= _COMMON_IN_CLAUSES}
