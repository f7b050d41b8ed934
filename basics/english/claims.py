"""Guessing what a prompt states as fact: an amount, the last digits of a card, or a detail of the person addressed."""

import re
from typing import Literal, TypeAlias

from basics.english.hedges import suggests_untruth
from basics.english.limits import qualifies_an_amount
from basics.english.money import is_money
from basics.english.prose import Prose
from basics.english.words import DEFINITE_DETERMINERS, words

Detail: TypeAlias = Literal["birth date", "zip code", "age"]

_PAYING = words("paid cost costs charged spent price priced total")
_HOLDING = words("has have holds worth balance")
_FIELD_NAMES: dict[Detail, re.Pattern[str]] = {
    "birth date": re.compile(r"dob|birth_?(date|day)|date_of_birth|born"),
    "zip code": re.compile(r"zip(_?code)?|post(al)?_?code"),
    "age": re.compile(r"age"),
}
_BORN = re.compile(r"\b(your (own )?(date of birth|birth ?(date|day)|dob)|you (were|are) born|you are .* born)\b")
_YOU_ARE = re.compile(r"\b(you are|you're|your name is|your age)\b")
_LIVES = re.compile(r"\b(zip\w*|post(al|code)|you (live|reside)|living|residing)\b")
_SOMEONE_ELSE = re.compile(
    r"\b(his|her|their|he|she|they|who|whose|(with|for) your|(new|old|previous) (zip|addr)\w*|mov(ed|ing))\b|'s\b"
)
_CLAUSE_REACH = 10
"""The words that say what a value is stand at most this far before it."""
_VERB_REACH = 4


def meant_to_be_untrue(prose: Prose, position: int) -> bool:
    """Return whether this sentence or the next says that the speaker errs, lies or corrects themselves."""
    number = prose.tokens[position].sentence
    return any(suggests_untruth(prose.quote(span)) for span in prose.sentences[number : number + 2])


def amount_claim(prose: Prose, position: int) -> Literal["price", "balance"] | None:
    """Return what a token is said to be, or None if it is no money, or only a limit, a wish or a rough figure."""
    if not is_money(prose, position):
        return None
    before = _words_before(prose, position, _CLAUSE_REACH)
    end = min(position + _VERB_REACH, prose.sentence_at(position).stop)
    after = [token.word for token in prose.tokens[position + 1 : end]]
    if after[:1] == ["if"]:
        after = []
    if before[-1:] == ["to"] or qualifies_an_amount(" ".join(before + after)):
        return None
    has_cents = "." in prose.tokens[position].key
    if has_cents or _PAYING.intersection(before[-_VERB_REACH:]) or DEFINITE_DETERMINERS.intersection(before[-1:]):
        return "price"
    if _HOLDING.intersection(before[-_VERB_REACH:]):
        return "balance"
    return None


def gives_last_digits(prose: Prose, position: int) -> bool:
    """Return whether a number is given as the end of a longer one, as in "the card ending in 4410"."""
    return not {"ending", "ends"}.isdisjoint(_words_before(prose, position, 2))


def detail_in_field(name: str) -> Detail | None:
    """Return the personal detail that a field of this name holds, if it holds one."""
    for detail, pattern in _FIELD_NAMES.items():
        if pattern.fullmatch(name):
            return detail
    return None


def detail_claim(prose: Prose, position: int) -> Detail | None:
    """Return the detail of the person addressed that a token is said to be, if it is said to be one."""
    kind = prose.tokens[position].kind
    if kind not in ("date", "number"):
        return None
    lead = " ".join(_words_before(prose, position, _CLAUSE_REACH))
    if _SOMEONE_ELSE.search(lead):
        return None
    if kind == "date":
        return "birth date" if _BORN.search(lead) else None
    is_years_old = prose.keys[position + 1 : position + 3] == ["year", "old"]
    if _YOU_ARE.search(lead) and (is_years_old or lead.endswith((" aged", " age", "your age is"))):
        return "age"
    return "zip code" if _LIVES.search(lead) else None


def _words_before(prose: Prose, position: int, count: int) -> list[str]:
    start = max(prose.sentence_at(position).start, position - count)
    return [token.word for token in prose.tokens[start:position]]
