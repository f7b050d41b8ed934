"""The parts of a prompt about the customer: who they are, what they know, and how they behave."""

from collections.abc import Mapping
from dataclasses import dataclass

from authoring.composing.one_time_codes import known_details
from authoring.composing.phrasebook import value_key
from authoring.composing.requests import RequestWriter
from authoring.composing.wishes import own_details
from basics.english.dates import date_in
from basics.english.descriptions import question_to_you, spaced, statement_of, value_phrasing
from basics.english.lists import listed
from basics.english.phrasings import filled
from basics.values import Json, leaves
from domains.kit import Domain
from task_format.intent import StatedFact
from validation.intents import Unprovable

_BIRTH_FIELDS = ("dob", "date_of_birth", "birth_date", "born")
_RETIREMENT_AGE = 67
_NAME_FIELDS = ("name", "full_name", "first_name", "last_name")
_CONTACT_FIELDS = ("email", "phone", "phone_number", "date_of_birth", "zip")
"""Where a domain does not say how customers are identified, they know these of their details."""


@dataclass(frozen=True)
class Introduction:
    """An introduction is what the customer knows of themselves, and the phrasing that tells them."""

    tool: str | None
    knows: dict[str, Json]
    words: str


def introduction(writer: RequestWriter, customer: str | None, facts: Mapping[str, Json]) -> Introduction:
    """Return the details by which the agent will identify the customer, in one of the domain's ways."""
    domain = writer.domain
    record = domain.start.record(domain.settings.customers, customer or "")
    if customer is None or record is None:
        return Introduction(None, {}, "")
    tool, details = _details(writer, customer, record)
    knows = dict(details)
    name = _name_phrasing(record, details, knows)
    caller = None
    for fact, value in facts.items():
        caller = writer.book.callers.get(fact, {}).get(value_key(value), caller)
    sentences = []
    if name:
        sentences.append((writer.fresh(caller) if caller else writer.line("name")).replace("{name}", name))
    whose = "their" if caller else "your"
    told, guesses = [], []
    for argument in details:
        what = writer.book.details.get(argument) or spaced(argument)
        phrasing = value_phrasing(knows[argument], f"knows.{argument}")
        if _is_forgotten(argument, facts):
            knows[argument] = _someone_elses(domain, customer, tool, argument)
            guesses.append(writer.line("guess").replace("{what}", what).replace("{guess}", phrasing))
        elif f"{{knows.{argument}}}" not in name:
            told.append(f"{whose} {what} is {phrasing}")
    if told:
        sentence = " and ".join(told) if len(told) == 2 else listed(told)
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
    return Introduction(tool, knows, " ".join(sentences + guesses))


def _details(writer: RequestWriter, customer: str, record: Json) -> tuple[str | None, dict[str, Json]]:
    domain = writer.domain
    ways = list(domain.settings.identity)
    writer.random.shuffle(ways)
    for way in ways:
        details = known_details(domain, customer, way)
        if details is not None:
            return way.tool, details | _for_own_tools(domain, record)
    if ways:
        raise Unprovable(f"The record of {customer} lacks the details by which the agent could identify them.")
    noun = domain.start.base.nouns[domain.settings.customers]
    details = {f"{noun.replace(' ', '_')}_id": customer}
    return None, details | {name: record[name] for name in _CONTACT_FIELDS if isinstance(record.get(name), str)}


def _for_own_tools(domain: Domain, record: Json) -> dict[str, Json]:
    """Return the customer's details that their own tools take, such as the address of their mailbox."""
    names = [name for tool in domain.tools_of("customer") for name in tool.arguments]
    return {name: record[name] for name in names if isinstance(record.get(name), str)}


def _name_phrasing(record: Json, details: Mapping[str, Json], knows: dict[str, Json]) -> str:
    """Return the slots of the customer's name. A part of it that identification does not need is added to `knows`."""
    slots = []
    for path, part in leaves({field: record[field] for field in _NAME_FIELDS if field in record}):
        if isinstance(part, str) and part:
            key = next((argument for argument, value in details.items() if value == part), str(path[-1]))
            knows.setdefault(key, part)
            slots.append(f"{{knows.{key}}}")
    return " ".join(slots)


def _is_forgotten(argument: str, facts: Mapping[str, Json]) -> bool:
    """Return whether a fact about this detail is false, as `knows_pin` is about `pin`."""
    return any(value is False and name.endswith(f"_{argument}") for name, value in facts.items())


def _someone_elses(domain: Domain, customer: str, tool: str | None, argument: str) -> Json:
    needs = next((way.needs for way in domain.settings.identity if way.tool == tool), {})
    own = own_details(domain, customer, needs).get(argument)
    ids = list(domain.start.base.tables[domain.settings.customers])
    position = ids.index(customer)
    for other in ids[position + 1 :] + ids[:position]:
        if (value := own_details(domain, other, needs).get(argument)) not in (None, own):
            return value
    raise Unprovable(f"No wrong {argument} could be made up.")


def persona_of(writer: RequestWriter, customer: str | None) -> str:
    """Return what the customer does and how they talk. Their job suits their age, where the record gives it."""
    domain = writer.domain
    record: Json = domain.start.record(domain.settings.customers, customer or "") or {}
    role = "role"
    for field in _BIRTH_FIELDS:
        born = date_in(str(record.get(field)))
        if born and domain.settings.clock.year - born.year > _RETIREMENT_AGE:
            role = "role in retirement"
    return f"{writer.line(role)} {writer.line('manner')}"


def stated_fact(writer: RequestWriter, name: str, value: Json) -> StatedFact:
    """Return a fact with words that tell it to the customer."""
    kind = writer.domain.facts.get(name)
    if kind is None:
        raise Unprovable(f"The domain has no fact {name}.")
    if phrasings := writer.book.facts.get(name, {}).get(value_key(value)):
        return StatedFact(value=value, words=writer.fresh(phrasings))
    customer_noun = writer.domain.start.base.nouns.get(writer.domain.settings.customers, "")
    if isinstance(value, bool) and (statement := statement_of(kind.question, value, [customer_noun])):
        return StatedFact(value=value, words=writer.line("volunteered").replace("{statement}", statement))
    answer = filled(value_phrasing(value), {"value": value})
    question = question_to_you(kind.question, [customer_noun])
    words = writer.line("fact").replace("{question}", question).replace("{answer}", answer)
    return StatedFact(value=value, words=words)
