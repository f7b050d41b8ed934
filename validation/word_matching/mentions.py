"""Where a prompt names the facts of a choice's options."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from basics.english import prompt_words
from basics.english.ids import looks_like_id
from basics.english.plurals import without_plural_s
from basics.english.prose import keys_of, number_key
from domains.kit import Option
from validation.word_matching.passage import Passage

Feature: TypeAlias = tuple[str, str | float | bool]
"""A fact's name and one value of it."""
ID = "(id)"
NAME = "(name)"
_SCALARS = (str, int, float)
_SWITCHES = {"yes": True, "no": False, "none": False, "true": True, "false": False}


@dataclass(frozen=True, slots=True)
class Mention:
    feature: Feature
    span: range
    negated: bool = False
    loose: bool = False
    """Only one word of a longer value, and not its last."""
    whole: bool = True
    """False for any part of a value: "economy" for "basic economy"."""


def features(option: Option) -> frozenset[Feature]:
    found: set[Feature] = {(NAME, name) for name in option.names}
    for name, value in option.facts.items():
        for part in value if isinstance(value, list | tuple) else (value,):
            if isinstance(part, _SCALARS):
                found.add((name, part))
    if isinstance(option.value, str) and is_identifier(option.value):
        found = {feature for feature in found if feature[1] != option.value} | {(ID, option.value)}
    return frozenset(found)


def is_identifier(text: str) -> bool:
    """Return whether an option's value is an id, which a prompt gives whole or not at all."""
    return looks_like_id(text)


def find_mentions(passage: Passage, wanted: frozenset[Feature]) -> list[Mention]:
    """In the order of the text. Of "economy" and "basic economy", the words go to the one that they spell in full."""
    if wanted not in passage.memo:
        found = [m for feature in wanted for m in _mentions(passage, feature)]
        kept = [m for m in found if not any(_covers(other, m) for other in found)]
        passage.memo[wanted] = sorted(kept, key=lambda mention: (mention.span.start, str(mention.feature)))
    return passage.memo[wanted]


def _covers(longer: Mention, shorter: Mention) -> bool:
    if longer.feature[0] == NAME or shorter.span.start not in longer.span or shorter.span.stop > longer.span.stop:
        return False
    same_fact = longer.feature[0] == shorter.feature[0]
    fuller = len(longer.span) > len(shorter.span) or (longer.whole and not shorter.whole)
    return (same_fact and fuller) or (shorter.loose and not longer.loose)


def _mentions(passage: Passage, feature: Feature) -> list[Mention]:
    key = (feature, type(feature[1]) is bool)
    if key not in passage.memo:
        passage.memo[key] = [m for m in _search(passage, feature) if m.span.start not in passage.indifferent]
    return passage.memo[key]


def _search(passage: Passage, feature: Feature) -> Iterator[Mention]:
    fact, value = feature
    if not isinstance(value, str | bool) and number_key(value) not in passage.keys:
        return
    switch = value if isinstance(value, bool) else _SWITCHES.get(value) if isinstance(value, str) else None
    if switch is not None:
        yield from (Mention(feature, span) for span in _fact_named(passage, fact) if _is_on(passage, span) == switch)
        return
    exact = passage.find(value)
    for span, loose in _spans(passage, fact, value, exact):
        # "Bagless" in "bagged/bagless" is the name of the fact, not its value.
        names = passage.find(fact.replace("_", " ")) if "_" in fact else []
        in_name = any(span.start in name and len(name) > len(span) for name in names)
        if fact == NAME or (_same_form(passage.tokens[span.stop - 1].word, str(value).lower()) and not in_name):
            yield Mention(feature, span, span.start in passage.negated, loose, span in exact)


def _is_on(passage: Passage, name: range) -> bool:
    """As in "waterproof", "not waterproof" and "waterproof: no"."""
    after = [token.word for token in passage.tokens[name.stop : name.stop + 2]]
    answer = _SWITCHES.get(after[-1]) if after[:1] == [":"] else None
    return name.start not in passage.negated if answer is None else answer


def _same_form(word: str, value: str) -> bool:
    """ "Cancel" is not the status "cancelled", nor is "watching" a watch; but "medium sized" is a medium size."""
    if " " not in value and value.endswith("ed"):
        return word.endswith("ed")
    return not word.endswith(("ing", "ings")) or without_plural_s(word) in value


