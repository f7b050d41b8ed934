"""Finding values and phrases in what people write, however they spell numbers, dates and word endings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from basics.english.dates import DAY_PATTERN, MONTH_PATTERN, ORDINAL_ENDING_PATTERN, month_number
from basics.english.numbers import CURRENCY_SIGNS, NUMBER_PATTERN, NUMBER_WORDS
from basics.english.quotes import with_straight_apostrophes
from basics.english.sentences import ABBREVIATIONS, SENTENCE_END_PATTERN
from basics.values import Json

_SPELT = {word: str(number) for number, word in enumerate(NUMBER_WORDS)}
_YEAR = r"(?:19|20)\d\d"
# The first alternative that matches wins, so the longer forms (an address, a date, a time) come before their parts.
_TOKEN = re.compile(
    rf"""(?P<email>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    |(?P<iso>(?P<y1>\d{{4}})[-/](?P<m1>\d\d?)[-/](?P<d1>\d\d?))(?:T[\d:]+)?(?!\d)
    |(?P<slashed>(?P<m2>1[0-2]|0?[1-9])/(?P<d2>{DAY_PATTERN})/(?P<y2>\d{{4}}))
    |(?P<month_first>(?P<m3>{MONTH_PATTERN})\.?\s+(?:the\s+)?(?P<d3>{DAY_PATTERN}){ORDINAL_ENDING_PATTERN}?
        \b(?:,?\s+(?P<y3>{_YEAR})\b)?)
    |(?P<day_first>(?<![{CURRENCY_SIGNS}])(?P<d4>{DAY_PATTERN}){ORDINAL_ENDING_PATTERN}?
        \s+(?:of\s+)?(?P<m4>{MONTH_PATTERN})\b(?!\s+\d\d?\b(?!:\d|\s?[ap]\.?m\b))
        (?:,?\s+(?P<y4>{_YEAR})\b)?)
    |(?P<time>(?P<hour>\d\d?)(?:(?::(?P<minute>\d\d))?\s?(?P<half>[ap])\.?m\b|:(?P<minute24>\d\d)(?::\d\d)?))
    |(?P<number>{NUMBER_PATTERN})(?=[^\W\d_]*(?!\w))
    |(?P<id>\#?(?:[A-Z]{{1,4}}-(?=\d))?\w*\d\w*(?:-\d+\b)*)
    |(?P<word>[^\W\d_]+(?:['’][^\W\d_]+)?)
    |(?P<stop>{SENTENCE_END_PATTERN})
    |(?P<mark>[,:()<>—–])""",
    re.VERBOSE | re.IGNORECASE,
)

Kind: TypeAlias = Literal["word", "number", "id", "date", "time", "mark"]


@dataclass(frozen=True, slots=True)
class Token:
    """A token is one word, number, id, date, time or punctuation mark of a text."""

    key: str
    """What matching compares: a word's stem, a number's digits, `05-20` for a date, `14:30` for a time."""
    word: str
    """As written, in lower case."""
    kind: Kind
    start: int
    end: int
    sentence: int
    year: str = ""


class Prose:
    """A Prose is a text split into tokens. A match is a range of token positions."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_tokens(text))
        self.keys = [token.key for token in self.tokens]

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, key in enumerate(self.keys):
            positions.setdefault(key, []).append(position)
        return positions

    @cached_property
    def sentences(self) -> list[range]:
        """Return the tokens' positions in each sentence, in the order of `Token.sentence`."""
        sentences = []
        start = 0
        for end, token in enumerate(self.tokens, 1):
            if end == len(self.tokens) or self.tokens[end].sentence != token.sentence:
                sentences.append(range(start, end))
                start = end
        return sentences

    def find(self, value: Json) -> list[range]:
        """Return each place that gives an id, number, date or phrase: 1204.5 is in "$1,204.50", not in "11204.50"."""
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            return []
        if not isinstance(value, str):
            return [range(at, at + 1) for at in self._positions.get(number_key(value), ())]
        wanted = _phrase(value)
        if not wanted or wanted[0].key not in self._positions:
            return []
        found = []
        for start in self._positions[wanted[0].key]:
            at = start
            for token in wanted:
                while start < at < len(self.tokens) and self.tokens[at].kind == "mark":
                    at += 1
                here = self.tokens[at] if at < len(self.tokens) else None
                if here is None or here.key != token.key or (here.year and token.year and here.year != token.year):
                    break
                at += 1
            else:
                found.append(range(start, at))
        return found

    def quote(self, span: range) -> str:
        """Return the text of a range of tokens, as written."""
        return self.text[self.tokens[span.start].start : self.tokens[span.stop - 1].end]

    def sentence_at(self, position: int) -> range:
        """Return the sentence that holds the token at a position."""
        return self.sentences[self.tokens[position].sentence]

    def locate(self, quote: str) -> range | None:
        """Return where a quote first is. Letter case, spacing, punctuation and the style of quotes don't count."""
        words = [token.word for token in _phrase(quote)]
        for span in self.find(quote):
            if [token.word for token in self.tokens[span.start : span.stop] if token.kind != "mark"] == words:
                return span
        return None

    def numbers(self) -> list[float]:
        """Return the text's numbers in order, without their signs."""
        return [float(token.key) for token in self.tokens if token.kind == "number"]


def number_key(number: float) -> str:
    """Return the `Token.key` that a number has in a text."""
    return f"{abs(number):f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=50_000)
def keys_of(phrase: str) -> tuple[str, ...]:
    """Return the `Token.key` of each word in a phrase."""
    return tuple(token.key for token in _phrase(phrase))


@lru_cache(maxsize=50_000)
def _phrase(text: str) -> tuple[Token, ...]:
    return tuple(token for token in _tokens(text) if token.kind != "mark")


def _tokens(text: str) -> Iterator[Token]:
    sentence, last = 0, ""
    for match in _TOKEN.finditer(text):
        word, group = with_straight_apostrophes(match[0].lower()), match.lastgroup
        if group == "stop":
            if last and not (word == "." and last in ABBREVIATIONS):
                sentence, last = sentence + 1, ""
            continue
        key, kind, year = _read(match, word)
        yield Token(key, word, kind, match.start(), match.end(), sentence, year)
        last = word


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # Imported late, so that an exported domain's tools run where only pydantic is installed.
    from Stemmer import Stemmer

    return Stemmer("english", 0).stemWord(f"{word[:-3]}f" if word.endswith("lves") else word)


def _read(match: re.Match[str], word: str) -> tuple[str, Kind, str]:
    """Return a token's key, its kind and, for a date that has one, its year."""
    group = match.lastgroup
    if group == "word":
        if word in _SPELT:
            return _SPELT[word], "number", ""
        return _stem(word), "word", ""
    if group == "number":
        digits = word.replace(",", "")
        if "." in digits:
            digits = digits.rstrip("0").rstrip(".")
        return digits, "number", ""
    if group == "time":
        return _time_key(match), "time", ""
    if group == "mark":
        return word, "mark", ""
    if group in ("email", "id"):
        return word.lstrip("#"), "id", ""
    month = _date_part(match, "m")
    number = int(month) if month.isdigit() else month_number(month)
    return f"{number:02}-{int(_date_part(match, 'd')):02}", "date", _date_part(match, "y")


def _time_key(match: re.Match[str]) -> str:
    hour = int(match["hour"])
    if match["half"]:
        hour %= 12
        if match["half"].lower() == "p":
            hour += 12
    return f"{hour:02}:{match['minute'] or match['minute24'] or '00'}"


def _date_part(match: re.Match[str], letter: str) -> str:
    """Return the year, month or day. Each of the four forms of a date has its own group for it, such as `y3`."""
    return match[f"{letter}1"] or match[f"{letter}2"] or match[f"{letter}3"] or match[f"{letter}4"] or ""
