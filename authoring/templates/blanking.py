"""Putting blanks where a task's words and values come from its records.

Every value of the task's records is indexed. Wherever the prompt or an argument gives one of them, in any of the ways
in which people write it (an amount, a date in words, the last four digits), a blank for that field takes its place.
Where no blank can stand for the words, the record gets a condition, so that the words stay true in other cases.
"""

import re
from collections.abc import Iterator, Sequence

from authoring.templates.blanks import NAME, PART, escaped
from authoring.templates.code_names import names_of_codes
from authoring.templates.mentions import Field, MentionFinder, is_small
from authoring.templates.parts import Part, is_feature, is_kind, seen_values
from basics.english.dates import RELATIVE_TIME_PATTERN, date_in
from basics.english.money import SIGN_PATTERN, is_money
from basics.english.prose import Prose
from basics.errors import GoldsmithError
from basics.values import Json, at_path, leaves
from domains.kit import Domain

_SPECIFIC = re.compile(
    rf"(?i:{RELATIVE_TIME_PATTERN})"
    rf"|{SIGN_PATTERN}?\d[\w,.:/-]*\w|{SIGN_PATTERN}\d"
    r"|(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*"
)
"""This finds times, figures, and names with a capital letter in the middle of a sentence."""


class Blanker:
    """A Blanker replaces the values of a task's records with blanks, in its texts and its arguments."""

    def __init__(self, domain: Domain, parts: Sequence[Part], prompt: str) -> None:
        self.domain, self.parts, self.prompt = domain, parts, Prose(prompt)
        self.results: dict[str, Json] = {}
        """Of the steps so far, by id."""
        self._repeated: list[str] = []
        names = names_of_codes(domain)
        self._fields: dict[Json, list[Field]] = {}
        for part in parts:
            self._fields.setdefault(part.id, []).append((part, ()))
        for part in parts:
            for path, value in part.fields.items():
                if not is_kind(domain, part, path) or is_feature(domain, part, path):
                    self._fields.setdefault(value if isinstance(value, str) else abs(value), []).append((part, path))
                elif isinstance(value, str) and any(map(self.prompt.find, (value, *names.get(value, ())))):
                    part.keep(path)
        self._index_entries_of_lists()
        self._hold_to_partial_names()

    def text(self, text: str) -> str:
        """Return a text with a blank wherever it gives a field."""
        pieces, done = [], 0
        for start, end, blank in self._places(text):
            pieces += [escaped(text[done:start]), blank]
            done = end
        return "".join([*pieces, escaped(text[done:])])

    def fixed_words(self) -> list[str]:
        """Return the names, times and figures in the prompt that no record explains. Every case repeats them."""
        kept = " ".join(condition for part in self.parts for condition in part.where)
        return [w for w in dict.fromkeys(_SPECIFIC.findall(self._rest())) if repr(w) not in kept] + self._repeated

    def value(self, value: Json, name: str = "") -> Json:
        """Return an argument or an answer with blanks. `name` is the name that it has there."""
        if isinstance(value, dict):
            blanked = {}
            for key, part in value.items():
                blanked_key = self.value(key) if key in self._ids() else key
                blanked[blanked_key] = self.value(part, key)
            return blanked
        if isinstance(value, list):
            return [self.value(part, name) for part in value]
        if value is None or isinstance(value, bool) or value == "":
            return value
        if field := self._field_for(value, name):
            part, path = field
            return part.blank(path)
        if not is_small(value) and re.search(r"\d", str(value)) and not self.prompt.find(value):
            for source, found in self._told():
                if found == value:
                    return f"<{source}>"
        return self.text(value) if isinstance(value, str) else value

    def _field_for(self, value: str | float, name: str) -> Field | None:
        """Return the field that a value most likely comes from: an id, a field of the same name, or else the first."""
        fields = []
        for part, path in self._fields.get(value if isinstance(value, str) else abs(value), []):
            if not path or at_path(part.record, path) == [value]:
                fields.append((part, path))
        same_name = [(part, path) for part, path in fields if path and path[-1] == name]
        # A small number follows the words that give it; where there are none, only a field of its own name.
        if is_small(value) and not self._is_money(value):
            if self.prompt.find(value):
                return None
            fields = same_name
        if not fields:
            return None
        _, first_path = fields[0]
        if first_path and same_name:
            return same_name[0]
        return fields[0]

    def answer(self, value: str | float) -> Json:
        """Return a must-say value with blanks. Raise for a figure of unknown origin, as it can't be repeated."""
        blank, figures = self.value(value), Prose(str(value)).numbers()
        if blank != value or not figures:
            return blank
        if len(Prose(str(value)).tokens) == 1 and not self.prompt.find(value):
            for source, found in (*self._told(), *self._recorded()):
                if type(found) in (int, float) and abs(found) == figures[0]:
                    return f"<{source} as money>"
        if self.prompt.find(value) or Prose(self.domain.policy.text).find(value):
            self._repeated.append(f"the answer {value}")
            return value
        problem = f"The agent must say {value}, and Goldsmith can't tell how that would be worked out for someone else."
        raise GoldsmithError(f"{problem} Say in the task how it follows from the steps' results.")

    def _told(self) -> Iterator[tuple[str, Json]]:
        """Yield each value in the steps' results, the latest step first, with the way to it."""
        for id, result in reversed(self.results.items()):
            if not NAME.fullmatch(id):
                continue
            for steps, found in leaves(result):
                if all(PART.fullmatch(str(step)) for step in steps):
                    yield ".".join(map(str, (id, *steps))), found

    def _recorded(self) -> Iterator[tuple[str, Json]]:
        """Yield each value in the parts' records, with the way to it."""
        for part in self.parts:
            for path, found in part.fields.items():
                yield ".".join((part.name, *path)), found

    def _index_entries_of_lists(self) -> None:
        """Index the dates and amounts that the prompt gives from inside a list, such as the day of a trip's return.

        A position means the same only in a list of the same length, so other cases need one.
        """
        for part in self.parts:
            for path, value in leaves(dict(part.record)):
                if len(path) < 2 or not isinstance(path[1], int) or not all(PART.fullmatch(str(key)) for key in path):
                    continue
                is_amount = type(value) in (int, float) and self._is_money(abs(value))
                is_date = isinstance(value, str) and date_in(value) and self.prompt.find(value)
                if (is_amount or is_date) and (indexed := abs(value) if is_amount else value) not in self._fields:
                    self._fields[indexed] = [(part, tuple(map(str, path)))]
                    list_name = str(path[0])
                    part.require(f"size({part.term((list_name,))}) == {len(part.record[list_name])}")

    def _ids(self) -> list[str]:
        return [part.id for part in self.parts]

    def _is_money(self, value: str | float) -> bool:
        return any(is_money(self.prompt, span.start) for span in self.prompt.find(value))

    def _places(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield where the text gives a field, and the blank for it. Of two that overlap, the longer counts."""
        done = 0
        mentions = MentionFinder(self.domain, self._fields).in_text(text)
        for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
            if mention.start < done:
                continue
            done = mention.end
            (part, path), *others = mention.fields
            # Words that are true of two records must stay true of both.
            if path and mention.style in ("", "lower", "capital", "money", "name"):
                for other, its_path in others:
                    if other is not part:
                        other.require(f"{other.term(its_path)} == {part.term(path)}")
            yield mention.start, mention.end, part.blank(path, mention.style)

    def _rest(self) -> str:
        text = self.prompt.text
        for start, end, _ in reversed(list(self._places(text))):
            text = f"{text[:start]}…{text[end:]}"
        return text

    def _hold_to_partial_names(self) -> None:
        """No blank can stand for "the lamp" where the record says Desk Lamp, so other cases need a Desk Lamp too."""
        rest = Prose(self._rest())
        for value, fields in self._fields.items():
            if not isinstance(value, str) or " " not in value or self.prompt.find(value):
                continue
            long_words = re.findall(r"[^\W\d_]{4,}", value)
            if not any(map(rest.find, long_words)):
                continue
            for part, path in fields:
                is_person = part.source == (self.domain.settings.customers, "", "")
                if path and not is_person and seen_values(self.domain, part.source)[path][value] > 1:
                    part.keep(path)
