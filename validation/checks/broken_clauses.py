"""Golden steps that the policy forbids, or that it can't judge without a fact."""

from collections.abc import Iterator
from functools import partial

from basics.findings import Finding, Remedy
from domains.kit import Case, Ruling
from task_format import Fact
from validation.agent_knowledge.given import hedged
from validation.subject import PlayedStep, Subject


def broken_clauses(subject: Subject) -> Iterator[Finding]:
    """Report each ruling that forbids a step, can't judge it, or allows it on a doubtful guess.

    A rule may turn on a fact that only the customer knows. Where the task doesn't state that fact,
    Goldsmith guesses it from the prompt. A guess never makes an error: the rule is asked again
    without it, and if the answer could differ, the finding is a question.
    """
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
    guessed = _guesses_that_matter(subject, played, ruling)
    if ruling.answer == "broken" and not guessed:
        message = f"Step {played.number} breaks the policy. {ruling.reason}"
        fix = "Correct the step. If the agent should say no, remove it and mark the request as refused."
        yield finding("broken-clause", "error", message, fix)
    elif ruling.answer == "allowed":
        fact = next((fact for fact in guessed if hedged(fact.quote)), None)
        if fact is not None:
            message = f"Step {played.number} is allowed only if this is right. {_reading(subject, fact)}"
            fix = "Confirm it, or state the fact."
            yield finding(
                "fact-assumed",
                "confirm",
                message,
                fix,
                evidence={"quote": fact.quote},
                remedies=(_remedy(fact),),
                from_words=True,
            )
    else:
        unstated = sorted(ruling.facts - {fact.name for fact in subject.task.facts})
        remedies: list[Remedy] = []
        for name in unstated:
            remedies.extend(map(_remedy, _allowing(subject, played, ruling, name)))
        readings = " ".join(_reading(subject, fact) for fact in guessed)
        verb = "seems to break the policy" if ruling.answer == "broken" else "may break the policy"
        message = f"Step {played.number} {verb}. {ruling.reason} {readings}".strip()
        if unstated:
            fix = "Say it in the prompt and state it as a fact, or correct the step."
        else:
            fix = "Check it by the clause."
        yield finding("clause-in-doubt", "question", message, fix, remedies=tuple(remedies), from_words=bool(unstated))


def _guesses_that_matter(subject: Subject, played: PlayedStep, ruling: Ruling) -> list[Fact]:
    """Return the guessed facts that the ruling turns on, unless it would be as sure without them."""
    guessed = [subject.proposed_facts[name] for name in sorted(ruling.facts) if name in subject.proposed_facts]
    if guessed and ruling.answer != "unknown" and _without_guesses(subject, played, ruling) == ruling.answer:
        return []
    return guessed


def _answer(subject: Subject, played: PlayedStep, ruling: Ruling, facts: dict[str, object]) -> str:
    case = Case(played.case.customer, facts, played.case.history)
    again = subject.domain.judge(played.outcome.before, played.outcome.call, case)
    answers = {other.answer for other in again if (other.rule, other.clause) == (ruling.rule, ruling.clause)}
    return next((answer for answer in ("broken", "unknown") if answer in answers), "allowed")


def _without_guesses(subject: Subject, played: PlayedStep, ruling: Ruling) -> str:
    """Return the rule's answer on stated facts alone, or unknown if another guess would lift its objection."""
    if ruling.answer == "broken" and any(
        _allowing(subject, played, ruling, name) for name in ruling.facts if name in subject.proposed_facts
    ):
        return "unknown"
    return _answer(subject, played, ruling, {fact.name: fact.value for fact in subject.task.facts})


def _allowing(subject: Subject, played: PlayedStep, ruling: Ruling, name: str) -> list[Fact]:
    """Return the values of a fact with which the rule would no longer object, each with the words that hint at it."""
    kind, prompt, found = subject.domain.facts.get(name), subject.prompt, []
    values = dict(kind.values) if kind else {}
    if any(isinstance(value, bool) for value in values):
        values = {True: (), False: (), **values}
    for value, cues in values.items():
        if _answer(subject, played, ruling, {**played.case.facts, name: value}) not in ("broken", ruling.answer):
            quotes = (prompt.quote(prompt.sentence_at(span.start)) for cue in cues for span in prompt.find(cue))
            found.append(Fact(name=name, value=value, quote=next(quotes, "")))
    return found


def _in_words(fact: Fact) -> str:
    if isinstance(fact.value, bool):
        return "yes" if fact.value else "no"
    return str(fact.value).replace("_", " ")


def _reading(subject: Subject, fact: Fact) -> str:
    source = f"From “{fact.quote}”" if fact.quote else "The prompt doesn't say, so"
    return f"{subject.domain.facts[fact.name].question} {source} Goldsmith takes the answer to be “{_in_words(fact)}”."


def _remedy(fact: Fact) -> Remedy:
    label = f"State that {fact.name.replace('_', ' ')} is “{_in_words(fact)}”"
    return Remedy("fact", label, {"fact": fact.model_dump(mode="json")})
