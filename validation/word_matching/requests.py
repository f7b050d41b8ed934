"""Where a prompt seems to ask for something that a tool does.

A domain lists the verbs that ask for each tool, and for some tools the objects that must come with the verb. Each such
verb in the prompt makes one phrase, which runs from the start of its clause to the next verb that asks for something.
"""

from dataclasses import dataclass
from itertools import groupby

from basics.english import asking
from domains.kit import Domain, Request
from validation.word_matching.passage import Passage


@dataclass(frozen=True, slots=True)
class RequestPhrase:
    """A request phrase is a verb of the prompt, the words that go with it, and the tools that it could ask for."""

    verb: range
    span: range
    tools: tuple[str, ...]
    likeliest: tuple[str, ...]
    """These are the tools whose object the words name as well, or all of them if they name none."""
    asks: bool
    """This is False where the verb is negated, inside an "if", or only a noun."""
    conditional: bool
    points_back: bool
    """It is about something named elsewhere, as "cancel it" is."""
    indefinite: bool
    """It brings in a new thing, as "cancel an order" does, so it is no earlier request said again."""

    @property
    def after_verb(self) -> range:
        """Return the words that follow the verb."""
        return range(self.verb.stop, self.span.stop)


def find_requests(passage: Passage, domain: Domain, persona: range) -> list[RequestPhrase]:
    """Return the prompt's request phrases in order. `persona` are the words that only describe the customer."""
    declared: dict[range, list[Request]] = {}
    for request in domain.requests:
        for span in passage.spans(request.verbs):
            declared.setdefault(span, []).append(request)
    plain_forms = {verb.split()[0].lower() for request in domain.requests for verb in request.verbs}
    phrases = []
    in_order = sorted(declared, key=lambda span: span.start)
    for sentence, group in groupby(in_order, key=lambda span: passage.sentence_at(span.start)):
        found = list(group)
        verbs = [verb for verb in found if not _starts_inside_a_longer(verb, found)]
        asking_verbs = []
        for verb in verbs:
            is_a_habit = verb.start in persona and not asking.follows_wanting(passage, verb.start)
            if not is_a_habit and asking.asks_for(passage, verb, plain_forms):
                asking_verbs.append(verb)
        for verb in verbs:
            if phrase := _phrase(passage, sentence, verb, declared[verb], asking_verbs):
                phrases.append(phrase)
    return phrases


def _starts_inside_a_longer(verb: range, verbs: list[range]) -> bool:
    return any(verb.start in other and len(other) > len(verb) for other in verbs)


def _phrase(
    passage: Passage, sentence: range, verb: range, requests: list[Request], asking_verbs: list[range]
) -> RequestPhrase | None:
    start, stop = sentence.start, sentence.stop
    for other in asking_verbs:
        # In "cancel or return the lamp", both verbs are about the lamp.
        if other.start > verb.stop + 1:
            stop = min(stop, other.start)
        elif other.stop + 1 < verb.start and not asking.leads_to(passage, other, verb):
            start = verb.start
    span, after_verb = range(start, stop), range(verb.stop, stop)
    with_object, with_direct_object = [], []
    for request in requests:
        for words in passage.spans(request.about):
            if words.start in span:
                with_object.append(request.tool)
            if len(words) > 1 and words.start in after_verb[:2]:
                with_direct_object.append(request.tool)
    tools = tuple(dict.fromkeys(with_object + [request.tool for request in requests if not request.about]))
    if not tools:
        return None
    return RequestPhrase(
        verb,
        span,
        tools,
        likeliest=tuple(dict.fromkeys(with_direct_object or with_object or tools)),
        asks=verb in asking_verbs and not any(asking.leads_to(passage, verb, other) for other in asking_verbs),
        conditional=verb.start in passage.conditional,
        points_back=asking.points_back(passage, after_verb),
        indefinite=asking.is_indefinite(passage, after_verb),
    )
