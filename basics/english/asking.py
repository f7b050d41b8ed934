"""Guessing, from the words just before a verb, whether it asks for something or only tells of it."""

from basics.english import prompt_words
from basics.english.moods import MarkedProse
from basics.english.prompt_words import stems
from basics.english.words import DETERMINERS, INDEFINITE_ARTICLES, words

_ASKING_FOR = prompt_words.WANTING | prompt_words.INSISTING | stems("ask request get make do receive accept expect")
_BEFORE_A_NOUN = DETERMINERS | words("my any no each of for per last previous recent")
_BEFORE_A_VERB = words("to and or then also just please first now instead next still rather so but you i we agent")
_BEFORE_A_PAST = words("was were been you has have had just i")
_MODALS = words("can could will would should must may might shall do")
_PARTICIPLES = words("sent frozen taken paid given made")
_POINTING_BACK = words("it its them their that this those these same there")
_INDEFINITE = INDEFINITE_ARTICLES | words("another one some")
_CLAUSE_REACH = 8
"""In "you want the blue lamp in the hall returned", the wanting stands this far before the verb."""
_PHRASE_REACH = 4
"""In "you want a full refund", the wanting stands at most this far before the noun."""


def asks_for(prose: MarkedProse, verb: range, plain_forms: set[str]) -> bool:
    """Return whether a verb seems to ask for its action. `plain_forms` are the verbs as a dictionary gives them."""
    at = verb.start
    if at in prose.negated or at in prose.supposed:
        return False
    if any(at in span for span in prose.spans(prompt_words.CHANGES_OF_MIND)):
        return False
    word, before = prose.tokens[at].word, prose.word_before(at)
    if word.endswith("ed") or word in _PARTICIPLES:
        # "You want it cancelled" asks. "It was cancelled" and "your cancelled order" tell what happened.
        return follows_wanting(prose, at) and before not in _BEFORE_A_PAST | _BEFORE_A_NOUN
    if before in _BEFORE_A_NOUN:
        # "You want an exchange" asks, and "the exchange" only refers.
        return before in ("a", "an", "for") and follows_wanting(prose, at)
    if word not in plain_forms and word.endswith("ing"):
        return follows_wanting(prose, at, _PHRASE_REACH)
    if word not in plain_forms and word.endswith("s"):
        return False
    if before in _MODALS:
        return prose.word_before(at - 1) in _BEFORE_A_VERB | {""}
    if not before or prose.tokens[at - 1].kind != "word" or before in _BEFORE_A_VERB:
        return True
    return before.endswith(("ly", "'ll", "'d")) or follows_wanting(prose, at, _PHRASE_REACH)


def follows_wanting(prose: MarkedProse, position: int, reach: int = _CLAUSE_REACH) -> bool:
    """Return whether a word such as "want" stands shortly before a position, in its sentence."""
    start = max(prose.sentence_at(position).start, position - reach)
    return bool(prose.keys_in(range(start, position)) & _ASKING_FOR)


def points_back(prose: MarkedProse, after_verb: range) -> bool:
    """Return whether the words after a verb refer to something named elsewhere, as in "cancel it"."""
    return bool(prose.words_in(after_verb) & _POINTING_BACK)


def is_indefinite(prose: MarkedProse, after_verb: range) -> bool:
    """Return whether the words after a verb bring in a new thing, as in "cancel an order"."""
    return bool(prose.words_in(after_verb[:1]) & _INDEFINITE)


def takes_every_one(prose: MarkedProse, after_verb: range) -> bool:
    """Return whether the words after a verb take in all things of a kind, as in "cancel all your orders"."""
    return bool(prose.words_in(after_verb[: _PHRASE_REACH - 1]) & prompt_words.EVERY)


def are_alternatives(prose: MarkedProse, one: range, other: range) -> bool:
    """Return whether two verbs are joined as in "cancel or return"."""
    return ["or"] in (prose.keys[one.stop : other.start], prose.keys[other.stop : one.start])


def leads_to(prose: MarkedProse, verb: range, other: range) -> bool:
    """Return whether a verb only leads to the one that says what is wanted, as in "change it to be sent home"."""
    is_close = 0 < other.start - verb.stop <= _PHRASE_REACH + 1
    return is_close and prose.keys[other.start - 2 : other.start] == ["to", "be"]


def introduces_the_speaker(prose: MarkedProse, sentence: range) -> bool:
    """Return whether a sentence opens with "you are" or "your name"."""
    return prose.keys[sentence.start : sentence.start + 2] in (["you", "are"], ["your", "name"])


def starts_a_clause(prose: MarkedProse, position: int) -> bool:
    """Return whether a word is the first of a sentence, or of a part that is joined on to it."""
    return prose.word_before(position) in ("", "and", ",", "also")
