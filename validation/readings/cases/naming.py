"""Finding the records that a prompt names, by their ids or by what they hold.

This only decides what a reader is shown, so it errs towards showing too much. The prompt is cut into every run of a
few words, and each run is looked up in an index of the records' values. The cost does not grow with the data.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from basics.english.speech import prose_of
from basics.values import Json, Record, at_path, leaves
from domains.kit import Db, Domain, State
from domains.kit.state import Key
from validation.agent_knowledge.lookups import lookups_of
from validation.readings.cases.handbook import shared_tables

_WORD = re.compile(r"[^\W_]+")
_ID = re.compile(r"#?\w[\w.@+-]*\w")
_LONGEST_PHRASE = 6
_DEEPEST_FIELD = 2
"""A record is named by fields such as `email` or `name.first_name`, and not by what is deep inside it."""
_MOST_SHARING = 5
"""A value that more records share, such as a status, names none of them."""
_MOST_CANDIDATES = 40
_MOST_CALLERS = 3
_LONG_NUMBER = 7
"""A value with digits names another customer's record from this length on, as a phone number or an email does."""


def phrase_of(value: Json) -> str:
    """Return a value as it is looked up: its words in lower case, with no punctuation."""
    return " ".join(_WORD.findall(str(value).casefold()))


def phrases_in(text: str) -> list[str]:
    """Return every run of a few words in a text, and each again with a final s added or dropped."""
    words = phrase_of(text).split()
    phrases: dict[str, None] = {}
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            phrase = " ".join(words[start:end])
            phrases.update(dict.fromkeys([phrase, phrase.removesuffix("s"), f"{phrase}s"]))
    return list(phrases)


def callers(domain: Domain, state: State, text: str) -> list[str]:
    """Return the customers whom a prompt fits best, which is usually one.

    The best is whoever could come nearest to being verified with the prompt's details. Where nobody could, it is
    whoever has the most of their values in the prompt, with a rare value counting for more than a common one.
    """
    table = domain.settings.customers
    if not table:
        return []
    rarity: dict[str, float] = defaultdict(float)
    for phrase in phrases_in(text):
        holders = Db(state)[table].find(_whole_values, phrase)
        for id in holders:
            rarity[id] += 1 / len(holders)
    for key in named_by_id(domain, state, text):
        for owner in domain.owners(state, *key):
            rarity[owner] += 1
    candidates = sorted(rarity, key=rarity.__getitem__, reverse=True)[:_MOST_CANDIDATES]
    scores = {id: _share_of_details(domain, state.record(table, id), text) for id in candidates}
    if not any(scores.values()):
        scores = {id: rarity[id] for id in candidates}
    best = max(scores.values(), default=0)
    return [id for id in candidates if scores[id] == best][:_MOST_CALLERS]


def _share_of_details(domain: Domain, customer: Record | None, text: str) -> float:
    """Return how much of what verifies this customer is in the text, from 0 to 1."""
    best = 0.0
    for identity in domain.settings.identity:
        details = [value for path in identity.needs.values() for value in at_path(customer, path) if value]
        given = [value for value in details if prose_of(text).find(value)]
        best = max(best, len(given) / max(len(identity.needs), 1))
    return best


def named_by_id(domain: Domain, state: State, text: str) -> list[Key]:
    """Return the records whose id is in the text, or that hold something whose id is."""
    refs = [ref for ref in lookups_of(domain).refs if ref.inside and ref.table in state.base.tables]
    keys = []
    for word in dict.fromkeys(_ID.findall(text)):
        for id in dict.fromkeys([word, f"#{word}", word.lstrip("#"), word.upper()]):
            keys += [(table, id) for table in state.base.tables if state.record(table, id)]
            for ref in refs:
                keys += domain.resolve(state, ref, id)[:_MOST_SHARING]
    return keys


def named_by_value(domain: Domain, state: State, text: str) -> list[Key]:
    """Return the shared records that the text calls by name, and anyone's whose long number or address it gives."""
    phrases = phrases_in(text)
    long_numbers = [phrase for phrase in phrases if len(phrase) >= _LONG_NUMBER and re.search(r"\d{3}", phrase)]
    shared = shared_tables(domain)
    keys = []
    for table in state.base.tables:
        if table in shared:
            wanted, known_by, most_holders = phrases, _names, _MOST_SHARING
        else:
            wanted, known_by, most_holders = long_numbers, _whole_values, 1
        for phrase in wanted:
            holders = Db(state)[table].find(known_by, phrase)
            if len(holders) <= most_holders:
                keys += [(table, id) for id in holders]
    return keys


def referring_to(state: State, table: str, id: str) -> list[Key]:
    """Return the records of a table that have this id as the value of a field."""
    return [(table, holder) for holder in Db(state)[table].find(_exact_values, id)]


def _exact_values(record: Record) -> Iterator[str]:
    for path, value in leaves(record):
        if isinstance(value, str) and value and len(path) <= _DEEPEST_FIELD:
            yield value


def _whole_values(record: Record) -> Iterator[str]:
    return map(phrase_of, _exact_values(record))


def _names(record: Record) -> Iterator[str]:
    """Yield a record's values, and the last word of each, since people say "the lamp" for "Desk Lamp"."""
    for phrase in _whole_values(record):
        yield phrase
        last_word = phrase.rpartition(" ")[2]
        if last_word.isalpha():
            yield last_word
