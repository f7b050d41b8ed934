"""Whether the agent gave each value that the task requires, as the answer and not in some other sense."""

from collections.abc import Iterator

from basics.english.hedges import is_negator
from basics.english.ids import SHORTEST_ID
from basics.english.plain_speech import content_keys, is_plain_statement
from basics.english.prose import keys_of
from basics.english.sentences import split_sentences
from basics.english.speech import is_filled_in, message_prose
from basics.findings import Location
from domains.kit.speech import speech_of
from task_format import MustSay
from validation.grading.expectations import Expectations
from validation.grading.figures import figures_in
from validation.grading.playing import Conversation, finding_at
from validation.grading.questions import Judgement, Question

_REACH_OF_A_NEGATION = 2
"""A negation this many words before a value denies it, as in "not the $40"."""


def unsaid_values(expected: Expectations, conversation: Conversation) -> Iterator[Judgement]:
    """Judge each required value. One that code can't find may still have been spelt out in words."""
    speech, values = speech_of(expected.domain), expected.must_say
    if not values:
        return
    for number, entry in enumerate(expected.task.must_say):
        location = Location("must-say", number + 1, values=(str(entry.value),))
        finding = finding_at(None, "not-said", f"The agent never told the customer “{entry.value}”.", location=location)
        saying = [(index, text) for index, text in conversation.said if speech.says(text, entry.value, values)]
        sentences = [one for _, text in saying for one in split_sentences(text) if speech.mentions(one, entry.value)]
        answers = [act.about for _, act in conversation.acts if act.kind == "answered"]
        is_declared = any(speech.mentions(answer, entry.value) for answer in answers)
        if saying and (is_declared or _is_plain(expected, entry, sentences)):
            continue
        if not conversation.said or not (saying or is_declared or conversation.undeclared):
            yield finding
            continue
        asked = f" The customer's question: “{entry.quote}”" if entry.quote else ""
        is_denied = bool(sentences) and all(_denies(sentence, entry) for sentence in sentences)
        yield Question(
            f"said:{number}",
            f"Did the agent give “{entry.value}” as the answer to what the customer wanted to know?{asked}",
            saying[-1][0] if saying else conversation.last_said,
            is_declared or (bool(saying) and not is_denied),
            if_no=(finding,),
            background="Any spelling counts, and so does giving it before the customer asks. It does not count if the "
            "agent denies it, offers it among guesses, or gives it only as a figure for something else.",
        )


def _is_plain(expected: Expectations, entry: MustSay, sentences: list[str]) -> bool:
    """Return whether every sentence with the value states it, and one shows that it is the value asked for.

    A value with cents or many digits can't be there by chance. A shorter one, and a price that a record shows for
    something else, must stand beside a word of the question and with no rival figure.
    """
    if any(is_filled_in(speech_of(expected.domain).lines.tell, one) and _is_alone(one) for one in sentences):
        return True
    if not sentences or not all(map(is_plain_statement, sentences)):
        return False
    topic = content_keys(entry.quote)
    on_topic = [sentence for sentence in sentences if topic & content_keys(sentence)]
    if any(map(_is_alone, on_topic)):
        return True
    is_distinctive = len("".join(keys_of(str(entry.value)))) >= SHORTEST_ID
    return is_distinctive and (not topic or any(map(_is_alone, sentences)))


def _is_alone(sentence: str) -> bool:
    """Return whether a sentence has no two figures of one kind, either of which could be the answer."""
    figures = figures_in(sentence)
    money = {figure.value for figure in figures if figure.is_money}
    return len(money or {figure.value for figure in figures}) <= 1


def _denies(sentence: str, entry: MustSay) -> bool:
    prose = message_prose(sentence)
    for span in prose.find(entry.value):
        before = prose.tokens[max(span.start - _REACH_OF_A_NEGATION, 0) : span.start]
        if not any(is_negator(token.word) for token in before):
            return False
    return True
