"""Where a prompt asks for something that a tool does."""

from dataclasses import dataclass

from domains.kit import Domain
from validation.reading import english
from validation.reading.passage import Passage

_REACH = 12
"""How many words may stand between a verb and what it is about."""


@dataclass(frozen=True, slots=True)
class Wish:
    """A verb of the prompt, the words that go with it, and the tools that it could be asking for."""

    verb: range
    span: range
    tools: tuple[str, ...]
    live: bool
    """False where the verb is negated, inside an "if", or only a noun."""
    conditional: bool


def find_wishes(passage: Passage, domain: Domain) -> list[Wish]:
    verbs: dict[range, list[tuple[str, list[range] | None]]] = {}
    for request in domain.requests:
        about = passage.spans(request.about) if request.about else None
        for span in passage.spans(request.verbs):
            verbs.setdefault(span, []).append((request.tool, about))
    spans = [v for v in verbs if not any(v.start in other and len(other) > len(v) for other in verbs)]
    spans = sorted((span for span in spans if not _is_idiom(passage, span)), key=lambda span: span.start)
    live = {span: _is_live(passage, span) for span in spans}
    wishes = []
    for verb in spans:
        sentence = passage.sentence_at(verb.start)
        # In "cancel or return the lamp", both verbs are about the lamp.
        later = (v.start for v in spans if live[v] and v.start > verb.stop + 1)
        earlier = any(live[v] and sentence.start <= v.start < verb.start - 2 for v in spans)
        span = range(verb.start if earlier else sentence.start, min(sentence.stop, next(later, sentence.stop)))
        tools = _tools_meant(verb, span, verbs[verb])
        if tools:
            wishes.append(Wish(verb, span, tools, live[verb], verb.start in passage.conditional))
    return wishes


def _tools_meant(verb: range, span: range, candidates: list[tuple[str, list[range] | None]]) -> tuple[str, ...]:
    near = [
        tool
        for tool, about in candidates
        if about and any(a.start in span and abs(a.start - verb.start) <= _REACH * 2 for a in about)
    ]
    return tuple(dict.fromkeys(near + [tool for tool, about in candidates if about is None]))


def _is_idiom(passage: Passage, verb: range) -> bool:
    return any(verb.start in span for span in passage.spans(english.CHANGES_OF_MIND))


def _is_live(passage: Passage, verb: range) -> bool:
    if verb.start in passage.negated or verb.start in passage.supposed:
        return False
    before = range(max(passage.sentence_at(verb.start).start, verb.start - 4), verb.start)
    last = passage.tokens[verb.start - 1].word if before else ""
    word = passage.tokens[verb.start].word
    wanted = bool(
        passage.keys_in(passage.near(verb, 8)[: verb.start - passage.near(verb, 8).start]) & english.ASKING_FOR
    )
    if last in english.NOUN_MARKERS:
        # "You want an exchange" asks; "the exchange" and "your cancelled order" only refer.
        return last in ("a", "an", "for") and wanted and not word.endswith("ed")
    # "You want it cancelled" asks; "it was cancelled" and "you booked" tell what happened.
    return not word.endswith("ed") or (
        wanted and last not in ("was", "were", "been", "you", "has", "have", "had", "just")
    )


def unread_wants(passage: Passage, wishes: list[Wish]) -> list[range]:
    """Sentences that want something done, by a verb that no tool of the domain goes by."""
    found = []
    for n, key in enumerate(passage.keys[:-2]):
        verb = passage.tokens[n + 2]
        if key not in english.WANTING or passage.keys[n + 1] != "to" or n in passage.negated or n in passage.supposed:
            continue
        sentence = passage.sentence_at(n)
        if verb.key not in english.NOT_AN_ACTION and not any(
            n < wish.verb.start < min(n + 7, sentence.stop) for wish in wishes
        ):
            found.append(sentence)
    return found
