"""What differs between two versions of a domain, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from authoring.domain_edits.definitions import NOUNS
from authoring.domain_edits.successors import successors
from authoring.policies.drift import CONFIRMED_FILE
from basics.english.lists import first_few
from basics.english.plurals import counted
from basics.values import Json, sorted_json
from domains.form_kit import Definition, FactForm, RuleForm, ToolForm, all_forms, rule_sentence, tool_sentences
from domains.form_kit.wording import data_words
from domains.kit import Domain
from domains.kit.loading import FORMS_FILE

_MOST_NAMED = 5
_COMPARED_IN_PARTS = ("policy.md", "db.json", FORMS_FILE, "domain.toml", CONFIRMED_FILE)


@dataclass(frozen=True)
class Difference:
    """A difference is one clause, tool, rule, table, setting or file that came, went or changed."""

    subject: str
    name: str
    kind: Literal["added", "changed", "removed"]
    before: str = ""
    after: str = ""


def differences(old: Domain, new: Domain) -> list[Difference]:
    """Return what `new` has changed since `old`."""
    new_ids = successors(old, new)
    found = list(_in_clauses(_clauses(old), _clauses(new), new_ids))
    for kind, noun in NOUNS.items():
        found += _in_definitions(noun, _definitions(old, kind, new_ids), _definitions(new, kind, {}))
    found += _in_tables(old, new)
    found += _compared("setting", _settings(old), _settings(new))
    for name in sorted({*old.files, *new.files}):
        if name not in _COMPARED_IN_PARTS and old.files.get(name) != new.files.get(name):
            found.append(
                Difference(
                    "file", name, _kind(name in old.files, name in new.files), _code(old, name), _code(new, name)
                )
            )
    if not found and old.policy.text != new.policy.text:
        found.append(Difference("file", "policy.md", "changed", old.policy.text, new.policy.text))
    if not found and old.files.get(CONFIRMED_FILE) != new.files.get(CONFIRMED_FILE):
        words = "The record of which clauses agree with their rules."
        found.append(Difference("file", CONFIRMED_FILE, "changed", words, words))
    return found


def definition_words(definition: Definition) -> str:
    """Return a tool, a rule, a fact or a label as it reads back in English."""
    if isinstance(definition, ToolForm):
        return " ".join([definition.description, *tool_sentences(definition)])
    if isinstance(definition, RuleForm):
        return rule_sentence(definition)
    if isinstance(definition, FactForm):
        return f"{definition.question} Answers: {', '.join(data_words(answer.value) for answer in definition.answers)}."
    return definition.text


def table_changes(old: Mapping[str, Json], new: Mapping[str, Json]) -> str:
    """Return which records and columns of a table come, change and go."""
    old_fields, new_fields = fields_in(old), fields_in(new)
    groups = {
        "new record": [id for id in new if id not in old],
        "changed record": [id for id in new if id in old and old[id] != new[id]],
        "removed record": [id for id in old if id not in new],
        "new column": [field for field in new_fields if field not in old_fields],
        "removed column": [field for field in old_fields if field not in new_fields],
    }
    # The count comes first, or an id that is a number would read as one.
    return " ".join(
        f"{counted(len(names), noun)} ({first_few(names, _MOST_NAMED)})." for noun, names in groups.items() if names
    )


def fields_in(records: Mapping[str, Json]) -> list[str]:
    """Return the fields that any of a table's records has."""
    return list(dict.fromkeys(field for record in records.values() for field in record))


def _kind(was_there: bool, is_there: bool) -> Literal["added", "changed", "removed"]:
    if not was_there:
        return "added"
    return "changed" if is_there else "removed"


def _compared(subject: str, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Difference]:
    for name in {**new, **old}:
        if old.get(name) != new.get(name):
            yield Difference(subject, name, _kind(name in old, name in new), old.get(name, ""), new.get(name, ""))


def _clauses(domain: Domain) -> dict[str, str]:
    return {id: " ".join(clause.text.split()) for id, clause in domain.policy.clauses.items()}


def _in_clauses(old: dict[str, str], new: dict[str, str], new_ids: Mapping[str, str]) -> Iterator[Difference]:
    """Yield the clauses that differ. One under a new id is one difference, and not one that goes and one that comes."""
    old_ids = {new_id: old_id for old_id, new_id in new_ids.items() if new_id not in old}
    for one in _compared("clause", old, new):
        if old_id := old_ids.get(one.name):
            yield Difference("clause", f"{old_id}, now {one.name}", "changed", old[old_id], one.after)
        elif one.name not in old_ids.values():
            yield one


def _definitions(domain: Domain, kind: type[Definition], new_ids: Mapping[str, str]) -> dict[str, Definition]:
    """Return the definitions of a kind by name. A rule is given its clause's new id, since that alone is no change."""
    found: dict[str, Definition] = {one.name: one for one in all_forms(domain).definitions if isinstance(one, kind)}
    for name, one in found.items():
        if isinstance(one, RuleForm) and one.clause in new_ids:
            found[name] = one.model_copy(update={"clause": new_ids[one.clause]})
    return found


def _in_definitions(noun: str, old: dict[str, Definition], new: dict[str, Definition]) -> Iterator[Difference]:
    for name in {**new, **old}:
        if old.get(name) == new.get(name):
            continue
        before, after = (definition_words(side[name]) if name in side else "" for side in (old, new))
        if before == after:  # What changed is no part of the sentence, such as a message or the clause.
            keys = [key for key, value in new[name] if getattr(old[name], key) != value]
            before, after = (data_words(side[name].model_dump(mode="json", include=set(keys))) for side in (old, new))
        yield Difference(noun, name, _kind(name in old, name in new), before, after)


def _in_tables(old: Domain, new: Domain) -> Iterator[Difference]:
    before, after = (domain.start.data() if domain.data_path else {} for domain in (old, new))
    for name in {**after, **before}:
        if before.get(name) == after.get(name):
            continue
        was, now = (counted(len(side[name]), "record") if name in side else "" for side in (before, after))
        if was and now:
            was, now = f"{was}.", f"{now}. {table_changes(before[name], after[name])}"
        yield Difference("table", name, _kind(name in before, name in after), was, now)


def _settings(domain: Domain) -> dict[str, str]:
    settings = domain.settings.model_dump(mode="json", exclude={"format", "tables"})
    for name, table in domain.settings.tables.items():
        whose = f", and belongs to the customer in its {table.owner}" if table.owner else ""
        settings[f"of the table {name}"] = f"A record is called “{table.noun or name}”{whose}."
    settings["standard tools"] = ", ".join(all_forms(domain).standard_tools)
    return {key: value if isinstance(value, str) else sorted_json(value) for key, value in settings.items() if value}


def _code(domain: Domain, name: str) -> str:
    return domain.files.get(name, b"").decode(errors="replace")
