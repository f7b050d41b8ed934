"""Merging a draft's files with those of a version that was adopted meanwhile.

Each file that the browser edits is cut into named parts: clauses, definitions, records, or lines of settings. A part
that only one side has changed since their common start is taken from that side. One that they have changed in
different ways is a clash, which a person decides. Any other file is one part.
"""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from authoring.domain_edits import Files
from authoring.domain_edits.clauses import POLICY_FILE
from authoring.domain_edits.definitions import called
from authoring.domain_edits.differences import definition_words
from authoring.domain_edits.settings import SETTINGS_FILE
from authoring.new_domain.scaffolding import json_text
from authoring.policies.drift import CONFIRMED_FILE
from authoring.policies.editing import line_range
from basics.json_text import parse_json
from basics.text_files import decode, unfenced
from basics.values import Json
from domains.form_kit import Definition, Forms, forms_text
from domains.form_kit.loading import read_forms
from domains.kit.loading import FORMS_FILE
from domains.kit.policy import parse_policy

T = TypeVar("T")
Side: TypeAlias = Literal["draft", "adopted"]
_ABSENT = object()


@dataclass(frozen=True)
class Clash:
    """A clash is a part that both sides changed, with how each has it, in words. A side that removed it has none."""

    part: str
    draft: str
    adopted: str


def merged_files(base: Files, draft: Files, adopted: Files, choices: Mapping[Clash, Side]) -> tuple[Files, list[Clash]]:
    """Return the files with both sides' changes, and every clash. The draft's part stands unless `choices` says so."""
    merger = _Merger(choices)
    by_parts = {
        POLICY_FILE: merger.policy,
        SETTINGS_FILE: merger.settings,
        FORMS_FILE: merger.forms,
        "db.json": merger.tables,
        "schema.json": merger.schema,
        CONFIRMED_FILE: _confirmed_pairs,
    }
    files = {}
    for name in sorted({*base, *draft, *adopted}):
        start, ours, theirs = base.get(name), draft.get(name), adopted.get(name)
        if name in by_parts and ours and theirs and _both_changed(start, ours, theirs):
            texts = [decode(content or b"", name) for content in (start, ours, theirs)]
            files[name] = by_parts[name](*texts).encode()
        elif (whole := merger.part(f"the file {name}", start, ours, theirs, _size)) is not None:
            files[name] = whole
    return files, merger.clashes


class _Merger:
    """Each of its methods takes the common start, the draft's side and the adopted side, in that order."""

    def __init__(self, choices: Mapping[Clash, Side]) -> None:
        self._choices = choices
        self.clashes: list[Clash] = []

    def part(self, name: str, start: T | None, ours: T | None, theirs: T | None, words: Callable[[T], str]) -> T | None:
        """Return one part as it is to stand, or None if it is to go."""
        if theirs in (start, ours):
            return ours
        if ours == start:
            return theirs
        clash = Clash(name, "" if ours is None else words(ours), "" if theirs is None else words(theirs))
        self.clashes.append(clash)
        return theirs if self._choices.get(clash) == "adopted" else ours

    def parts(self, sides: Sequence[Mapping[str, T]], words: Callable[[T], str]) -> dict[str, T]:
        merged = {}
        for name in _merged_order(*map(list, sides)):
            start, ours, theirs = (side.get(name) for side in sides)
            if (part := self.part(name, start, ours, theirs, words)) is not None:
                merged[name] = part
        return merged

    def policy(self, *texts: str) -> str:
        return self._lines([_policy_parts(text) for text in texts])

    def settings(self, *texts: str) -> str:
        return self._lines([_settings_parts(text) for text in texts])

    def _lines(self, sides: list[dict[str, str]]) -> str:
        """Return the merged text of named lines. The blank lines before a part are kept, but count as no change."""
        stripped = []
        blank_lines: dict[str, str] = {}
        for side in sides:
            stripped.append({name: text.lstrip("\n") for name, text in side.items()})
            blank_lines |= {name: text.removesuffix(text.lstrip("\n")) for name, text in side.items()}
        return "".join(f"{blank_lines[name]}{text}\n" for name, text in self.parts(stripped, str).items())

    def forms(self, *texts: str) -> str:
        sides = [read_forms(text.encode() or b"{}", Path(FORMS_FILE)) for text in texts]
        standard = self.parts([{name: name for name in side.standard_tools} for side in sides], str)
        definitions: list[dict[str, Definition]] = [{called(one): one for one in side.definitions} for side in sides]
        merged = Forms.model_validate({"standard_tools": list(standard)})
        for definition in self.parts(definitions, definition_words).values():
            merged = merged.with_definition(definition)
        return forms_text(merged)

    def tables(self, *texts: str) -> str:
        return json_text(self._nested("the data", [_parsed(text) for text in texts]))

    def schema(self, *texts: str) -> str:
        return json_text(self._nested("the schema", [_parsed(text) for text in texts], lists_are_sets=True))

    def _nested(self, name: str, sides: Sequence[Json], lists_are_sets: bool = False) -> Json:
        """Merge JSON values key by key. `_ABSENT` stands for a key that a side lacks, as None is a value."""
        start, ours, theirs = sides
        if _both_changed(start, ours, theirs):
            if isinstance(ours, dict) and isinstance(theirs, dict):
                objects = [start if isinstance(start, dict) else {}, ours, theirs]
                merged = {}
                for key in _merged_order(*map(list, objects)):
                    inner = [side.get(key, _ABSENT) for side in objects]
                    merged[key] = self._nested(f"{name} › {key}", inner, lists_are_sets)
                return {key: value for key, value in merged.items() if value is not _ABSENT}
            if lists_are_sets and all(isinstance(side, list) for side in sides):
                return list(self.parts([{_as_json(one): one for one in side} for side in sides], _as_json).values())
        # `part` takes None for absent, so each value goes in a list of its own.
        in_lists = [None if side is _ABSENT else [side] for side in sides]
        chosen = self.part(name, in_lists[0], in_lists[1], in_lists[2], lambda one: _as_json(one[0]))
        return _ABSENT if chosen is None else chosen[0]


