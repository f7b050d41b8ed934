"""Ids in the prompt that the data doesn't have, or that are someone else's.

A word counts as an id only if the data has it, or has ids that are built like it. So "1080p" is never questioned.
"""

from collections.abc import Iterator
from typing import NamedTuple

from basics.english.claims import gives_last_digits, meant_to_be_untrue
from basics.english.ids import SHORTEST_ID, could_be_typo, id_shape, looks_like_id
from basics.findings import Finding
from domains.kit import Db
from validation.agent_knowledge.given import gives, written
from validation.agent_knowledge.nearby import Nearby, nearby
from validation.checks.wrong_claims import finding_at
from validation.subject import Subject

_SHORTEST_NUMERIC_ID = 6
"""A shorter number is more likely a year, an amount or a postal code."""


class _Problem(NamedTuple):
    message: str
    on_purpose: bool = False


def wrong_ids(subject: Subject) -> Iterator[Finding]:
    """Report each id in the prompt that is none of the customer's, and that no successful step uses."""
    prompt, near = subject.prompt, nearby(subject)
    met = set()
    for position, token in enumerate(prompt.tokens):
        if token.kind not in ("id", "number") or len(token.word) < SHORTEST_ID or token.key in met:
            continue
        met.add(token.key)
        text, problem = written(prompt, position), None
        if token.kind == "id" or (text.isdigit() and len(text) >= _SHORTEST_NUMERIC_ID):
            problem = _problem(subject, near, text)
        elif text.isdigit() and near.profile and gives_last_digits(prompt, position):
            problem = _problem_with_last_digits(near, text)
        if problem:
            on_purpose = problem.on_purpose or meant_to_be_untrue(prompt, position)
            message = f"{problem.message} That seems to be on purpose." if on_purpose else problem.message
            yield finding_at("wrong-id", message, prompt, position, on_purpose)


def _problem_with_last_digits(near: Nearby, digits: str) -> _Problem | None:
    if any(value.endswith(digits) for value in near.values.texts):
        return None
    return _Problem(f"Nothing of the customer's ends in {digits}.")


def _problem(subject: Subject, near: Nearby, text: str) -> _Problem | None:
    bare = text.removeprefix("#")
    if not near.values.folded.isdisjoint((bare.casefold(), f"#{bare}".casefold())):
        return None
    using = [played for played in subject.steps if bare in str(played.step.arguments)]
    if any(played.outcome.ok for played in using):
        return None
    holders = near.holders_of_words(text)
    if not holders and near.profile:
        holders = _customers_identified_by(subject, text)
    owners = [owner for key in holders for owner in subject.domain.owners(subject.replay.start, *key)]
    if holders and (not owners or not near.customer or near.customer in owners):
        return None
    ids = [value for value in near.values.texts if looks_like_id(value) and any(map(str.isdigit, value))]
    typos = [value for value in ids if could_be_typo(value, bare)]
    alike = typos or [value for value in ids if id_shape(value) == id_shape(bare)]
    if not holders and not alike:
        return None
    unsaid = [value for value in alike if value in near.arguments.texts and not gives(subject.prompt, value)]
    whose = f"belongs to {owners[0]}" if owners else "is not in the data"
    message = f"The prompt gives {text}, which {whose}."
    if unsaid:
        message += f" The golden path uses {unsaid[0]}."
    elif typos:
        message += f" The customer's records have {typos[0]}."
    not_done = [ask for ask in subject.task.asks if ask.outcome != "done"]
    is_tried = bool(using) or any(bare in f"{ask.quote} {ask.attempt}" for ask in not_done)
    is_corrected = any(gives(subject.prompt, value) for value in typos)
    # A wrong email address does no harm while the customer can be found, and another check sees to that.
    is_harmless = "@" in bare or (bool(owners) and not unsaid)
    return _Problem(message, is_tried or is_corrected or is_harmless)


def _customers_identified_by(subject: Subject, detail: str) -> list[tuple[str, str]]:
    settings = subject.domain.settings
    if not settings.customers:
        return []
    customers = Db(subject.replay.start)[settings.customers]
    found = []
    for identity in settings.identity:
        for path in identity.needs.values():
            ids = customers.holding(path, detail) or customers.holding(path, detail.lower())
            found += [(settings.customers, id) for id in ids]
    return found
