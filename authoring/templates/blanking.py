"""Putting blanks where a task's words and values come from its records."""

import re
from collections.abc import Iterator, Sequence

from authoring.templates.blanks import MONTHS, NAME, PART, STYLES, escaped
from authoring.templates.parts import Part, Path, is_kind, seen_values
from basics.english.prose import Prose
from basics.errors import GoldsmithError
from basics.values import Json, leaves
from domains.kit import Domain

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_SMALL = 100
"""A whole number under this, with no currency sign, matches a field too easily by chance."""
_SPECIFIC = re.compile(
    r"(?i:\b(?:\d+|a few|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) (?:hour|day|week|month|year)s\b"
    r"|\b(?:last|this) (?:morning|night|week|month|year)\b|\byesterday\b)"
    r"|[$€£]?\d[\w,.:/-]*\w|[$€£]\d|(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*"
)

Field = tuple[Part, Path]


class Blanker:
    def __init__(self, domain: Domain, parts: Sequence[Part], prompt: str) -> None:
        self.domain, self.parts, self.prompt = domain, parts, Prose(prompt)
        self.results: dict[str, Json] = {}
        """Of the steps so far, by id."""
        self._repeated: list[str] = []
        self._fields: dict[Json, list[Field]] = {}
        for part in parts:
            self._fields.setdefault(part.id, []).append((part, ()))
        for part in parts:
            for path, value in part.fields.items():
                if not is_kind(domain, part, path):
                    self._fields.setdefault(value if isinstance(value, str) else abs(value), []).append((part, path))
                elif isinstance(value, str) and self.prompt.find(value):
                    part.keep(path)
        self._hold_to_partial_names()

    def text(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, blank in self._places(text):
            pieces += [escaped(text[done:start]), blank]
            done = end
        return "".join([*pieces, escaped(text[done:])])

    def fixed_words(self) -> list[str]:
        """The names, times and figures in the prompt that no record explains: every case repeats them."""
        kept = " ".join(condition for part in self.parts for condition in part.where)
        return [w for w in dict.fromkeys(_SPECIFIC.findall(self._rest())) if repr(w) not in kept] + self._repeated

    def value(self, value: Json, name: str = "") -> Json:
        """An argument or an answer, under the name that it has there."""
        if isinstance(value, dict):
            return {self.value(key) if key in self._ids() else key: self.value(v, key) for key, v in value.items()}
        if isinstance(value, list):
            return [self.value(part, name) for part in value]
        if value is None or isinstance(value, bool) or value == "":
            return value
        fields = self._fields.get(value if isinstance(value, str) else abs(value), [])
        fields = [(part, path) for part, path in fields if not path or part.fields[path] == value]
        is_chance = not isinstance(value, str) and value == int(value) and abs(value) < _SMALL
        # A small number follows the words that give it; where there are none, only a field of its own name.
        if is_chance and not self._is_money(value):
            fields = [] if self.prompt.find(value) else [f for f in fields if f[1][-1:] == (name,)]
        if fields:
            part, path = fields[0] if not fields[0][1] else max(fields, key=lambda f: f[1][-1:] == (name,))
            return part.blank(path)
        if not is_chance and re.search(r"\d", str(value)) and not self.prompt.find(value):
            for source, found in self._told():
                if found == value:
                    return f"<{source}>"
        return self.text(value) if isinstance(value, str) else value

    def answer(self, value: str | float) -> Json:
        """What the agent must say. Raises for a figure of unknown origin: repeated for others, it would be wrong."""
        blank, figures = self.value(value), Prose(str(value)).numbers()
        if blank != value or not figures:
            return blank
        fields = ((".".join((part.name, *path)), found) for part in self.parts for path, found in part.fields.items())
        for source, found in (*self._told(), *fields) if len(Prose(str(value)).tokens) == 1 else ():
            if type(found) in (int, float) and abs(found) == figures[0] and not self.prompt.find(value):
                return f"<{source} as money>"
        if self.prompt.find(value) or Prose(self.domain.policy.text).find(value):
            self._repeated.append(f"the answer {value}")
            return value
        problem = f"The agent must say {value}, and Goldsmith can't tell how that would be worked out for someone else."
        raise GoldsmithError(f"{problem} Say in the task how it follows from the steps' results.")

    def _told(self) -> Iterator[tuple[str, Json]]:
        """Each value in the steps' results, the latest step first, with the way to it."""
        for id, result in reversed(self.results.items()):
            for steps, found in leaves(result) if NAME.fullmatch(id) else ():
                if all(PART.fullmatch(str(step)) for step in steps):
                    yield ".".join(map(str, (id, *steps))), found

    def _ids(self) -> list[str]:
        return [part.id for part in self.parts]

    def _is_money(self, value: float) -> bool:
        starts = (self.prompt.tokens[span.start].start for span in self.prompt.find(value))
        return any(self.prompt.text[:start].endswith(("$", "€", "£")) for start in starts)

    def _places(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where the text gives a field, and the blank for it. Of two that overlap, the longer."""
        done = 0
        for start, end, fields, style in sorted(self._matches(text), key=lambda m: (m[0], -m[1])):
            if start >= done:
                done, (part, path) = end, fields[0]
                # Words that are true of two records must stay true of both.
                for other, its_path in fields[1:] if path else ():
                    if other is not part and style in ("", "lower", "money"):
                        other.require(f"{other.term(its_path)} == {part.term(path)}")
                yield start, end, part.blank(path, style)

    def _matches(self, text: str) -> Iterator[tuple[int, int, list[Field], str]]:
        tokens = Prose(text).tokens
        for value, fields in self._fields.items():
            if not isinstance(value, str):
                for token in (t for t in tokens if t.kind == "number" and float(t.key) == value):
                    money = text[: token.start].endswith(("$", "€", "£"))
                    if money or value >= _SMALL or value != int(value):
                        yield token.start, token.end, fields, "money" * (money or "," in token.word)
                continue
            flags = re.IGNORECASE if len(value) > 3 else re.NOFLAG
            for match in re.finditer(rf"(?<![\w#$]){re.escape(value)}(?=s?(?!\w))", text, flags) if value[1:] else ():
                yield match.start(), match.end(), fields, "lower" * (match[0] != value and match[0].islower())
            if _DATE.match(value):
                for token in tokens:
                    if token.kind == "date" and token.key == value[5:10] and token.year in ("", value[:4]):
                        yield token.start, token.end, fields, "date" if token.year else "day"
                if fields[0][0].source[0] != self.domain.settings.customers and 1 <= int(value[5:7]) <= len(MONTHS):
                    for match in re.finditer(rf"(?<=\bin ){MONTHS[int(value[5:7]) - 1]}\b", text):
                        yield match.start(), match.end(), fields, "month"
            elif len(value) > 4 and value[-4:].isdigit():
                for match in re.finditer(rf"(?:ending|ends)(?: in| with)? ({STYLES['last4'](value)})\b", text):
                    if value[-4:] not in self._fields:
                        yield match.start(1), match.end(1), fields, "last4"

    def _rest(self) -> str:
        text = self.prompt.text
        for start, end, _ in reversed(list(self._places(text))):
            text = f"{text[:start]}…{text[end:]}"
        return text

    def _hold_to_partial_names(self) -> None:
        """No blank can stand for "the lamp" where the record says Desk Lamp, so other cases need a Desk Lamp too."""
        rest = Prose(self._rest())
        for value, fields in self._fields.items():
            words = re.findall(r"[^\W\d_]{4,}", value) if isinstance(value, str) and " " in value else []
            for part, path in fields if any(map(rest.find, words)) and not self.prompt.find(value) else ():
                is_person = part.source == (self.domain.settings.customers, "", "")
                if path and not is_person and seen_values(self.domain, part.source)[path][value] > 1:
                    part.keep(path)
