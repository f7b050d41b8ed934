"""Finding where a text names a value or a field, in full or by one telling word."""

from collections.abc import Iterator
from typing import NamedTuple

from basics.english.comparisons import names_money
from basics.english.hedges import NEGATORS
from basics.english.money import is_money
from basics.english.moods import MarkedProse
from basics.english.plurals import without_plural_s
from basics.english.prose import keys_of
from basics.english.words import FILLER

_YES_OR_NO = {"yes": True, "no": False, "none": False, "true": True, "false": False}
_SHORTEST_WORD = 3
"""A shorter word, or a number of no more digits than this, turns up in any text by chance."""
_NUMBER_REACH = 3
"""In "two more checked bags", the name of what is counted stands this far from the number."""


class Naming(NamedTuple):
    """A naming is a place that names a value."""

    span: range
    negated: bool = False
    whole: bool = True
    """This is False for a part of the value, such as "lamp" for "desk lamp"."""
    loose: bool = False
    """This is True for a part that is not the value's last word, such as "desk" for "desk lamp"."""


def namings(prose: MarkedProse, field: str, value: str | float | bool) -> Iterator[Naming]:
    """Yield each place that seems to give this value to a field of this name."""
    answer = value if isinstance(value, bool) else _YES_OR_NO.get(str(value))
    if answer is not None:
        for span in _field_spans(prose, field):
            if _answer_at(prose, span) == answer:
                yield Naming(span)
        return
    keys, whole = keys_of(str(value)), prose.find(value)
    for span in whole:
        if _is_telling(prose, span, field, str(value)) and _has_same_ending(prose, span, str(value)):
            yield Naming(span, span.start in prose.negated)
    if not isinstance(value, str) or len(keys) < 2 or keys[0][0].isdigit() or NEGATORS.intersection(keys):
        return
    inside_whole = {position for span in whole for position in span}
    for key in dict.fromkeys(keys):
        if key in FILLER or len(key) < 2 or key.isdigit():
            continue
        for position in prose.positions_of(key):
            span = range(position, position + 1)
            if position not in inside_whole and _has_same_ending(prose, span, value):
                yield Naming(span, position in prose.negated, whole=False, loose=key != keys[-1])


def names_field(prose: MarkedProse, span: range, field: str) -> bool:
    """Return whether a word of the span and a word of the field's name start alike, as "bags" and `baggage` do."""
    names = [key for key in keys_of(field) if key not in FILLER and len(key) >= _SHORTEST_WORD]
    for key in prose.keys_in(span):
        if len(key) >= _SHORTEST_WORD and any(key.startswith(name) or name.startswith(key) for name in names):
            return True
    return False


def spelt_out(prose: MarkedProse, code: str) -> range | None:
    """Return capitalised words that a two-letter code could stand for, such as "New York" for NY."""
    if len(code) != 2 or not code.isupper():
        return None
    written = [prose.text[token.start : token.end] for token in prose.tokens] + [""]
    for position, word in enumerate(written):
        if word.startswith(code[0]) and prose.word_before(position):
            if written[position + 1].startswith(code[1]):
                return range(position, position + 2)
            if code[1].lower() in word[1:]:
                return range(position, position + 1)
    return None


def _field_spans(prose: MarkedProse, field: str) -> list[range]:
    name = field.removeprefix("is_").removeprefix("has_").replace("_", " ")
    return prose.find(name) or prose.find(max(name.split(), key=len, default=""))


def _answer_at(prose: MarkedProse, name: range) -> bool:
    """Return the answer that is given in "waterproof", "not waterproof" or "waterproof: no"."""
    after = [token.word for token in prose.tokens[name.stop : name.stop + 2]]
    if after[:1] == [":"] and after[-1] in _YES_OR_NO:
        return _YES_OR_NO[after[-1]]
    return name.start not in prose.negated


def _is_telling(prose: MarkedProse, span: range, field: str, value: str) -> bool:
    """A small number or a letter or two tells only in capitals, as money, or beside its field's name."""
    token = prose.tokens[span.start]
    if len(span) > 1 or token.kind == "id":
        return True
    if token.key.isdigit():
        if len(token.key) > _SHORTEST_WORD or (is_money(prose, span.start) and names_money(field)):
            return True
        return names_field(prose, prose.near(span, _NUMBER_REACH), field)
    in_capitals = value.isupper() and prose.quote(span) == value and value not in ("A", "I")
    return len(token.key) >= _SHORTEST_WORD or in_capitals or names_field(prose, prose.near(span, 1), field)


def _has_same_ending(prose: MarkedProse, span: range, value: str) -> bool:
    """Stems match too much: "cancel" is not the status "cancelled", nor is "watching" a watch."""
    word = prose.tokens[span.stop - 1].word
    if " " not in value and value.endswith("ed"):
        return word.endswith("ed")
    return not word.endswith(("ing", "ings")) or without_plural_s(word) in value.lower()
