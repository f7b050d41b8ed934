"""An age, a birth date or a zip code in the prompt that differs from the customer's record."""

import re
from collections.abc import Iterator
from datetime import date

from basics.findings import Finding, Location, Severity
from basics.values import Json, leaves
from validation.agent_knowledge.given import gives, meant_to_be_untrue, sentence, words_before, written
from validation.agent_knowledge.identifying import lacking
from validation.agent_knowledge.nearby import Nearby, nearby
from validation.agent_knowledge.shapes import shape
from validation.subject import Subject

_FIELDS = {
    "birth date": re.compile(r"dob|birth_?(date|day)|date_of_birth|born"),
    "zip code": re.compile(r"zip(_?code)?|post(al)?_?code"),
    "age": re.compile(r"age"),
}
_BORN = re.compile(r"\b(your (own )?(date of birth|birth ?(date|day)|dob)|you (were|are) born|you are .* born)\b")
_YOU_ARE = re.compile(r"\b(you are|you're|your name is|your age)\b")
_LIVES = re.compile(r"\b(zip\w*|post(al|code)|you (live|reside)|living|residing)\b")
_SOMEONE_ELSE = re.compile(
    r"\b(his|her|their|he|she|they|who|whose|(with|for) your|(new|old|previous) (zip|addr)\w*|mov(ed|ing))\b|'s\b"
)


def wrong_details(subject: Subject) -> Iterator[Finding]:
    near, prompt, domain = nearby(subject), subject.prompt, subject.domain
    if near.profile is None:
        return
    fields: dict[str, Json] = {}
    for path, value in leaves(near.profile):
        for what, pattern in _FIELDS.items():
            if isinstance(path[-1], str) and len(path) <= 2 and value and pattern.fullmatch(path[-1]):
                fields.setdefault(what, value)
    gaps = [lacking(subject, way, near.profile).values() for way in domain.settings.identity]
    # Where the detail stops the agent from finding the customer, that finding shows both values.
    reported = [value for gap in gaps for value in gap] if all(gaps) else []
    after = [value for _, value in leaves(subject.replay.end.record(domain.settings.customers, near.customer or ""))]
    for what, position, recorded in _differing(subject, near, fields):
        if recorded in reported or (what in fields and recorded not in after):
            continue
        on_purpose = meant_to_be_untrue(prompt, position) or (what != "age" and gives(prompt, recorded))
        message = (
            f"The prompt gives the customer's {what} as {written(prompt, position)}; by the record it is {recorded}."
        )
        severity: Severity = "note" if on_purpose else "question"
        fix = "" if on_purpose else "Correct it, or say in the prompt that the customer has it wrong."
        location = Location("prompt", values=(written(prompt, position),))
        yield Finding(
            "wrong-detail",
            severity,
            message,
            fix,
            "prompt",
            evidence={"quote": sentence(prompt, position)},
            location=location,
            from_words=True,
        )


def _differing(subject: Subject, near: Nearby, fields: dict[str, Json]) -> Iterator[tuple[str, int, Json]]:
    prompt, born, zip_code = subject.prompt, str(fields.get("birth date", "")), str(fields.get("zip code", ""))
    age = fields.get("age") or _age(born, subject.domain.settings.clock.date())
    for position, token in enumerate(prompt.tokens):
        if token.kind not in ("date", "number"):
            continue
        lead = " ".join(words_before(prompt, position, 10))
        if token.kind == "date":
            if born and _about_the_customer(_BORN, lead) and not any(position in span for span in prompt.find(born)):
                yield "birth date", position, born
        elif zip_code and shape(token.word) == shape(zip_code):
            used = token.word in near.arguments.folded or token.word == zip_code
            if not used and _about_the_customer(_LIVES, lead):
                yield "zip code", position, zip_code
        elif age and token.key != str(age) and _about_the_customer(_YOU_ARE, lead):
            following = prompt.keys[position + 1 : position + 3]
            if following == ["year", "old"] or lead.endswith((" aged", " age", "your age is")):
                yield "age", position, age


def _about_the_customer(cue: re.Pattern[str], lead: str) -> bool:
    found = cue.search(lead)
    return found is not None and not _SOMEONE_ELSE.search(lead)


def _age(born: str, today: date) -> int | None:
    try:
        birth = date.fromisoformat(born[:10])
    except ValueError:
        return None
    return today.year - birth.year - ((today.month, today.day) < (birth.month, birth.day))
