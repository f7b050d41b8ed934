"""The words of a prompt that could change the plan, and take a person to understand."""

from collections.abc import Iterator

from basics.english import prompt_words
from basics.findings import Finding, Location, Remedy
from validation.search.plans import outcome_of
from validation.search.scopes import Scopes
from validation.search.wishes import Fate
from validation.subject import PlayedStep, Subject
from validation.word_matching.passage import Passage
from validation.word_matching.requests import unread_wants

_ANSWERS = {
    "done": "Yes, the golden path follows",
    "untriggered": "Yes, it never comes to",
    "withdrawn": "Yes, the customer takes back",
}


def unread_conditions(scopes: Scopes, fates: list[Fate]) -> Iterator[Finding]:
    """Asked once for the task."""
    subject, passage = scopes.subject, scopes.passage
    unread = [*map(passage.sentence_at, _turning_points(scopes)), *unread_wants(passage, scopes.wishes)]
    doubts: dict[range, tuple[str, tuple[PlayedStep, ...]]] = dict.fromkeys(unread, ("done", ()))
    for fate in fates:
        regardless = any(span.start in fate.wish.span for span in passage.spans(prompt_words.CARRYING_ON))
        if fate.outcome == "set aside" or (fate.outcome == "done" and fate.wish.conditional and not regardless):
            doubts[passage.sentence_at(fate.wish.verb.start)] = (outcome_of(fate), fate.steps)
    answered = _answered(subject)
    if sentences := sorted((s for s in doubts if not answered.intersection(s)), key=lambda s: s.start):
        said = " ".join(f"“{passage.quote(sentence)}.”" for sentence in sentences)
        yield Finding(
            "confirm-conditions",
            "confirm",
            f"Goldsmith can't work out these words alone. Does the golden path do as they say? {said}",
            "If not, correct the golden path or the prompt.",
            "prompt",
            evidence={"quote": passage.quote(sentences[0])},
            remedies=tuple(_answer(subject, sentence, *doubts[sentence]) for sentence in sentences),
            location=Location("prompt", values=tuple(map(passage.quote, sentences))),
        )
    elif not (fates or subject.task.asks or subject.task.must_say or subject.writes):
        message = "Goldsmith finds no request in the prompt, and the golden path changes nothing. Is that right?"
        fix = "Mark what the customer asks for, and what must be said or refused."
        yield Finding("nothing-asked", "confirm", message, fix, "prompt", location=Location("prompt"))


def _turning_points(scopes: Scopes) -> list[int]:
    """Changes of mind, limits and thresholds, any of which could call a write off."""
    passage = scopes.passage
    limits = [span.start for span in passage.spans(prompt_words.LIMITS) if _bounds_something(passage, span)]
    if not scopes.subject.writes:
        # A customer who is refused, but offers money, may be able to buy another way.
        return [at for at in limits if any(map(passage.is_money, passage.sentence_at(at)))]
    figures = [n for n in passage.supposed & passage.conditional if passage.tokens[n].word[0].isdigit()]
    return [
        *(span.start for span in passage.backing_out if span.start in passage.conditional),
        *(n for n in figures if passage.tokens[n].kind == "number" and n not in scopes.explained),
        *limits,
    ]


def _bounds_something(passage: Passage, limit: range) -> bool:
    """ "You talk more than you should" sets no limit; "no more than $200" and "the same price or lower" do."""
    sentence = passage.sentence_at(limit.start)
    return any(
        passage.tokens[n].kind in ("number", "date", "time") or passage.tokens[n].word.startswith(prompt_words.BOUNDED)
        for n in sentence
    )


def _answered(subject: Subject) -> set[int]:
    """The words that the author has tied to something."""
    task = subject.task
    pins = [pins if isinstance(pins, tuple) else (pins,) for step in task.golden for pins in step.pins.values()]
    quotes = [ask.quote for ask in task.asks] + [fact.quote for fact in task.facts]
    quotes += [answer.quote for answer in task.must_say] + [pin.quote for some in pins for pin in some]
    return {n for quote in quotes if quote for n in subject.prompt.locate(quote) or ()}


def _answer(subject: Subject, sentence: range, outcome: str, steps: tuple[PlayedStep, ...]) -> Remedy:
    quote = subject.prompt.quote(sentence)
    ask = {"id": f"ask-{sentence.start}", "quote": quote, "outcome": outcome}
    citing = [played.step.id for played in steps if not played.step.ask]
    return Remedy("ask", f"{_ANSWERS[outcome]} “{quote}”", {"ask": ask, "steps": citing})


def pacing(subject: Subject) -> Iterator[Finding]:
    passage = subject.prompt
    for sentence in passage.paced:
        verbs = [verb for request in subject.domain.requests for verb in request.verbs]
        if any(span.start in sentence for span in (*passage.backing_out, *passage.spans(("instead", *verbs)))):
            quote = passage.quote(sentence)
            message = f"In “{quote}”, the outcome depends on how many times the agent happens to ask."
            fix = "Tie the change of mind to something that every right agent does."
            yield Finding(
                "depends-on-pacing",
                "question",
                message,
                fix,
                "prompt",
                evidence={"quote": quote},
                location=Location("prompt"),
            )
