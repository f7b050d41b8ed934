"""Replacing the personal details in a user's tables with made-up ones.

One real value always gets one made-up value, in whichever table it stands, so links and look-ups still work. Names are
replaced word by word, so that `first_name` agrees with a full name elsewhere. Afterwards the real values are also
looked for in all other text, such as notes and ids. What is made up depends only on the seed and on the order of the
records, so it gives nothing of the real values away.
"""

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase, digits

from authoring.foreign_keys import Tables
from authoring.new_domain.layout import Layout
from authoring.new_domain.tables import Records, id_field
from basics.english.dates import ISO_DATE, MONTHS
from basics.english.personal_details import Detail, detail_named
from basics.values import Json, leaves

_TRIES = 50
"""After this many clashes with values in use, a made-up value is made longer."""
_DAYS_IN_EVERY_MONTH = 28
_SHORTEST_SOUGHT = 6
"""A shorter number, such as a PIN, could stand in other text by chance."""
_NAME_WORD = re.compile(r"[^\W\d_]{2,}")
_NAMES = ("first name", "last name", "full name")
_WORDS_IN_PROSE = 3


def personal_fields(layout: Layout) -> dict[tuple[str, str], Detail]:
    """Return the fields that seem to hold personal details, by table and the field's own name."""
    found = {}
    for table, records in layout.tables.items():
        for path, value in leaves(list(records.values())):
            name = _field_name(path)
            is_of_a_person = table == layout.customers and len(path) == 2
            if isinstance(value, str) and (detail := detail_named(name, is_of_a_person)):
                found[table, name] = detail
    return found


def with_made_up_details(
    layout: Layout, fields: Mapping[tuple[str, str], Detail] | None = None, seed: int = 0
) -> Layout:
    """Return the layout with the personal details replaced. `fields` are by default those of `personal_fields`."""
    fields = personal_fields(layout) if fields is None else fields
    inventor = Inventor(layout.tables, fields, seed)
    for table, records in layout.tables.items():
        for record in records.values():
            inventor.invent_for(table, record)
    # A card number may be both a personal detail and a record's id. The id then changes with it, and so do its links.
    own = {table: id_field(records) for table, records in layout.tables.items()}
    new_ids = {table: {id: inventor.applied(table, id, own[table]) for id in layout.tables[table]} for table in own}
    tables: dict[str, Records] = {table: {} for table in layout.tables}
    for table, records in layout.tables.items():
        for id, record in records.items():
            made_up = inventor.applied(table, record)
            for field, value in record.items():
                if target := layout.links.get((table, field)):
                    made_up[field] = _relinked(value, inventor.applied(table, value, field), new_ids[target])
            new_id = made_up.get(own[table], new_ids[table][id])
            tables[table][new_id] = made_up
    return layout.with_tables(tables)


def _relinked(real: Json, made_up: Json, new_ids: Mapping[str, str]) -> Json:
    """Return a link, or a list of links, that leads to the same records under their new ids."""
    if isinstance(real, list):
        return [_relinked(one, other, new_ids) for one, other in zip(real, made_up, strict=True)]
    return new_ids.get(real, made_up) if isinstance(real, str) else made_up


