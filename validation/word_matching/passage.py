"""A prompt, and the places where it names the facts of a choice's options."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from basics.english import comparisons
from basics.english.ids import looks_like_id
from basics.english.moods import MarkedProse
from basics.english.naming import namings
from domains.kit import Option

Feature: TypeAlias = tuple[str, str | float | bool]
"""A feature is a fact's name and one value of it. An option's id and its other names count as facts too."""
ID = "(id)"
NAME = "(name)"


@dataclass(frozen=True, slots=True)
class Mention:
    """A mention is a place in the prompt that names a feature. `whole` and `loose` are as in a `Naming`."""

    feature: Feature
    span: range
    negated: bool = False
    whole: bool = True
    loose: bool = False

    @property
    def is_id(self) -> bool:
        """Return whether the words give an id."""
        return self.feature[0] == ID

    def identifies(self, option: Option) -> bool:
        """Return whether the words are the option's id or what it is called, and not just a detail of it."""
        return not self.loose and self.feature[0] in (ID, next(iter(option.facts), ID))


def features(option: Option) -> frozenset[Feature]:
    """Return all that a prompt could name an option by."""
    found: set[Feature] = {(NAME, name) for name in option.names}
    for name, value in option.facts.items():
        parts = value if isinstance(value, list | tuple) else [value]
        found.update((name, part) for part in parts if isinstance(part, str | int | float))
    if isinstance(option.value, str) and looks_like_id(option.value):
        found = {feature for feature in found if feature[1] != option.value}
        found.add((ID, option.value))
    return frozenset(found)


def old_features(option: Option) -> frozenset[Feature]:
    """Return the features of the thing that an option replaces."""
    return features(Option(None, "", option.was))


class Passage(MarkedProse):
    """A passage is a prompt, or a quote from one, that remembers what has been looked for in it."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        # Python takes True for 1, so a key also says whether the value is a boolean.
        self._by_feature: dict[tuple[Feature, bool], list[Mention]] = {}
        self._by_features: dict[frozenset[Feature], list[Mention]] = {}

    @cached_property
    def superlatives(self) -> list[comparisons.Superlative]:
        """Return the words that ask for the most or the least of something."""
        return comparisons.superlatives(self)

    @cached_property
    def other_comparisons(self) -> list[range]:
        """Return the words that compare in a way that only a reader can work out."""
        return comparisons.other_comparisons(self)

    def mentions_of(self, option: Option) -> list[Mention]:
        """Return the places that name any feature of an option."""
        return self.mentions(features(option))

    def mentions(self, wanted: frozenset[Feature]) -> list[Mention]:
        """Return the places that name these features, in order. Words go to the value that they spell most fully."""
        if wanted not in self._by_features:
            found = [mention for feature in wanted for mention in self._find_feature(feature)]
            covering: dict[int, list[Mention]] = {}
            for mention in found:
                for position in mention.span:
                    covering.setdefault(position, []).append(mention)
            kept = [m for m in found if not any(_is_fuller(other, m) for other in covering[m.span.start])]
            self._by_features[wanted] = sorted(kept, key=lambda m: (m.span.start, str(m.feature)))
        return self._by_features[wanted]

    def _find_feature(self, feature: Feature) -> list[Mention]:
        fact, value = feature
        key = (feature, isinstance(value, bool))
        if key not in self._by_feature:
            if fact in (ID, NAME):
                spans = self.find(value)
                if fact == ID and str(value).isalpha():
                    # An id of letters alone could be a word, so it counts only in its own letter case.
                    spans = [span for span in spans if self.quote(span) == value]
                found = [Mention(feature, span, span.start in self.negated) for span in spans]
            else:
                found = [Mention(feature, *naming) for naming in namings(self, fact, value)]
            self._by_feature[key] = [m for m in found if m.span.start not in self.indifferent]
        return self._by_feature[key]


def _is_fuller(one: Mention, other: Mention) -> bool:
    """Return whether one mention takes in another's words, as "dark blue" takes in "blue"."""
    if one.feature[0] == NAME or other.span.stop > one.span.stop:
        return False
    if other.loose and not one.loose:
        return True
    is_longer = len(one.span) > len(other.span) or (one.whole and not other.whole)
    return is_longer and one.feature[0] == other.feature[0]
