"""The prompt of an intent. It follows from the intent's own phrasings, so no later release changes it."""

from basics.english.phrasings import SLOT, PhrasingError, filled, joined
from basics.values import Json
from task_format import Prompt
from task_format.intent import Intent, Pick, Request

_LONGEST_PARAGRAPH = 20_000


def prompt_of(intent: Intent) -> Prompt:
    """Return the prompt. Raise `PhrasingError` if a slot can't be filled, or if part of the intent goes unsaid."""
    facts = {name: fact.words for name, fact in intent.facts.items()}
    by_id = {request.id: request for request in intent.requests}
    paragraphs = {id: _paragraph(request, by_id.get(request.instead_of or ""), facts) for id, request in by_id.items()}
    values = {"knows": intent.knows, "facts": facts, "requests": paragraphs}
    phrasings = intent.wording.model_dump()
    due = [f"requests.{id}" for id in paragraphs] + [f"facts.{name}" for name in facts]
    _require_slots(due, [*phrasings.values(), *(request.paragraph for request in intent.requests)])
    return Prompt(**{part: filled(phrasing, values) for part, phrasing in phrasings.items()})


def request_words(request: Request) -> str:
    """Return the words of the prompt that ask for a request."""
    return filled(request.words, _picked_words(request))


def pick_words(pick: Pick, entry: str | None = None) -> str:
    """Return the words for one pick. For a value that is a list, the phrasing is that of each entry."""
    if isinstance(pick.value, list):
        return joined([filled(pick.words, {"value": part}) for part in pick.value])
    own = {"value": pick.value, "label": pick.label, "called": pick.called, "entry": entry}
    return filled(pick.words, {**pick.facts, **own})


def _paragraph(request: Request, replaced: Request | None, facts: dict[str, str]) -> str:
    values: dict[str, Json] = {**_picked_words(request), "the request": request_words(request)}
    if request.limit:
        values["the limit"] = filled(request.limit.words, {"at_most": request.limit.at_most})
    if request.question:
        values["the question"] = request.question.words
    # A fallback may ask for the same again, and say only what differs.
    as_before = replaced.picks if replaced and replaced.tool == request.tool else {}
    due = [name for name in values if name not in as_before or as_before[name] != request.picks.get(name)]
    _require_slots(due, [request.words, request.paragraph])
    paragraph = filled(request.paragraph, {**values, "facts": facts})
    if len(paragraph) > _LONGEST_PARAGRAPH:
        raise PhrasingError(f"The request {request.id} comes to more than {_LONGEST_PARAGRAPH:,} characters.")
    return paragraph


def _picked_words(request: Request) -> dict[str, Json]:
    """Return the words for each argument. Picks that replace the entries of another list come after that list's."""
    words: dict[str, Json] = {}
    replacing = {}
    lists: list[list[str]] = []
    for argument, picks in request.picks.items():
        if isinstance(picks, Pick):
            words[argument] = pick_words(picks)
        elif any("{entry}" in pick.words for pick in picks):
            replacing[argument] = picks
        else:
            lists.append([pick_words(pick) for pick in picks])
            words[argument] = _as_one(lists[-1])
    for argument, picks in replacing.items():
        if len(lists) != 1 or len(picks) != len(lists[0]):
            raise PhrasingError(f"In the request {request.id}, {argument} does not replace each entry of one list.")
        words[argument] = _as_one([pick_words(pick, entry) for pick, entry in zip(picks, lists[0], strict=True)])
    return words


def _as_one(phrases: list[str]) -> str:
    if all(phrase.endswith(".") for phrase in phrases):
        return " ".join(phrases)
    return joined(phrases)


def _require_slots(due: list[str], phrasings: list[str]) -> None:
    present = {slot[1] for phrasing in phrasings for slot in SLOT.finditer(phrasing)}
    for name in due:
        if name not in present:
            raise PhrasingError(f"No phrasing of the intent says {name}.")
