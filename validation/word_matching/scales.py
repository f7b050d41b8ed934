"""Ordering options by a fact, and the words that ask for the most or least of one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from basics.english import prompt_words
from basics.values import Json
from domains.kit import Option
from validation.word_matching.mentions import is_identifier, names_fact
from validation.word_matching.passage import Passage

_QUANTITY = re.compile(r"\$?(\d+(?:\.\d+)?)[ -]?([a-z%]*)[a-z ]*", re.IGNORECASE)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d:\d\d.*")


@dataclass(frozen=True, slots=True)
class Extreme:
    """Words such as "the second cheapest"."""

    span: range
    sign: int
    about: tuple[str, ...]
    rank: int
    comparative: bool
    """ "Bigger" asks for any that is bigger, "biggest" for one."""


def magnitudes(values: Sequence[Json]) -> list[float] | None:
    """The values as comparable numbers, if they are all numbers, quantities, moments or steps of one scale."""
    if not values or any(isinstance(value, bool) or not isinstance(value, str | int | float) for value in values):
        return None
    if not any(isinstance(value, str) for value in values):
        return [float(value) for value in values]
    texts = [str(value).lower() for value in values]
    if all(_MOMENT.fullmatch(text) for text in texts):
        return [float(sorted(set(texts)).index(text)) for text in texts]
    for scale in prompt_words.SCALES:
        if all(text in scale for text in texts):
            return [float(scale.index(text)) for text in texts]
    matches = [match for text in texts if (match := _QUANTITY.fullmatch(text))]
    if len(matches) < len(texts) or any(text.isdigit() and len(text) > 4 and is_identifier(text) for text in texts):
        return None
    return [float(match[1]) * prompt_words.UNITS.get(match[2], 1) for match in matches]


def ranked(options: Sequence[Option], fact: str, sign: int, rank: int = 1) -> list[Option] | None:
    """The options that tie for a rank; None if the fact can't order them."""
    sizes = magnitudes([option.facts.get(fact) for option in options])
    if sizes is None:
        return None
    levels = sorted(set(sizes), key=lambda size: -sign * size)
    return [option for option, size in zip(options, sizes, strict=True) if levels.index(size) == rank - 1]


def extremes(passage: Passage) -> list[Extreme]:
    if "extremes" in passage.memo:
        return passage.memo["extremes"]
    found: list[Extreme] = []
    limits = passage.spans(prompt_words.LIMITS)
    for phrase, (sign, about) in sorted(prompt_words.SUPERLATIVES.items(), key=lambda item: -len(item[0])):
        for span in passage.find(phrase):
            taken = any(span.start in other for other in (*limits, *(extreme.span for extreme in found)))
            if taken or span.start in passage.negated or passage.quote(span).lower() != phrase:
                continue
            rank = prompt_words.RANKS.get(passage.tokens[span.start - 1].word, 1)
            comparative = phrase.endswith("er") or phrase.split()[0] in ("more", "less")
            found.append(Extreme(range(span.start - (rank > 1), span.stop), sign, about, rank, comparative))
    passage.memo["extremes"] = sorted(found, key=lambda extreme: extreme.span.start)
    return passage.memo["extremes"]


def differences(passage: Passage) -> list[tuple[range, float]]:
    """Words such as "500 pieces less" and "2 more", each with its signed amount."""
    found = []
    for n, token in enumerate(passage.tokens):
        if token.kind == "number" and not passage.is_money(n):
            after = range(n + 1, min(n + 3, passage.sentence_at(n).stop))
            at = next((k for k in after if passage.tokens[k].word in prompt_words.MORE), None)
            if at and passage.tokens[n + 1].word != "or":
                found.append((range(n, at + 1), float(token.key) * prompt_words.MORE[passage.tokens[at].word]))
    return found


def facts_meant(passage: Passage, extreme: Extreme, options: Sequence[Option]) -> tuple[list[str], bool]:
    """The facts that the words could be about, and whether the words say so themselves."""
    ordered = [fact for fact in options[0].facts if magnitudes([option.facts.get(fact) for option in options])]
    named = [fact for fact in ordered if names_fact(passage, passage.near(extreme.span, 2), fact)]
    if extreme.about:
        about = [fact for fact in ordered if any(part.startswith(extreme.about) for part in fact.split("_"))]
        return [fact for fact in named if fact in about] or about[:1], True
    if named:
        return named, True
    return [fact for fact in ordered if not fact.endswith(prompt_words.MONEY)] or ordered, False
