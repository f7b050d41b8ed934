"""Finding values and phrases in what people write, however they spell numbers, dates and word endings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from basics.values import Json

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}
_TOKEN = re.compile(
    rf"""(?P<email>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    |(?P<iso>(?P<y1>\d{{4}})[-/](?P<m1>\d\d?)[-/](?P<d1>\d\d?))(?:T[\d:]+)?(?!\d)
    |(?P<slashed>(?P<m2>1[0-2]|0?[1-9])/(?P<d2>{_DAY})/(?P<y2>\d{{4}}))
    |(?P<month_first>(?P<m3>{_MONTH})\.?\s+(?:the\s+)?(?P<d3>{_DAY})(?:st|nd|rd|th)?\b(?:,?\s+(?P<y3>(?:19|20)\d\d)\b)?)
    |(?P<day_first>(?P<d4>{_DAY})(?:st|nd|rd|th)?\s+(?:of\s+)?(?P<m4>{_MONTH})\b(?!\s+\d\d?\b)(?:,?\s+(?P<y4>(?:19|20)\d\d)\b)?)
    |(?P<time>(?P<hour>\d\d?)(?:(?::(?P<minute>\d\d))?\s?(?P<half>[ap])\.?m\b|:(?P<minute24>\d\d)(?::\d\d)?))
    |(?P<number>(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?)(?=[^\W\d_]*(?!\w))
    |(?P<id>\#?(?:[A-Z]{{1,4}}-(?=\d))?\w*\d\w*(?:-\d+\b)*)
    |(?P<word>[^\W\d_]+(?:['’][^\W\d_]+)?)
    |(?P<stop>[.!?;]+(?=\s|$|["'”’)])|\n\s*\n|\n(?=\s*[-*•]))
    |(?P<mark>[,:()<>—–])""",
    re.VERBOSE | re.IGNORECASE,
)
_ABBREVIATIONS = frozenset({"g", "e", "mr", "mrs", "ms", "dr", "st", "vs", "approx"})

Kind: TypeAlias = Literal["word", "number", "id", "date", "time", "mark"]


@dataclass(frozen=True, slots=True)
class Token:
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
    """A text as tokens. A match is a range of token positions."""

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
        """By `Token.sentence`."""
        starts = [n for n, token in enumerate(self.tokens) if not n or token.sentence != self.tokens[n - 1].sentence]
        return [range(start, end) for start, end in zip(starts, [*starts[1:], len(self.tokens)], strict=False)]

    def find(self, value: Json) -> list[range]:
        """Wherever the text gives this id, number, date or phrase. 1204.5 is in "$1,204.50" but not in "11204.50"."""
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
        """The text of a range of tokens, as written."""
        return self.text[self.tokens[span.start].start : self.tokens[span.stop - 1].end]

    def sentence_at(self, position: int) -> range:
        return self.sentences[self.tokens[position].sentence]

    def locate(self, quote: str) -> range | None:
        """Where a quote is. Letter case, spacing, punctuation and the style of quotation marks don't count."""
        words = [token.word for token in _phrase(quote)]
        spans = (
            s for s in self.find(quote) if [t.word for t in self.tokens[s.start : s.stop] if t.kind != "mark"] == words
        )
        return next(spans, None)

    def numbers(self) -> list[float]:
        return [float(token.key) for token in self.tokens if token.kind == "number"]


def number_key(number: float) -> str:
    return f"{abs(number):f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=50_000)
def keys_of(phrase: str) -> tuple[str, ...]:
    """A phrase as matching sees it."""
    return tuple(token.key for token in _phrase(phrase))


@lru_cache(maxsize=50_000)
def _phrase(text: str) -> tuple[Token, ...]:
    return tuple(token for token in _tokens(text) if token.kind != "mark")


def _tokens(text: str) -> Iterator[Token]:
    sentence, last = 0, ""
    for match in _TOKEN.finditer(text):
        word, group = match[0].lower().replace("’", "'"), match.lastgroup
        if group == "stop":
            if last and not (word == "." and last in _ABBREVIATIONS):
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
    group = match.lastgroup
    if group == "word":
        return (_SPELT[word], "number", "") if word in _SPELT else (_stem(word), "word", "")
    if group == "number":
        digits = word.replace(",", "")
        return digits.rstrip("0").rstrip(".") if "." in digits else digits, "number", ""
    if group == "time":
        hour = int(match["hour"]) % 12 + 12 * (match["half"] in "pP") if match["half"] else int(match["hour"])
        return f"{hour:02}:{match['minute'] or match['minute24'] or '00'}", "time", ""
    if group in ("email", "id", "mark"):
        return word.lstrip("#"), "mark" if group == "mark" else "id", ""
    year, month, day = (next((match[f"{part}{n}"] for n in "1234" if match[f"{part}{n}"]), "") for part in "ymd")
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3].casefold()) + 1
    return f"{number:02}-{int(day):02}", "date", year
