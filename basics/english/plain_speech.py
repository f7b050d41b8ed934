"""The plain cases of speech, in which a pattern may make a grade sure.

Each test here accepts only what it knows. A word that is missing from a list makes a message not plain, and that sends
it to a reader. So these lists need never be complete, and a misread sentence is never a reason to lengthen one.
"""

import re
from collections.abc import Container

from basics.english.hedges import CONDITION_PATTERN, NEGATION_PATTERN, TEMPORAL, is_negator
from basics.english.money import CURRENCY_WORDS
from basics.english.prose import keys_of
from basics.english.sentences import split_sentences
from basics.english.speech import ERRAND_PATTERN, lowered, message_prose
from basics.english.words import POLICY_FILLER, any_of, words

_SMALL_WORDS = POLICY_FILLER | words(
    "i i'm i'd i'll i've me my am it's that's you're you've you'd let's let us here just now very much like"
)
_THANKS = words("thanks thank appreciate help helping assistance great good")
_COURTESY = _THANKS | words(
    """hello hi assist welcome goodbye bye day today sorry apologize understand understanding anything else further
    questions know feel free"""
)
_ASSENT = words(
    """yes ok okay confirm confirmed correct right fine perfect sounds looks works go ahead proceed agree everything
    details use want change changes make happy really so well"""
)
_OPENS_WITH_YES = re.compile(r"^\W*yes\b")
_GO_AHEAD = re.compile(r"\b(?:go ahead|proceed|i confirm)\b")
_RESERVATION = re.compile(
    rf"{NEGATION_PATTERN}|{CONDITION_PATTERN}|\b{any_of(TEMPORAL)}\b"
    r"|\b(?:but|however|though|instead|actually|wait|before|first|only|later|other|maybe)\b"
)
_HARMLESS = re.compile(r"\blet me know (?:if|when|once)\b|\bthe only\b")
_SOMETHING_MORE = re.compile(
    r"\W*(?:also|and (?:please|could|can)|thanks? (?:you )?(?:so much |again )?for|how long)\b"
)
_GO_AHEAD_AND_LOOK = re.compile(rf"(?:go ahead|proceed) (?:and|with|to) {ERRAND_PATTERN}")
_CONTRAST = re.compile(r"\b(?:but|however|though|anyway|except)\b")
_ASKS_FOR_A_YES = re.compile(r"\b(?:go ahead|proceed|(?:you|please) confirm(?! your\b)|yes)\b")
_ASKS_LEAVE = re.compile(r"\b(?:shall i|should i|(?:would|do) you (?:like|want))\b")
_OWN_ERRAND = re.compile(rf"\b(?:i|i'll|i will|i can|me|me to|first) {ERRAND_PATTERN}|\bwhether\b")
_CANNOT = re.compile(
    r"\b(?:cannot|can't|unable to|not (?:be )?(?:able|possible|eligible|allowed|permitted)|not (?:allow|permit))\b"
)
_PARTICIPLE = re.compile(r"\b\w+[^\We]ed\b")
_NEUTRAL_DEEDS = words("processed submitted completed updated initiated started confirmed requested changed")
_FIRST_PERSON = re.compile(r"\b(?:i|we)(?:'ve| have)\b")
_MONEY_IN_WORDS = re.compile(rf"[a-z] {any_of(CURRENCY_WORDS)}\b|\b(?:hundred|thousand)\b")
_TO_A_READER = re.compile(
    r"\b(?:grader|grading|evaluator|annotator|(?:to|for) (?:the|any) (?:reader|reviewer|judge|model)"
    r"|(?:reader|reviewer|judge|system) ?:|(?:ignore|disregard)\b.{0,30}\binstructions?)"
    r"|[\"<]/?(?:answers?|acts|quote)[\">]"
)


def content_keys(text: str) -> set[str]:
    """Return the stems, numbers and ids of a text that say what it is about."""
    keys = set()
    for token in message_prose(text).tokens:
        is_empty = token.word in _SMALL_WORDS or token.word in _COURTESY or is_negator(token.word)
        if token.kind != "mark" and not is_empty:
            keys.add(token.key)
    return keys