class Inventor:
    """An inventor makes up a stand-in for each personal detail that it is shown, unlike any value in the tables."""

    def __init__(self, tables: Tables, fields: Mapping[tuple[str, str], Detail], seed: int) -> None:
        from faker import Faker

        self._fields = fields
        self._faker = Faker("en_US")
        self._faker.seed_instance(seed)
        self._stand_ins: dict[str, str] = {}
        """Whole values, such as an email or a street."""
        self._names: dict[str, str] = {}
        """Single words of names, in lower case."""
        self._sought: re.Pattern[str] | None = None
        self._used: set[str] = set()
        for table, records in tables.items():
            for detail, value in self._details(table, list(records.values())):
                self._used.update(_NAME_WORD.findall(value.lower()) if detail in _NAMES else [value.lower()])

    def start_afresh(self) -> None:
        """Forget the stand-ins so far, so that the same details get new ones."""
        self._stand_ins, self._names, self._sought = {}, {}, None

    def invent_for(self, table: str, record: Json) -> None:
        """Make up a stand-in for each of a record's details that has none yet."""
        self._sought = None
        details = list(self._details(table, record))
        own_names = []
        for detail, value in details:
            if detail not in _NAMES:
                continue
            for position, word in enumerate(_NAME_WORD.findall(value.lower())):
                is_first = detail == "first name" or (detail == "full name" and position == 0)
                if word not in self._names:
                    self._names[word] = self._unused("first name" if is_first else "last name", word, [])
                own_names.append(self._names[word])
        for detail, value in details:
            if detail not in _NAMES and value not in self._stand_ins:
                self._stand_ins[value] = self._unused(detail, value, own_names)

    def applied(self, table: str, value: Json, name: str = "") -> Json:
        """Return a record, or the part of it under this field's name, with the stand-ins in place."""
        if isinstance(value, dict):
            return {self._in_key(key): self.applied(table, part, key) for key, part in value.items()}
        if isinstance(value, list):
            return [self.applied(table, part, name) for part in value]
        if not isinstance(value, str):
            return value
        detail = self._fields.get((table, name))
        if detail in _NAMES:
            return _NAME_WORD.sub(lambda word: self._name_for(word[0]), value)
        return self._stand_ins.get(value, value) if detail else self.in_text(value)

    def in_text(self, text: str) -> str:
        """Return a note, an id or any other text with the details in it replaced."""
        if self._sought is None:
            sought = [value for value in self._stand_ins if len(value) >= _SHORTEST_SOUGHT]
            # A birth date may be any other date too.
            sought = sorted((value for value in sought if not ISO_DATE.fullmatch(value)), key=len, reverse=True)
            self._sought = re.compile("|".join([*(rf"(?<!\w){re.escape(value)}(?!\w)" for value in sought), "(?!)"]))
        text = self._sought.sub(lambda found: self._stand_ins[found[0]], text)
        words = _NAME_WORD.findall(text)
        names = [word for word in words if word.lower() in self._names]
        if len(names) > 1 and len(words) < _WORDS_IN_PROSE:  # A whole name, or an id such as ana_ruiz_22.
            return _NAME_WORD.sub(lambda word: self._name_for(word[0]), text)
        if names and len(text.split()) >= _WORDS_IN_PROSE:
            return _NAME_WORD.sub(lambda word: self._name_in_prose(word[0]), text)
        return text

    def _in_key(self, key: str) -> str:
        is_an_id = any(character.isdigit() for character in key)
        return self.in_text(key) if is_an_id else key

    def _name_in_prose(self, word: str) -> str:
        is_a_month = word.lower() in (month.lower() for month in MONTHS)
        return self._name_for(word) if word[0].isupper() and not is_a_month else word

    def _name_for(self, word: str) -> str:
        name = self._names.get(word.lower(), word)
        if word.islower():
            return name.lower()
        return name.upper() if word.isupper() else name

    def _details(self, table: str, value: Json) -> Iterator[tuple[Detail, str]]:
        for path, leaf in leaves(value):
            if isinstance(leaf, str) and leaf and (detail := self._fields.get((table, _field_name(path)))):
                yield detail, leaf

    def _unused(self, detail: Detail, real: str, own_names: list[str]) -> str:
        made_up = self._like(detail, real, own_names)
        tries = 0
        while made_up.lower() in self._used and not (detail == "birth date" and made_up != real):
            tries += 1
            made_up = self._like(detail, real, own_names)
            if tries > _TRIES:
                made_up += self._faker.last_name().lower() if detail in _NAMES else str(tries)
        self._used.add(made_up.lower())
        return made_up

    def _like(self, detail: Detail, real: str, own_names: list[str]) -> str:
        random = self._faker.random
        if detail == "first name":
            return self._faker.first_name()
        if detail == "last name":
            return self._faker.last_name()
        if detail == "email":
            return f"{'.'.join(own_names[:2]).lower() or self._faker.user_name()}{random.randint(1, 99)}@example.com"
        if detail == "street":
            return self._faker.street_address()
        if detail == "birth date" and ISO_DATE.fullmatch(real):  # The year stays, since policies turn on age.
            return f"{real[:4]}-{random.randint(1, len(MONTHS)):02}-{random.randint(1, _DAYS_IN_EVERY_MONTH):02}"
        shaped = re.sub(r"\d", lambda _: random.choice(digits), real)
        return re.sub(r"[^\W\d_]", lambda _: random.choice(ascii_uppercase), shaped)


def _field_name(path: tuple[str | int, ...]) -> str:
    """Return the last name on a path. The entries of a list go by the list's name."""
    return next((part for part in reversed(path) if isinstance(part, str)), "")
