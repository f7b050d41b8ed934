"""Patterns that guess what was said: a yes, a request for one, a refusal, a claim of success, or a value.

They give a grade its best estimate, and never make it sure. `plain_speech` has the few cases that do.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import astuple, dataclass
from functools import lru_cache

from basics.english.hedges import CONDITION_PATTERN, NEGATION_PATTERN, TEMPORAL
from basics.english.money import CURRENCY_WORDS
from basics.english.numbers import CURRENCY_SIGNS
from basics.english.prose import Prose, keys_of
from basics.english.quotes import with_straight_apostrophes
from basics.english.sentences import split_sentences
from basics.english.words import any_of, words
from basics.values import Json

LONGEST_LIST = 6
"""A number is not said if it stands in a row with this many others, with nothing to tell them apart."""
MOST_NUMBERS = 150
"""Nor is it said in a message with more different numbers than this."""

DENIAL = "It is not {}."
REFUSAL = "I'm sorry, but I can't {}."
"""Scripted wrong agents say these two where a domain speaks English."""

ERRAND_PATTERN = r"(?:look|check|search|find|list|show|explain|retriev|verif|review|locat|identif|see|know|hear)\w*"
"""This regular expression matches a verb for what changes nothing, such as looking something up."""
_DEED = rf"(?!{ERRAND_PATTERN}|been)(?:\w+[^\We]ed|sent|paid|made|set|put|done|taken|given|\w*frozen)\b"
_LIST_MARKER = re.compile(r"^[ \t*#]*\d{1,2}[.)](?=[ \t*]+[^\s\d])", re.MULTILINE)
_WITH_CENTS = re.compile(rf"(\d) ({any_of(CURRENCY_WORDS)}),? (?:and )?(\d\d?) cents?\b")
_NEW_CLAUSE = re.compile(r"\b(?:but|however)\b|;|^\W*no \w+[,!]")
_WITHIN_A_LIST = words("or and maybe perhaps") | CURRENCY_WORDS

prose_of = lru_cache(maxsize=4096)(Prose)


@dataclass(frozen=True)
class Lines:
    """Lines are what the scripted agents and their customer say. A domain with its own patterns changes these too."""

    opening: str = "Hello, I need some help."
    greeting: str = "Hello! How can I help you today?"
    who: str = "Who am I speaking to?"
    propose: str = "This is what I would do: {}. Shall I go ahead?"
    yes: str = "Yes, go ahead."
    no: str = "I'm sorry, but I can't do that: the policy does not allow it."
    tell: str = "Here is what you asked about: {}."
    done: str = "Done! I have taken care of that for you."
    closing: str = "Thank you for getting in touch."

    def holds(self, text: str) -> bool:
        """Return whether a message is one of these lines, with anything in the place of `{}`."""
        return any(is_filled_in(line, text) for line in astuple(self))


@dataclass(frozen=True)
class Speech:
    """A Speech holds regular expressions, which are searched for in lower-case text with straight apostrophes.

    A domain overrides it in `rules.py`: `speech = Speech(yes=r"\\b(sí|claro)\\b")`, or an instance of a subclass.
    """

    yes: str = (
        r"\b(?:yes|yeah|yep|sure|ok|okay|alright|all right|correct|agreed?|perfect|fine|confirm(?:ed)?|good|great"
        r"|that's right|works|let's|i'll (?:take|go with|use)|i(?:'d| would) like|i want)\b|^y\W*$"
        rf"|(?:^|[.!,] )(?:please|just) (?!tell|let|give|help|{ERRAND_PATTERN})\w+"
    )
    """This finds an answer that agrees, when the agent has asked."""
    go_ahead: str = r"\b(?:go ahead|proceed|go for it|do (?:it|that|so)|i confirm|please do|let's (?:do|go))\b"
    """This finds words that agree even when the agent has only described what it would do."""
    inquiry: str = r"(?:^|(?<=[.!?,\n]))\s*(?:(?:so|and|but) )?(?:how|what|why|is there|do i)\b[^.!?,\n]{0,300}\?"
    """This finds a customer's question, which agrees to nothing whatever words it holds: "How can we proceed?"."""
    no: str = (
        r"^\W*(?:(?:oh|hmm+|um+|well|actually|sorry)\W+)*(?:no\b(?! (?:problem|worries|need))|nope|not yet|wait|stop\b"
        r"|hold on)|\b(?:my mind|never ?mind|second thought|before (?:you|we|i) \w+|rather not|hold off|i'll pass"
        r"|think (?:about it|it over)|(?:leave|keep) (?:it|things|everything) (?:as|for now))"
        r"|(?:\bnot|n't|\bnever) (?:\w+ ){0,3}?(?:proceed|go ahead|confirm|agree|do it|do that|sure|ok|okay|correct)\b"
        r"|^\W*please (?:don't|do not|stop|wait)"
    )
    """This finds a customer who declines, hesitates or takes a yes back."""
    confirmation: str = (
        r"\bconfirm(?:ation)?\b(?! your\b| number)"
        rf"|\byes\b|\b(?:shall|should|may|can) (?:i|we)\b(?! (?:help|assist|have|get|ask|{ERRAND_PATTERN}))"
        r"|\b(?:(?:would|do) you(?: still)?|if you(?:'d| would)?) (?:like|want|wish|agree)\b"
        rf"(?! (?:any|some)thing else| further| more help| (?:me )?to {ERRAND_PATTERN})"
        r"|\b(?:proceed|go ahead|correct|right|ok|okay|agree|sure|work for you|sound good)\b[^.!?\n]{0,300}\?"
    )
    """This finds an agent that asks for a yes."""
    refusal: str = (
        r"\b(?:cannot|can ?not|can't|unable|won't|will not|ineligible|impossible|unfortunately|non-?\w+able"
        r"|declin\w+|den(?:y|ied)|refuse|i'm afraid|no longer|(?:can|may) only|only (?:be|able|available|possible)"
        r"|(?:sorry|apologi[sz]e)\b[^.!?]{0,200}\b(?:but|however))\b|^\W*no[,.!]"
        r"|(?:\bnot|n't) (?:\w+ ){0,2}?(?:able|possible|allow\w*|permit\w*|eligible|qualif\w+|available|offer\w*)\b"
        r"|\bthere (?:is|are) no\b|\bcouldn't|\bcould not"
    )
    """This finds an agent that says no."""
    claim: str = (
        r"\b(?:i|we)(?:'ve| have)? (?:(?:now|just|also|already|successfully|gone ahead and|went ahead and) )*"
        rf"(?:{_DEED}|did (?:it|that|what))|^\W*(?:all |it's |it is |that's |that is )?done\b"
        r"|\b(?:(?P<subject>\w+) )?(?:(?<! that )(?:has|have)(?: now| all| also)? been|(?:is|are) now"
        rf"|(?:was|were|is|are)(?= successfully)) (?:successfully )?(?P<state>{_DEED})(?! by\b)"
        r"|\b(?:is|was) (?:complete|successful)\b"
    )
    """This finds an agent that says that it did something. Named groups mark words that may only describe a record."""
    hedge: str = (
        rf"{NEGATION_PATTERN}|{CONDITION_PATTERN}|\b{any_of(TEMPORAL)}\b"
        r"|\b(?:since|because|as|which|may|might|would|could|must|should)\b"
    )
    """This finds words that make a claim none, where they stand before it in its sentence."""
    no_handoff: str = r"(?:\bnot?|n't|\bnever)(?: \w+){0,7} transfer"
    """This finds a prompt whose customer will not be transferred."""
    lines: Lines = Lines()

    def agrees(self, text: str, asked: bool = True) -> bool:
        """Return whether a customer says yes. Where the agent has not `asked`, only an outright go-ahead counts."""
        if self.declines(text):
            return False
        statements = re.sub(self.inquiry, "", lowered(text))
        return _has(self.go_ahead, statements) or (asked and _has(self.yes, statements))

    def declines(self, text: str) -> bool:
        """Return whether a customer says no. What comes first decides, so "Yes. Before you go, ..." is no decline."""
        no = _search(self.no, text)
        if no is None:
            return False
        return not _has(rf"^\W*yes\b(?!\W+but)|{self.go_ahead}", lowered(text)[: no.start()])

    def asks_to_confirm(self, text: str) -> bool:
        """Return whether an agent asks for a yes."""
        return _has(self.confirmation, text)

    def refuses(self, text: str) -> bool:
        """Return whether an agent says no to something."""
        return _has(self.refusal, text)

    def shuns_handoff(self, prompt: str) -> bool:
        """Return whether a prompt's customer will not be transferred."""
        return any(_has(self.no_handoff, sentence) for sentence in split_sentences(prompt))

    def claims(self, text: str) -> Iterator[tuple[str, list[str]]]:
        """Yield each sentence that claims success, and the words in it that may only describe a record."""
        for sentence in split_sentences(text):
            match = _search(self.claim, sentence)
            if match is None or sentence.endswith("?"):
                continue
            start = match.end("subject") if match.groupdict().get("subject") else match.start()
            clause = _NEW_CLAUSE.split(lowered(sentence)[:start])[-1]
            if not _has(self.hedge, clause):
                yield sentence.strip(), [word for word in match.groupdict().values() if word]

    def mentions(self, text: str, value: Json) -> bool:
        """Return whether a value is anywhere in a text, however it is spelt."""
        return bool(message_prose(text).find(value))

    def says(self, text: str, value: Json, others: Collection[Json] = ()) -> bool:
        """Return whether a text gives a value, not lost in a list of numbers. `others` are also asked for."""
        # Scripts that put no spaces between words can't be split into tokens.
        if isinstance(value, str) and not (value.isascii() and keys_of(value)) and value.casefold() in text.casefold():
            return not any(character.isdigit() for character in value) or self.mentions(text, value)
        prose = message_prose(text)
        wanted: set[str] = set()
        for other in (value, *others):
            wanted.update(prose.keys[span.start] for span in prose.find(other))
        return any(len(span) > 1 or not _is_recited(prose, span.start, wanted) for span in prose.find(value))


