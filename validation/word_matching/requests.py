"""Where a prompt asks for something that a tool does."""

from collections import Counter
from dataclasses import dataclass

from basics.english import prompt_words
from domains.kit import Domain
from validation.word_matching.passage import Passage

_REACH = 24
"""How many words may stand between a verb and what it is about."""


@dataclass(frozen=True, slots=True)
class Wish:
    """A verb of the prompt, the words that go with it, and the tools that it could be asking for."""

    verb: range
    span: range
    tools: tuple[str, ...]
    particular: tuple[str, ...]
    """Those of the tools whose object the words name as well: "change the address", not just "change"."""
    direct: str | None
    """The one tool that the verb's own object fits best: "change your default address"."""
    objects: int
    """How many times they name such an object."""
    live: bool
    """False where the verb is negated, inside an "if", or only a noun."""
    conditional: bool
    points_back: bool
    """Whether it is about something named elsewhere, as "cancel it" is."""
    indefinite: bool
    """As in "cancel an order": it can't be a request made before, said again."""


def find_wishes(passage: Passage, domain: Domain, persona: range) -> list[Wish]:
    verbs: dict[range, list[tuple[str, list[range] | None]]] = {}
    for request in domain.requests:
        about = passage.spans(request.about) if request.about else None
        for span in passage.spans(request.verbs):
            verbs.setdefault(span, []).append((request.tool, about))
    spans = [v for v in verbs if not any(v.start in other and len(other) > len(v) for other in verbs)]
    spans = sorted((span for span in spans if not _is_idiom(passage, span)), key=lambda span: span.start)
    declared = {verb.split()[0].lower() for request in domain.requests for verb in request.verbs}
    live: list[range] = []
    for verb in spans:
        habit = verb.start in persona and not passage.keys_in(passage.near(verb, 8)) & prompt_words.ASKING_FOR
        if not habit and _is_live(passage, verb, declared, live[-1].stop if live else 0):
            live.append(verb)
    wishes = []
    for verb in spans:
        sentence = passage.sentence_at(verb.start)
        # In "cancel or return the lamp", both verbs are about the lamp.
        later = next((v.start for v in live if verb.stop + 1 < v.start < sentence.stop), sentence.stop)
        earlier = any(sentence.start <= v.start < verb.start - 2 and not _leads_to(passage, v, verb) for v in live)
        span = range(verb.start if earlier else sentence.start, later)
        objects: Counter[str] = Counter()
        for tool, about in verbs[verb]:
            objects[tool] += _objects(verb, span, about or [])
        particular = tuple(tool for tool in objects if objects[tool])
        if tools := tuple(dict.fromkeys([*particular, *(tool for tool, about in verbs[verb] if about is None)])):
            after = passage.tokens[verb.stop : span.stop]
            wish = Wish(
                verb,
                span,
                tools,
                particular,
                direct=_direct(verb, verbs[verb]),
                objects=max(objects.values()),
                live=verb in live and not any(_leads_to(passage, verb, other) for other in live),
                conditional=verb.start in passage.conditional,
                points_back=any(token.word in prompt_words.POINTING_BACK for token in after),
                indefinite=any(token.word in prompt_words.INDEFINITE for token in after[:1]),
            )
            wishes.append(wish)
    return wishes


def _leads_to(passage: Passage, verb: range, other: range) -> bool:
    """In "change it to be delivered to ...", the second verb says what is wanted."""
    return 0 < other.start - verb.stop <= 5 and passage.keys[other.start - 2 : other.start] == ["to", "be"]


def _direct(verb: range, candidates: list[tuple[str, list[range] | None]]) -> str | None:
    fits = {tool for tool, about in candidates for a in about or () if len(a) > 1 and 0 <= a.start - verb.stop <= 1}
    return fits.pop() if len(fits) == 1 else None


def _objects(verb: range, span: range, about: list[range]) -> int:
    return len({word.stop for word in about if word.start in span and abs(word.start - verb.start) <= _REACH})


def _is_idiom(passage: Passage, verb: range) -> bool:
    return any(verb.start in span for span in passage.spans(prompt_words.CHANGES_OF_MIND))


def _is_live(passage: Passage, verb: range, declared: set[str], since: int) -> bool:
    """Whether the words ask for something. `since` is where the last verb that does so ends."""
    at, sentence = verb.start, passage.sentence_at(verb.start)
    after = passage.words_in(range(at, min(at + 8, sentence.stop)))
    if at in passage.negated or at in passage.supposed or {"yourself", "later"} <= after:
        return False
    word, last = passage.tokens[at].word, passage.word_before(at)

    def wanted(reach: int, start: int) -> bool:
        return bool(passage.keys_in(range(max(sentence.start, at - reach, start), at)) & prompt_words.ASKING_FOR)

    if word.endswith("ed") or word in prompt_words.PARTICIPLES:
        # "You want it cancelled" asks; "it was cancelled" and "your cancelled order" tell what happened.
        return wanted(8, 0) and last not in prompt_words.BEFORE_A_PAST | prompt_words.NOUN_MARKERS
    if last in prompt_words.NOUN_MARKERS:
        # "You want an exchange" asks; "the exchange" only refers.
        return last in ("a", "an", "for") and wanted(8, 0)
    if word not in declared and word.endswith("ing"):
        return last not in prompt_words.BEFORE_AN_EVENT
    if word not in declared and word.endswith("s"):
        return False
    if last in prompt_words.MODALS:
        return passage.word_before(at - 1) in prompt_words.ACTORS | prompt_words.BEFORE_A_VERB | {""}
    leads = not last or passage.tokens[at - 1].kind != "word" or last in prompt_words.BEFORE_A_VERB
    # Otherwise it is a noun, as in "the chess set", and asks only as in "you want full compensation".
    return leads or last.endswith(("ly", "'ll", "'d")) or wanted(5, since)


def unread_wants(passage: Passage, wishes: list[Wish]) -> list[range]:
    """Sentences that want something done, by a verb that no tool of the domain goes by."""
    found = []
    for n, key in enumerate(passage.keys[:-2]):
        verb = passage.tokens[n + 2]
        if (
            key not in prompt_words.WANTING
            or passage.keys[n + 1] != "to"
            or n in passage.negated
            or n in passage.supposed
        ):
            continue
        sentence = passage.sentence_at(n)
        if (
            n + 2 in sentence
            and verb.kind == "word"
            and verb.key not in prompt_words.NOT_AN_ACTION
            and not any(n < wish.verb.start < min(n + 7, sentence.stop) for wish in wishes)
        ):
            found.append(sentence)
    return found