def _fact_named(passage: Passage, fact: str) -> list[range]:
    """Where the fact's name is: whole, or else its most telling word."""
    name = fact.removeprefix("is_").removeprefix("has_").replace("_", " ")
    return passage.find(name) or _joined(passage, keys_of(name)) or passage.find(max(name.split(), key=len))


def names_fact(passage: Passage, span: range, fact: str) -> bool:
    """Whether a word of the span is a word of the fact's name, or the start of one: "bags" for `baggage`."""
    names = [key for key in keys_of(fact) if key not in prompt_words.FILLER]
    keys = [key for key in passage.keys_in(span) if len(key) > 2]
    return any(key.startswith(name) or name.startswith(key) for key in keys for name in names if len(name) > 2)


def _spans(passage: Passage, fact: str, value: str | float, exact: list[range]) -> Iterator[tuple[range, bool]]:
    if fact in (ID, NAME):
        # "USED12" is an id, but an id of letters alone only counts in capitals.
        yield from ((s, False) for s in exact if fact == NAME or not str(value).isalpha() or passage.quote(s) == value)
        return
    keys = keys_of(str(value))
    if len(keys) == 1 and len(keys[0]) <= (3 if keys[0].isdigit() else 2):
        yield from ((span, False) for span in _short(passage, fact, str(value), exact))
    elif not isinstance(value, str):
        yield from ((span, False) for span in exact)
    elif exact := exact + [s for s in _joined(passage, keys) if s not in exact]:
        yield from ((span, False) for span in exact)
        yield from (part for part in _partial(passage, keys) if not any(part[0].start in span for span in exact))
    else:
        yield from _partial(passage, keys)


def _short(passage: Passage, fact: str, value: str, exact: list[range]) -> Iterator[range]:
    """A small number or a letter or two means little without its fact's name beside it, or capitals."""
    for span in exact:
        capitals = value.isupper() and passage.quote(span) == value and value not in ("A", "I")
        money = passage.is_money(span.start) and fact.endswith(prompt_words.MONEY)
        if (
            capitals
            or money
            or passage.tokens[span.start].kind == "id"
            or names_fact(passage, passage.near(span, 3 if value[0].isdigit() else 1), fact)
        ):
            yield span
    if value.lower() in prompt_words.SPELT_OUT:
        yield from passage.find(prompt_words.SPELT_OUT[value.lower()])


def _joined(passage: Passage, keys: tuple[str, ...]) -> list[range]:
    """ "tshirt" for "T-Shirt", and "book shelf" for "Bookshelf"."""
    if len(keys) == 2 and keys[1].isalpha():
        return passage.find("".join(keys))
    if len(keys) != 1 or len(keys[0]) < 7 or not keys[0].isalpha():
        return []
    return [span for cut in range(3, len(keys[0]) - 2) for span in passage.find(f"{keys[0][:cut]} {keys[0][cut:]}")]


def _partial(passage: Passage, keys: tuple[str, ...]) -> Iterator[tuple[range, bool]]:
    if len(keys) == 1:
        # The end of a compound: "watch" for "Wristwatch".
        ends = {keys[0][cut:] for cut in range(4, len(keys[0]) - 4)} if keys[0].isalpha() else set()
        yield from ((span, False) for span in passage.spans_of_keys(ends))
    elif keys and keys[0][0].isdigit():
        # A number with its unit spelt another way: "4 foot" for "4 ft".
        for span in passage.find(keys[0]) if keys[1].isalpha() else ():
            if "".join(passage.keys[span.stop : span.stop + 1])[:1] == keys[1][0]:
                yield range(span.start, span.stop + 1), False
    elif not prompt_words.NEGATORS.intersection(keys):
        telling = {key for key in keys if key not in prompt_words.FILLER and len(key) > 1 and not key.isdigit()}
        for span in passage.spans_of_keys(telling):
            yield span, passage.keys[span.start] != keys[-1] and not _stands_alone(passage, span.start)


def _stands_alone(passage: Passage, at: int) -> bool:
    """Whether a word is the whole name of a thing, as in "the jigsaw you received"."""
    after = passage.tokens[at + 1] if at + 1 in passage.sentence_at(at) else None
    ends = after is None or after.kind == "mark" or after.word in prompt_words.FILLER
    return ends and passage.tokens[at - 1].word in ("the", "your", "and", ",")