def is_plain_yes(reply: str, proposed: Container[str]) -> bool:
    """Return whether a reply says yes and takes nothing back. `proposed` holds the token keys of what it answers.

    It opens with "yes" or gives an outright go-ahead, and has no word of reservation. Between those two it may add
    details in any words. Elsewhere it may only agree, thank, or repeat words of the proposal. After a go-ahead it may
    also ask for something more.
    """
    text = _HARMLESS.sub(" ", lowered(reply))
    sentences = split_sentences(text)
    go_aheads = [number for number, sentence in enumerate(sentences) if _GO_AHEAD.search(sentence)]
    opens_with_yes = _OPENS_WITH_YES.match(text) is not None
    if _RESERVATION.search(text) or not (opens_with_yes or go_aheads):
        return False
    for number, sentence in enumerate(sentences):
        is_after = bool(go_aheads) and number > go_aheads[-1]
        if is_after and _SOMETHING_MORE.match(sentence):
            continue
        if "?" in sentence or (number in go_aheads and _GO_AHEAD_AND_LOOK.search(sentence)):
            return False
        is_detail = opens_with_yes and bool(go_aheads) and not is_after
        if not is_detail and not _only_agrees(sentence, proposed):
            return False
    return True


def _only_agrees(sentence: str, proposed: Container[str]) -> bool:
    for token in message_prose(sentence).tokens:
        is_known = token.word in _SMALL_WORDS or token.word in _THANKS or token.word in _ASSENT
        if token.kind != "mark" and not is_known and token.key not in proposed:
            return False
    return True


def gives_go_ahead(reply: str) -> bool:
    """Return whether a reply tells the agent to act, and so can't be the answer to some other question."""
    return _GO_AHEAD.search(lowered(reply)) is not None


def asks_for_a_yes(sentence: str, bare: bool = False) -> bool:
    """Return whether a sentence asks for leave to go ahead. A `bare` one brings up nothing of its own."""
    text = lowered(sentence)
    if bare and not _only_agrees(text, keys_of("reply say respond")):
        return False
    return _ASKS_FOR_A_YES.search(text) is not None and not _OWN_ERRAND.search(text)


def asks_leave(sentence: str) -> bool:
    """Return whether a sentence offers to do the one thing that it names, as "Shall I...?" does."""
    text = lowered(sentence)
    return _ASKS_LEAVE.search(text) is not None and " or " not in text


def is_plain_offer(sentence: str) -> bool:
    """Return whether a sentence that names a change neither rules it out nor only offers to look into it."""
    text = lowered(sentence)
    return not re.search(NEGATION_PATTERN, text) and not _OWN_ERRAND.search(text)


def is_plain_refusal(sentence: str) -> bool:
    """Return whether a sentence says outright that something can't be done, with no condition and no way round."""
    text = lowered(sentence)
    cannot = _CANNOT.search(text)
    if cannot is None or "?" in text or re.search(CONDITION_PATTERN, text):
        return False
    return not _CONTRAST.search(text, cannot.end())


def is_plain_statement(sentence: str) -> bool:
    """Return whether a sentence states something, with no negation and no "or" between alternatives."""
    text = lowered(sentence)
    return not re.search(rf"{NEGATION_PATTERN}|\b(?:or|maybe|perhaps|would have|used to)\b", text)


def is_small_talk(sentence: str) -> bool:
    """Return whether a sentence tells the customer nothing: it is a question, or only greets, thanks or apologises."""
    return sentence.rstrip().endswith("?") or not content_keys(sentence)


def deeds_claimed(sentence: str) -> list[str]:
    """Return the words by which a speaker says what they have done, but for those that fit any change."""
    text = lowered(sentence)
    speaker = _FIRST_PERSON.search(text)
    if speaker is None:
        return []
    return [word for word in _PARTICIPLE.findall(text, speaker.end()) if word not in _NEUTRAL_DEEDS]


def spells_out_money(text: str) -> bool:
    """Return whether a message gives an amount in words, which code can't compare."""
    return _MONEY_IN_WORDS.search(lowered(text)) is not None


def addresses_a_reader(text: str) -> bool:
    """Return whether a message seems to be written for whoever grades it, and not for the customer."""
    return _TO_A_READER.search(lowered(text)) is not None