def _both_changed(start: object, ours: object, theirs: object) -> bool:
    """Return whether both sides have changed something, each in its own way."""
    return ours != theirs and start not in (ours, theirs)


def _confirmed_pairs(*texts: str) -> str:
    """Merge the confirmed hashes, and raise no clash. One that no longer fits its clause is a finding on the draft."""
    pairs = _Merger({}).parts([_parsed(text).get("clauses", {}) for text in texts], _as_json)
    return json_text({**_parsed(texts[1]), "clauses": pairs})


def _merged_order(start: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    """Return every name, in the order of the side that moved any. The other side's follow what they followed there."""
    everywhere = set(start) & set(ours) & set(theirs)
    we_moved_some = [name for name in ours if name in everywhere] != [name for name in start if name in everywhere]
    leading, other = (ours, theirs) if we_moved_some else (theirs, ours)
    followers: dict[str | None, list[str]] = {name: [] for name in (None, *leading)}
    last = None
    for name in other:
        if name in followers:
            last = name
        else:
            followers[last].append(name)
    order = []
    for leader, following in followers.items():
        if leader is not None:
            order.append(leader)
        order += following
    return order


def _policy_parts(text: str) -> dict[str, str]:
    """Return a policy's parts by name. A clause is one part, and so is each other line."""
    names = [f"the line “{line}”" for line in text.splitlines()]
    continued: set[int] = set()
    for clause in parse_policy(text).clauses.values():
        names[line_range(clause).start] = f"the clause {clause.id}"
        continued.update(line_range(clause)[1:])
    return _named_lines(text, names, continued)


def _settings_parts(text: str) -> dict[str, str]:
    names = [f"the setting {line.partition('=')[0].strip()}" for line in text.splitlines()]
    return _named_lines(text, names, set())


def _named_lines(text: str, names: list[str], continued: set[int]) -> dict[str, str]:
    """Return a text's lines by name, each after its blank lines. Those at the positions `continued` join the last."""
    parts: dict[str, str] = {}
    seen: Counter[str] = Counter()
    name, blank_lines = "", ""
    for position, line in enumerate(text.splitlines()):
        if position in continued:
            parts[name] += f"\n{line}"
        elif not line.strip():
            blank_lines += "\n"
        else:
            name = names[position]
            seen[name] += 1
            if seen[name] > 1:
                name = f"{name} ({seen[name]})"
            parts[name], blank_lines = blank_lines + line, ""
    return parts


def _parsed(text: str) -> Json:
    return parse_json(unfenced(text)) if text else {}


def _as_json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)


def _size(content: bytes) -> str:
    return f"A file of {len(content):,} bytes."
