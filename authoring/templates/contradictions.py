"""Words that a template repeats in every task, and that a case's own records contradict.

A template that was made from a task lists that task's records as `original`. Where the fixed words of the prompt give
something that those records hold, such as a city, an amount or the weekday of a date, the words are a claim about that
place in the records. A case fits only if its own records hold the same there. Apart from that, a weekday that stands
beside a date of the case's records must be that date's.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from authoring.templates.blanks import Filled, TemplateError, without_blanks
from authoring.templates.code_names import names_of_codes
from authoring.templates.model import Ids, Template
from authoring.templates.records import RoleFiller
from basics.english.dates import WEEKDAYS, date_in, weekday_named
from basics.english.ids import is_id_key
from basics.english.money import format_amount, is_money
from basics.english.prose import Prose
from basics.english.weekdays import weekday_beside
from basics.values import Json, is_number, leaves
from domains.kit import Domain
from task_format import Task

_ROUND_AMOUNT = 10
"""A multiple of this in a prompt is as likely to be the customer's own figure as a record's."""
_ANY_ENTRY = "*"

Place = tuple[str, ...]
"""A place is a role and a path in its record, with `*` for any entry of a list."""


@dataclass(frozen=True)
class _Held:
    """Something that the records hold, in the words that a prompt would have for it."""

    place: Place
    words: str
    kind: str
    """It is a `name`, an `amount`, a `date` or a `weekday`."""

    @property
    def may_be_chance(self) -> bool:
        """A prompt may well name a day that only happens to be a record's."""
        return self.kind in ("date", "weekday")


class Contradictions:
    """Contradictions finds what is untrue in the prompt of one of a template's tasks."""

    def __init__(self, template: Template, domain: Domain) -> None:
        self.template, self.domain = template, domain

    def in_case(self, number: int, ids: Ids, task: Task, only_certain: bool = False) -> str:
        """Return the first contradiction in a case's task, as a sentence, or nothing."""
        records = RoleFiller(self.template, self.domain, number).records_of(ids)
        if wrong := _wrong_weekday(Prose(task.prompt.text), records):
            return wrong
        claims = [claim for claim in self._claims if not (only_certain and claim.may_be_chance)]
        held = set(self._held(records)) if claims else set()
        for claim in claims:
            if claim not in held:
                role = claim.place[0]
                return f"The prompt says “{claim.words}”, which is not true of the {role} {records[role].id}."
        return ""

    @cached_property
    def _claims(self) -> list[_Held]:
        if not self.template.original:
            return []
        try:
            records = RoleFiller(self.template, self.domain, 1).records_of(self.template.original)
        except TemplateError:
            return []  # The data has changed, and what the words were about can no longer be told.
        texts = [text for _, text in leaves([self.template.task.get("prompt")]) if isinstance(text, str)]
        fixed = Prose(without_blanks("\n".join(texts)))
        mentioned = [held for held in self._held(records) if _is_mentioned(fixed, held)]
        # Words are about the most direct place that holds them: a trip's origin, and not its first flight's.
        claims = []
        for held in mentioned:
            if len(held.place) == min(len(other.place) for other in mentioned if other.words == held.words):
                claims.append(held)
        return claims

    def _held(self, records: Mapping[str, Filled]) -> Iterator[_Held]:
        tables = self.domain.start.base.tables
        for role, record in records.items():
            is_customer = self.template.records[role].table == self.domain.settings.customers
            for place, value in _places(role, record):
                for held in self._in_words(place, value):
                    # A customer's own dates are birthdays, which a prompt gives in full if at all.
                    if not (is_customer and held.may_be_chance):
                        yield held
                if _ANY_ENTRY in place or value == record.id or not isinstance(value, str):
                    continue
                for name, rows in tables.items():
                    if value in rows and name != self.domain.settings.customers:
                        for inner, part in _places(name, rows[value]):
                            yield from (held for held in self._in_words(place + inner, part) if held.kind == "name")

    def _in_words(self, place: Place, value: Json) -> Iterator[_Held]:
        if is_number(value) and value % _ROUND_AMOUNT:
            yield _Held(place, format_amount(abs(value)), "amount")
        elif isinstance(value, str) and (day := date_in(value)):
            yield _Held(place, day.isoformat(), "date")
            yield _Held(place, WEEKDAYS[day.weekday()], "weekday")
        elif isinstance(value, str):
            for name in (value, *names_of_codes(self.domain).get(value, ())):
                if name[:1].isupper() and not name.isupper():
                    yield _Held(place, name, "name")


def _places(role: str, record: Json) -> Iterator[tuple[Place, Json]]:
    for path, value in leaves(dict(record)):
        keys = [key if isinstance(key, str) and not is_id_key(key) else _ANY_ENTRY for key in path]
        yield (role, *keys), value


def _is_mentioned(prose: Prose, held: _Held) -> bool:
    if held.kind == "weekday":
        # "Sat" is a weekday, and "sat" is not.
        shortened = [token.word for token in prose.tokens if prose.text[token.start].isupper()]
        if WEEKDAYS.index(held.words) in map(weekday_named, shortened):
            return True
    spans = prose.find(held.words)
    if held.kind == "amount":
        return any(is_money(prose, span.start) for span in spans)
    if held.kind == "name":
        return any(prose.quote(span) == held.words for span in spans)
    return bool(spans)


def _wrong_weekday(prose: Prose, records: Mapping[str, Filled]) -> str:
    days = []
    for _, value in leaves([dict(record) for record in records.values()]):
        if isinstance(value, str) and (day := date_in(value)):
            days.append(day)
    for position, token in enumerate(prose.tokens):
        if token.kind != "date" or (beside := weekday_beside(prose, position)) is None:
            continue
        meant = [day for day in days if f"{day:%m-%d}" == token.key and token.year in ("", str(day.year))]
        said = prose.tokens[beside]
        if meant and all(day.weekday() != weekday_named(said.word) for day in meant):
            date, weekday = prose.text[token.start : token.end], prose.text[said.start : said.end]
            return f"The prompt says “{weekday}”, but {date} is a {WEEKDAYS[meant[0].weekday()]}."
    return ""