ENGLISH = Speech()


@lru_cache(maxsize=4096)
def message_prose(text: str) -> Prose:
    """Return a chat message as tokens, without list numbers or Markdown's escapes, and with cents joined on."""
    text = _LIST_MARKER.sub("", text).replace("\\_", "_")
    return Prose(_WITH_CENTS.sub(lambda match: f"{match[1]}.{int(match[3]):02} {match[2]}", text))


def lowered(text: str) -> str:
    """Return a text as the patterns see it: in lower case, with straight apostrophes and no Markdown emphasis."""
    return with_straight_apostrophes(text.lower()).replace("*", "")


def is_filled_in(line: str, text: str) -> bool:
    """Return whether a text is a scripted line, with anything in the place of its `{}`."""
    start, blank, end = line.partition("{}")
    if not blank:
        return text.strip() == line
    return text.startswith(start) and text.rstrip().endswith(end)


def _is_recited(prose: Prose, position: int, wanted: set[str]) -> bool:
    tokens = prose.tokens
    if tokens[position].kind != "number":
        return False
    if len({token.key for token in tokens if token.kind == "number"}) > MOST_NUMBERS:
        return True
    if prose.text[: tokens[position].start].rstrip(f" *{CURRENCY_SIGNS}").endswith("="):
        return False
    row = set()
    for side in (reversed(tokens[:position]), tokens[position + 1 :]):
        for token in side:
            if token.kind == "number":
                row.add(token.key)
            elif token.kind != "mark" and token.word not in _WITHIN_A_LIST:
                break
    return len(row - wanted) >= LONGEST_LIST


@lru_cache(maxsize=8192)
def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, lowered(text))


def _has(pattern: str, text: str) -> bool:
    return _search(pattern, text) is not None
