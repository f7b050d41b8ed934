"""A personal detail in the prompt, such as an age, that differs from the customer's record."""

from collections.abc import Iterator
from datetime import date

from basics.english.claims import Detail, detail_claim, detail_in_field, meant_to_be_untrue
from basics.english.ids import id_shape
from basics.findings import Finding
from basics.values import Json, Record, leaves
from validation.agent_knowledge.given import gives, written
from validation.agent_knowledge.identifying import lacking
from validation.agent_knowledge.nearby import Nearby, nearby
from validation.checks.wrong_claims import finding_at
from validation.subject import Subject

_DEEPEST_FIELD = 2
"""A detail that lies deeper in the customer's record is someone else's, such as a saved traveller's."""


def wrong_details(subject: Subject) -> Iterator[Finding]:
    """Report each personal detail that the prompt seems to give the customer, and that their record doesn't have."""
    near, prompt, settings = nearby(subject), subject.prompt, subject.domain.settings
    if near.profile is None:
        return
    before = _details_of(near.profile, settings.clock.date())
    after = _details_of(subject.replay.end.record(settings.customers, near.customer or ""), settings.clock.date())
    gaps = [lacking(subject, way, near.profile).values() for way in settings.identity]
    # Where the detail stops the agent from finding the customer, that finding shows both values.
    reported = [value for gap in gaps for value in gap] if all(gaps) else []
    for position in range(len(prompt.tokens)):
        detail = detail_claim(prompt, position)
        if detail is None or detail not in before:
            continue
        recorded = before[detail]
        if recorded in reported or recorded != after.get(detail) or not _differs(near, position, detail, recorded):
            continue
        given = written(prompt, position)
        message = f"The prompt gives the customer's {detail} as {given}; by the record it is {recorded}."
        on_purpose = meant_to_be_untrue(prompt, position) or (detail != "age" and gives(prompt, recorded))
        yield finding_at("wrong-detail", message, prompt, position, on_purpose)


def _details_of(profile: Record | None, today: date) -> dict[Detail, Json]:
    details: dict[Detail, Json] = {}
    for path, value in leaves(profile):
        if value and 0 < len(path) <= _DEEPEST_FIELD and (detail := detail_in_field(str(path[-1]))):
            details.setdefault(detail, value)
    if age := _age(str(details.get("birth date", "")), today):
        details.setdefault("age", age)
    return details


def _differs(near: Nearby, position: int, detail: Detail, recorded: Json) -> bool:
    prompt = near.subject.prompt
    if any(position in span for span in prompt.find(str(recorded))):
        return False
    if detail != "zip code":
        return True
    word = prompt.tokens[position].word
    return id_shape(word) == id_shape(str(recorded)) and word not in near.arguments.folded


def _age(born: str, today: date) -> int | None:
    try:
        birth = date.fromisoformat(born[: len("YYYY-MM-DD")])
    except ValueError:
        return None
    years = today.year - birth.year
    if (today.month, today.day) < (birth.month, birth.day):
        return years - 1
    return years
