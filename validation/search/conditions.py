"""The words of a prompt that could change the plan, and that take a reader to understand."""

from collections.abc import Iterator

from basics.english import prompt_words
from basics.english.limits import LIMITS
from basics.english.money import is_money
from basics.findings import Finding, Location, Remedy
from task_format import Pin
from validation.search.request_outcomes import RequestOutcome
from validation.search.scopes import Scopes
from validation.subject import Subject

_ANSWERS = {
    "done": "Yes, the golden path follows",
    "untriggered": "Yes, it never comes to",
    "withdrawn": "Yes, the customer takes back",
}


def unread_conditions(scopes: Scopes, outcomes: list[RequestOutcome]) -> Iterator[Finding]:
    """Ask once about all the sentences with a condition, a limit or a change of mind that the author has not marked."""
    subject, passage = scopes.subject, scopes.passage
    doubts: dict[range, RequestOutcome | None] = dict.fromkeys(map(passage.sentence_at, _turning_points(scopes)))
    for found in outcomes:
        request = found.request
        regardless = any(span.start in request.span for span in passage.spans(prompt_words.CARRYING_ON))
        if found.outcome == "set aside" or (found.outcome == "done" and request.conditional and not regardless):
            doubts[passage.sentence_at(request.verb.start)] = found
    marked = marked_words(subject)
    sentences = sorted((span for span in doubts if marked.isdisjoint(span)), key=lambda span: span.start)
    if sentences:
        quotes = tuple(map(passage.quote, sentences))
        said = " ".join(f"“{quote}.”" for quote in quotes)
        yield Finding(
            "confirm-conditions",
            "confirm",
            f"Goldsmith can't work out these words alone. Does the golden path do as they say? {said}",
            "If not, correct the golden path or the prompt.",
            "prompt",
            evidence={"quote": quotes[0]},
            remedies=tuple(_marking(subject, sentence, doubts[sentence]) for sentence in sentences),
            location=Location("prompt", values=quotes),
            from_words=True,
        )
    elif not (outcomes or subject.task.asks or subject.task.must_say or subject.writes):
        message = "Goldsmith finds no request in the prompt, and the golden path changes nothing. Is that right?"
        fix = "Mark what the customer asks for, and what must be said or refused."
        yield Finding("nothing-asked", "confirm", message, fix, "prompt", location=Location("prompt"), from_words=True)


def marked_words(subject: Subject) -> set[int]:
    """Return the words that the author has tied to a request, a fact, a must-say value or a pin."""
    task = subject.task
    quotes = [ask.quote for ask in task.asks] + [fact.quote for fact in task.facts]
    quotes += [answer.quote for answer in task.must_say]
    for step in task.golden:
        for pins in step.pins.values():
            quotes += [pins.quote] if isinstance(pins, Pin) else [pin.quote for pin in pins]
    return {position for quote in quotes for position in subject.prompt.locate(quote) or ()}


def limits_on_money(scopes: Scopes) -> list[int]:
    """Return the words that set a limit, in sentences that hold an amount of money."""
    passage = scopes.passage
    limits = [span.start for span in passage.spans(LIMITS)]
    return [at for at in limits if any(is_money(passage, position) for position in passage.sentence_at(at))]


def _turning_points(scopes: Scopes) -> list[int]:
    """Return the changes of mind, limits and thresholds, any of which could call a write off."""
    passage = scopes.passage
    if not scopes.subject.writes:
        # A customer who is refused, but offers money, may be able to buy another way.
        return limits_on_money(scopes)
    points = [span.start for span in passage.backing_out if span.start in passage.conditional]
    for position in passage.supposed & passage.conditional:
        token = passage.tokens[position]
        if token.kind == "number" and token.word[0].isdigit() and position not in scopes.claims:
            points.append(position)
    for span in passage.spans(LIMITS):
        # "You talk more than you should" sets no limit.
        if any(passage.tokens[n].kind in ("number", "date", "time") for n in passage.sentence_at(span.start)):
            points.append(span.start)
    return points


def _marking(subject: Subject, sentence: range, found: RequestOutcome | None) -> Remedy:
    quote, outcome, steps = subject.prompt.quote(sentence), "done", []
    if found:
        outcome = found.as_marked
        steps = [played.step.id for played in found.steps if not played.step.ask]
    ask = {"id": f"ask-{sentence.start}", "quote": quote, "outcome": outcome}
    return Remedy("ask", f"{_ANSWERS[outcome]} “{quote}”", {"ask": ask, "steps": steps})


def pacing(subject: Subject) -> Iterator[Finding]:
    """Report each sentence in which the customer changes course after being asked a certain number of times."""
    passage = subject.prompt
    verbs = [verb for request in subject.domain.requests for verb in request.verbs]
    for sentence in passage.counting_questions:
        if any(span.start in sentence for span in (*passage.backing_out, *passage.spans(verbs))):
            quote = passage.quote(sentence)
            yield Finding(
                "depends-on-pacing",
                "question",
                f"In “{quote}”, the outcome depends on how many times the agent happens to ask.",
                "Tie the change of mind to something that every right agent does.",
                "prompt",
                evidence={"quote": quote},
                location=Location("prompt"),
                from_words=True,
            )
