"""Golden steps that the policy forbids, or that it can't judge without a fact.

A rule may turn on a fact that only the customer knows. Where the task doesn't state that fact, Goldsmith guesses it
from the prompt. A guess never makes an error: the rule is asked again with every value that its unstated facts could
have, and the step is proved wrong only if the rule objects to them all.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice, product

from basics.english.hedges import is_hedged
from basics.findings import Finding, Remedy
from basics.values import Json
from domains.kit import Case, Ruling
from task_format import Fact
from validation.subject import PlayedStep, Subject

_MOST_COMBINATIONS = 200
"""A rule whose facts can be combined in more ways than this is not taken to be sure."""


def broken_clauses(subject: Subject) -> Iterator[Finding]:
    """Report each ruling that forbids a step, can't judge it, or allows it on a doubtful guess."""
    for played in subject.steps:
        for ruling in played.rulings:
            if ruling.crashed:
                fix = "Ask the domain's owner to mend the rule."
                yield played.finding(
                    "rule-crashes", "error", ruling.reason, fix, clause=ruling.clause, of_domain=True, rule=ruling.rule
                )
            elif played.outcome.ok:
                # A step that fails has one finding already, which cites the clause.
                yield from _findings(subject, played, ruling)


def _findings(subject: Subject, played: PlayedStep, ruling: Ruling) -> Iterator[Finding]:
    finding = partial(played.finding, argument=ruling.argument, clause=ruling.clause, rule=ruling.rule)
    unstated = subject.unstated(ruling.facts)
    guesses = [subject.proposed_facts[name] for name in unstated if name in subject.proposed_facts]
    if ruling.answer == "allowed":
        doubtful = next((fact for fact in guesses if is_hedged(fact.quote)), None)
        if doubtful and not _holds_whatever_the_facts(subject, played, ruling):
            yield finding(
                "fact-assumed",
                "confirm",
                f"Step {played.number} is allowed only if this is right. {_guess_in_words(subject, doubtful)}",
                "Confirm it, or state the fact.",
                evidence={"quote": doubtful.quote},
                remedies=(_stating(doubtful),),
                from_words=True,
            )
    elif ruling.answer == "broken" and _holds_whatever_the_facts(subject, played, ruling):
        message = f"Step {played.number} breaks the policy. {ruling.reason}"
        fix = "Correct the step. If the agent should say no, remove it and mark the request as refused."
        yield finding("broken-clause", "error", message, fix)
    else:
        verb = "seems to break the policy" if ruling.answer == "broken" else "may break the policy"
        sentences = [f"Step {played.number} {verb}.", ruling.reason, *(_guess_in_words(subject, f) for f in guesses)]
        fix = "Check it by the clause."
        if unstated:
            fix = "Say it in the prompt and state it as a fact, or correct the step."
        remedies = tuple(_stating(fact) for name in unstated for fact in _allowing(subject, played, ruling, name))
        message = " ".join(sentences).strip()
        yield finding("clause-in-doubt", "question", message, fix, remedies=remedies, from_words=bool(unstated))


def _holds_whatever_the_facts(subject: Subject, played: PlayedStep, ruling: Ruling) -> bool:
    names = subject.unstated(ruling.facts)
    if not names:
        return True
    stated = {fact.name: fact.value for fact in subject.task.facts}
    possible = [list(_cues_by_value(subject, name)) for name in names]
    combinations = list(islice(product(*possible), _MOST_COMBINATIONS + 1))
    if not 0 < len(combinations) <= _MOST_COMBINATIONS:
        return False
    cases = [stated, *({**played.case.facts, **dict(zip(names, values, strict=True))} for values in combinations)]
    return all(_answer(subject, played, ruling, facts) == ruling.answer for facts in cases)


def _answer(subject: Subject, played: PlayedStep, ruling: Ruling, facts: Mapping[str, Json]) -> str:
    case = Case(played.case.customer, facts, played.case.history)
    again = subject.domain.judge(played.outcome.before, played.outcome.call, case)
    answers = {other.answer for other in again if (other.rule, other.clause) == (ruling.rule, ruling.clause)}
    return next((answer for answer in ("broken", "unknown") if answer in answers), "allowed")


def _cues_by_value(subject: Subject, name: str) -> dict[Json, Json]:
    values = dict(subject.domain.facts[name].values)
    if any(isinstance(value, bool) for value in values):
        return {True: (), False: (), **values}
    return values


def _allowing(subject: Subject, played: PlayedStep, ruling: Ruling, name: str) -> Iterator[Fact]:
    """Yield the values of a fact with which the rule would no longer object, each with any words that hint at it."""
    for value, cues in _cues_by_value(subject, name).items():
        if _answer(subject, played, ruling, {**played.case.facts, name: value}) not in ("broken", ruling.answer):
            quotes = (subject.prompt.sentence_text(span.start) for span in subject.prompt.spans(cues))
            yield Fact(name=name, value=value, quote=next(quotes, ""))


def _value_in_words(fact: Fact) -> str:
    if isinstance(fact.value, bool):
        return "yes" if fact.value else "no"
    return str(fact.value).replace("_", " ")


def _guess_in_words(subject: Subject, fact: Fact) -> str:
    source = f"From “{fact.quote}”" if fact.quote else "Finding no words about that,"
    question = subject.domain.facts[fact.name].question
    return f"{question} {source} Goldsmith takes the answer to be “{_value_in_words(fact)}”."


def _stating(fact: Fact) -> Remedy:
    label = f"State that {fact.name.replace('_', ' ')} is “{_value_in_words(fact)}”"
    return Remedy("fact", label, {"fact": fact.model_dump(mode="json")})
