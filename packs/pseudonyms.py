"""Keeping reviewers' names out of a pack."""

import re
from collections.abc import Sequence
from typing import TypeVar

from packs.entries import Answer, Entry, SignOff
from validation.readings import Reading

Signed = TypeVar("Signed", bound=Answer | SignOff)


def pseudonymous(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries with reviewers numbered as they appear. A hash would confirm a guess at a name."""
    names: dict[str, str] = {}
    for entry in entries:
        answers = sorted((*entry.answers, *entry.overrulings), key=lambda answer: (answer.finding, answer.reason))
        people = [_name_of(reading) for reading in entry.readings if reading.kind == "person"]
        for name in (*(s.reviewer for s in entry.sign_offs), *(answer.reviewer for answer in answers), *people):
            names.setdefault(name, f"Reviewer {len(names) + 1}")
    folded = {name.lower(): pseudonym for name, pseudonym in names.items() if name}
    longest_first = "|".join(map(re.escape, sorted(folded, key=len, reverse=True)))
    mention = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)" if folded else "(?!)", re.IGNORECASE)

    def hidden(signed: Signed, field: str) -> Signed:
        text = mention.sub(lambda match: folded.get(match[0].lower(), "a reviewer"), getattr(signed, field))
        return signed.model_copy(update={"reviewer": names[signed.reviewer], field: text})  # type: ignore[return-value]

    def renamed(reading: Reading) -> Reading:
        if reading.kind != "person":
            return reading
        return reading.model_copy(update={"reader": f"person:{names[_name_of(reading)]}"})

    hidden_entries = []
    for entry in entries:
        parts = {
            "answers": tuple(hidden(answer, "reason") for answer in entry.answers),
            "overrulings": tuple(hidden(overruling, "reason") for overruling in entry.overrulings),
            "sign_offs": tuple(hidden(sign_off, "comment") for sign_off in entry.sign_offs),
            "readings": tuple(map(renamed, entry.readings)),
        }
        hidden_entries.append(entry.model_copy(update=parts))
    return hidden_entries


def _name_of(reading: Reading) -> str:
    return reading.reader.removeprefix("person:")
