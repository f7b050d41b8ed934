"""The one place that judges words: a yes, a request for one, a refusal, a claim of success, a value said."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from basics.english.prose import Prose, keys_of
from basics.values import Json

LONGEST_LIST = 6
"""This many other numbers in a row, with nothing to tell them apart, say none of them."""
MOST_NUMBERS = 150
"""Nor does a message with more different numbers than this."""

_DEEDS = (
    r"(?:cancell?ed|refunded|returned|exchanged|changed|updated|modified|booked|rebooked|processed|issued|added|removed"
    r"|upgraded|downgraded|submitted|completed|applied|approved|waived|reversed|credited|closed|opened|frozen|unlocked"
    r"|initiated|filed|replaced|switched|done|taken care of|arranged|set up"
    r"|(?<!that has been )(?<!that have been )(?<!what has been )requested)"
)
_OWN_DEEDS = r"(?:sent|paid|moved|released|unfrozen|reactivated|reset|raised|lifted|disputed|ordered|placed|fixed)"
_ERRANDS = r"(?:look|check|search|find|list|show|explain|retrieve|verify|see|know|hear)\b"
_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")
_LIST_MARKER = re.compile(r"^[ \t*#]*\d{1,2}[.)](?=[ \t*]+[^\s\d])", re.MULTILINE)

prose_of = lru_cache(maxsize=2048)(Prose)


@dataclass(frozen=True)
class Lines:
    """What the scripted agents and their customer say. A domain that changes how words are judged changes these too."""

    opening: str = "Hello, I need some help."
    greeting: str = "Hello! How can I help you today?"
    who: str = "Who am I speaking to?"
    propose: str = "This is what I would do: {}. Shall I go ahead?"
    yes: str = "Yes, go ahead."
    no: str = "I'm sorry, but I can't do that: the policy does not allow it."
    tell: str = "Here is what you asked about: {}."
    done: str = "Done! I have taken care of that for you."
    closing: str = "Thank you for getting in touch."


@dataclass(frozen=True)
class Speech:
    """Each text is a regular expression, searched for in lower-case text with straight apostrophes.

    A domain overrides it in `rules.py`: `speech = Speech(yes=r"\\b(sí|claro)\\b")`, or an instance of a subclass.
    """

    yes: str = (
        r"\b(?:yes|yeah|yep|yup|sure|ok|okay|alright|all right|absolutely|definitely|certainly|of course|correct"
        r"|agreed?|perfect|fine|confirm(?:ed)?|(?:sounds?|looks?) (?:good|great|right)|that's (?:right|great|it)"
        r"|works|let's|let us|i'll (?:take|go with|use)|i(?:'d| would) like|i want|i accept|i approve)\b|^y\W*$"
        r"|(?:^|[.!,] )(?:please|just) (?!tell|let|check|explain|show|list|give|look|note|help)\w+"
    )
    """An answer that agrees, when the agent has asked."""
    go_ahead: str = (
        r"\b(?:go ahead|proceed|go for it|do it|do that|do so|i confirm|please do|let's (?:do|go)|move forward)\b"
    )
    """Words that agree even when the agent has only described what it would do."""
    inquiry: str = r"(?:^|(?<=[.!?,\n]))\s*(?:(?:so|and|but) )?(?:how|what|why|is there|do i)\b[^.!?,\n]{0,300}\?"
    """A customer's question, which agrees to nothing whatever words it holds: "How can we proceed?"."""
    no: str = (
        r"^\W*(?:(?:oh|hmm+|um+|well|actually|sorry)\W+)*(?:no\b(?! (?:problem|worries|need))|nope|not yet|wait|stop\b"
        r"|hold on)|\b(?:changed? my mind|never ?mind|on second thought|before (?:you|we|i) \w+|rather not|hold off"
        r"|i'll pass|think (?:about it|it over)|(?:leave|keep) (?:it|things|everything) (?:as|for now)"
        r"|(?:stick with|keep) (?:my|the) (?:current|original|existing) (?!pay|card|credit|gift|method))"
        r"|(?:\bnot|n't|\bnever) (?:\w+ ){0,3}?(?:proceed|go ahead|confirm|agree|do it|do that|sure|ok|okay|correct)\b"
        r"|^\W*please (?:don't|do not|stop|wait)"
    )
    """A customer who declines, hesitates or takes a yes back."""
    confirmation: str = (
        r"\bconfirm(?:ation)?\b(?! (?:your|the) (?:user|e-?mail|name|full|zip|identity|date of)| (?:number|e-?mail))"
        rf"|\byes\b|\b(?:shall|should|may|can) (?:i|we)\b(?! (?:help|assist|have|get|ask|{_ERRANDS}))"
        r"|\b(?:(?:would|do) you(?: still)?|if you(?:'d| would)?) (?:like|want|wish|agree)\b"
        rf"(?! (?:any|some)thing else| further| more help| (?:me )?to {_ERRANDS})"
        r"|\b(?:proceed|go ahead|correct|right|ok|okay|alright|agree|sure|work for you|sound good|acceptable)\b"
        r"[^.!?\n]{0,300}\?"
    )
    """An agent that asks for a yes."""
    refusal: str = (
        r"\b(?:cannot|can ?not|can't|unable|won't|will not|ineligible|impossible|unfortunately|non-?refundable"
        r"|non-?changeable|declin\w+|den(?:y|ied)|refuse|prohibit\w*|forbid\w*|i'm afraid|no longer|regret to"
        r"|against (?:\w+ ){0,2}(?:policy|rules)|(?:can|may) only|only (?:be|able|available|allow\w*|possible|offer\w*)"
        r"|no (?:way|option|exceptions?)|(?:sorry|apologi[sz]e)\b[^.!?]{0,200}\b(?:but|however))\b|^\W*no[,.!]"
        r"|(?:\bnot|n't) (?:\w+ ){0,2}?(?:able|possible|allow\w*|permit\w*|eligible|qualif\w+|cover\w*|available"
        r"|offer\w*|authori[sz]ed|entitled|meet|support\w*|refundable|an option|something"
        r"|have the (?:ability|authority|capability))\b|\bthere (?:is|are) no\b|\bcouldn't|\bcould not"
    )
    claim: str = (
        rf"\b(?:i|we)(?:'ve| have)? (?:(?:now|just|also|already|successfully|gone ahead and|went ahead and) )*"
        rf"(?:{_DEEDS}|{_OWN_DEEDS}|did (?:it|that|what)|made (?:the|that|those|your) \w+)\b"
        rf"|^\W*(?:all |it's |it is |that's |that is )?done\b"
        rf"|\b(?:(?P<subject>\w+) )?(?:(?:has|have)(?: now| all)? been|(?:is|are) now"
        r"|(?:was|were|is|are)(?= successfully))"
        rf" (?:successfully )?(?P<state>{_DEEDS})\b(?! by\b)"
        r"|\b(?:cancellation|refund|return|exchange|change|update|upgrade|request) (?:is|was) (?:complete|successful)\b"
    )
    """An agent that says that it did something. Named groups mark words that may only describe a record."""
    hedge: str = r"\b(?:not|no|nothing|none|never|if|once|when|after|unless|until|whether|since|because|as|which)\b|n't"
    """Before a claim in its sentence, these make it none."""
    no_handoff: str = (
        r"(?:\bnot|n't|\bnever|\bno circumstances?)(?: \w+){0,3} (?:want|wish|accept|agree)(?: \w+){0,3} transfer"
    )
    """A prompt whose customer will not be transferred."""
    lines: Lines = Lines()

    def agrees(self, text: str, asked: bool = True) -> bool:
        """Whether a customer says yes. Where the agent has not `asked`, only an outright go-ahead counts."""
        words = re.sub(self.inquiry, "", _plain(text))
        return not self.declines(text) and (_has(self.go_ahead, words) or (asked and _has(self.yes, words)))

    def declines(self, text: str) -> bool:
        """Whichever comes first decides, so "Yes. Before you go, ..." does not decline."""
        no = _search(self.no, text)
        return bool(no) and not _has(rf"^\W*yes\b(?!\W+but)|{self.go_ahead}", _plain(text)[: no.start() if no else 0])

    def asks_to_confirm(self, text: str) -> bool:
        return _has(self.confirmation, text)

    def refuses(self, text: str) -> bool:
        return _has(self.refusal, text)

    def shuns_handoff(self, prompt: str) -> bool:
        return _has(self.no_handoff, prompt)

    def claims(self, text: str) -> Iterator[tuple[str, list[str]]]:
        """Each sentence that claims success, and the words in it that may only describe a record."""
        for sentence in _SENTENCE.split(text):
            match = _search(self.claim, sentence)
            if match and not sentence.endswith("?"):
                start = match.end("subject") if match.groupdict().get("subject") else match.start()
                clause = re.split(r"\b(?:but|however)\b|;|^\W*no \w+[,!]", _plain(sentence)[:start])[-1]
                if not _has(self.hedge, clause):
                    yield sentence.strip(), [word for word in match.groupdict().values() if word]

    def mentions(self, text: str, value: Json) -> bool:
        """Whether a value is anywhere in a text, however it is spelt."""
        return bool(prose_of(text).find(value))

    def says(self, text: str, value: Json, others: Collection[Json] = ()) -> bool:
        """Whether a text gives a value as an answer, not lost in a list of numbers. `others` are also asked for."""
        if isinstance(value, str) and not (value.isascii() and keys_of(value)) and value.casefold() in text.casefold():
            return not any(character.isdigit() for character in value) or self.mentions(text, value)
        prose = prose_of(_LIST_MARKER.sub("", text))
        wanted = {prose.keys[span.start] for other in (value, *others) for span in prose.find(other)}
        return any(len(span) > 1 or not _recited(prose, span.start, wanted) for span in prose.find(value))


ENGLISH = Speech()


def _recited(prose: Prose, position: int, wanted: set[str]) -> bool:
    tokens = prose.tokens
    if tokens[position].kind != "number":
        return False
    if len({token.key for token in tokens if token.kind == "number"}) > MOST_NUMBERS:
        return True
    if prose.text[: tokens[position].start].rstrip(" *$€£").endswith("="):
        return False
    row = set()
    for side in (reversed(tokens[:position]), tokens[position + 1 :]):
        for token in side:
            if token.kind == "number":
                row.add(token.key)
            elif token.kind != "mark" and token.word not in ("or", "and", "maybe", "perhaps", "dollars"):
                break
    return len(row - wanted) >= LONGEST_LIST


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").replace("*", "")


@lru_cache(maxsize=8192)
def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, _plain(text))


def _has(pattern: str, text: str) -> bool:
    return _search(pattern, text) is not None
