"""Comparing a reading with a task: end states, transfers, refusals and answers. Free text is never compared."""

from collections.abc import Iterable, Iterator

from basics.english.lists import listed
from basics.findings import Finding
from basics.values import Json, canonical_json
from domains.kit import Call, Case, Domain, Outcome
from domains.kit.conduct_rules import target_of
from validation.readings.answers import answer_findings
from validation.readings.arguments import is_free_text
from validation.readings.comparison import Comparison
from validation.readings.model import Reading, Refusal
from validation.readings.playing import play
from validation.subject import Subject

_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}


def differences(subject: Subject, reading: Reading) -> list[Finding]:
    """Return a question for each way in which a reading departs from the task, and notes on what can't be compared."""
    comparison = Comparison(subject, reading, play(subject, reading))
    checks = [_doubt, _end_state, _transfers, _facts, _rivals]
    if not reading.outcome_only:
        checks += [_refusals, answer_findings]
    findings: list[Finding] = []
    for check in checks:
        findings.extend(check(comparison))
    return findings


def _doubt(comparison: Comparison) -> Iterator[Finding]:
    if doubt := comparison.reading.doubt:
        message = f"{comparison.reader} has a doubt: “{doubt.strip()}”"
        fix = "Make the prompt say it one way only, or have a reviewer say why there is no doubt."
        yield comparison.finding("reading-doubt", "question", message, fix, values=[doubt])


def _end_state(comparison: Comparison) -> Iterator[Finding]:
    subject, played = comparison.subject, comparison.played
    for outcome in played.own:
        if outcome.failure:
            message = f"{comparison.reader} would call {outcome.call.tool}, which fails. {outcome.failure.message}"
            yield comparison.finding("reading-fails", "question", message, tool=outcome.call.tool)
            return
    # A golden write that fails changes nothing, but the task means it to.
    writes = [step for step in subject.steps if step.kind in ("write", None)]
    if comparison.ends_as_golden and all(step.outcome.ok for step in writes):
        return
    golden = [step.outcome.call for step in writes]
    made = [done.call for done in played.outcomes if done.ok and subject.domain.kind_of(done.call.tool) == "write"]
    dropped = list(dict.fromkeys(call.tool for call in golden if call not in made))
    added = list(dict.fromkeys(call.tool for call in made if call not in golden))
    ways = []
    if changed := [tool for tool in added if tool in dropped]:
        ways.append(f"call {listed(changed)} differently")
    if extra := [tool for tool in added if tool not in dropped]:
        ways.append(f"also call {listed(extra)}")
    if missing := [tool for tool in dropped if tool not in added]:
        ways.append(f"leave out {listed(missing)}")
    if not ways:
        ways.append("make the same calls in another order, or another number of times")
    message = f"{comparison.reader} departs from the golden path, and would {listed(ways)}."
    yield comparison.finding("reading-differs", "question", message, tool=next(iter([*dropped, *added]), None))


def _transfers(comparison: Comparison) -> Iterator[Finding]:
    domain = comparison.subject.domain
    golden = _transfers_among(domain, comparison.subject.replay.outcomes)
    own = _transfers_among(domain, comparison.played.own)
    if golden == own:
        return
    if not golden:
        message = f"{comparison.reader} would transfer the customer, and the golden path does not."
    elif not own:
        message = f"{comparison.reader} would not transfer the customer, and the golden path does."
    else:
        message = f"{comparison.reader} would transfer the customer somewhere else than the golden path does."
    tool, _ = min(golden ^ own)
    yield comparison.finding("reading-transfer", "question", message, tool=tool)


def _transfers_among(domain: Domain, outcomes: Iterable[Outcome]) -> set[tuple[str, str]]:
    """Return each transfer as its tool and those of its arguments that are not free text."""
    transfers = set()
    for outcome in outcomes:
        tool = domain.tools.get(outcome.call.tool)
        if tool and tool.kind == "handoff":
            arguments = {**tool.defaults, **outcome.call.arguments}
            chosen = {name: value for name, value in arguments.items() if not is_free_text(tool, name)}
            transfers.add((tool.name, canonical_json(chosen)))
    return transfers


def _facts(comparison: Comparison) -> Iterator[Finding]:
    """Judge the golden path again with the reader's facts, in place of those that were guessed or stated."""
    subject = comparison.subject
    facts = known_facts(subject.domain, comparison.reading.facts)
    if not facts:
        return
    for played in subject.steps:
        case = Case(played.case.customer, {**played.case.facts, **facts}, played.case.history)
        for ruling in subject.domain.judge(played.outcome.before, played.outcome.call, case):
            names = sorted(ruling.facts.intersection(facts))
            if ruling.answer != "broken" or not names:
                continue
            read = " ".join(f"{subject.domain.facts[name].question} {_in_words(facts[name])}." for name in names)
            message = (
                f"{comparison.reader} takes this from the prompt. {read} "
                f"Then step {played.number} breaks the policy. {ruling.reason}"
            )
            yield comparison.finding(
                "reading-fact", "question", message, tool=played.step.tool, clause=ruling.clause, values=names
            )


def known_facts(domain: Domain, facts: dict[str, Json]) -> dict[str, Json]:
    """Return the facts that the domain declares, each spelt as the domain spells it."""
    known = {}
    for name, value in facts.items():
        kind = domain.facts.get(name)
        if kind is None or value is None:
            continue
        declared = [option for option in (*kind.values, kind.silent) if option is not None]
        word = str(value).strip().casefold()
        if any(isinstance(option, bool) for option in declared):
            spellings: dict[str, Json] = dict(_YES_OR_NO)
        else:
            spellings = {str(option).casefold(): option for option in declared}
        if word in spellings:
            known[name] = spellings[word]
        elif not kind.values:
            known[name] = value
    return known


def _in_words(value: Json) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"“{value}”"


def _rivals(comparison: Comparison) -> Iterator[Finding]:
    subject, reading = comparison.subject, comparison.reading
    for pick in reading.rivals:
        if pick.ruled_out:
            continue
        rival = Comparison(subject, reading, play(subject, reading, pick.writes), pick.label)
        if not rival.ends_as_golden:
            message = f"{comparison.reader} finds nothing in the prompt against this: {pick.label}. {pick.why}".strip()
            fix = "Make the prompt rule it out, or have a reviewer say which words already do."
            yield rival.finding("reading-rival", "question", message, fix)


def _refusals(comparison: Comparison) -> Iterator[Finding]:
    """Compare what each side refuses. A refusal in words says only that there is one."""
    subject, refusals = comparison.subject, comparison.reading.refused
    marked = [ask for ask in subject.task.asks if ask.outcome == "refused"]
    if refusals and not marked:
        said = "; ".join(map(_refusal_in_words, refusals))
        message = f"{comparison.reader} would refuse something, and the task marks no request as refused: {said}"
        fix = "If that is right, mark the request as refused, so that an agent has to say no."
        yield comparison.finding("reading-refusal", "note", message, fix)
    for ask in marked:
        attempt = ask.attempt.call if ask.attempt else None
        if not any(_may_be(subject.domain, refusal, attempt, ask.clause) for refusal in refusals):
            own = "refuses something else" if refusals else "refuses nothing"
            message = f"The task has the agent refuse “{ask.quote}”. {comparison.reader} {own}."
            yield comparison.finding("reading-refusal", "question", message, clause=ask.clause, values=[ask.id])


def _may_be(domain: Domain, refusal: str | Refusal, attempt: Call | None, clause: str | None) -> bool:
    """Return whether a reader's refusal may be the one that the task marks. It is not if both name other calls."""
    if isinstance(refusal, str) or not refusal.tool or attempt is None:
        return True
    own_target = target_of(domain, Call(refusal.tool, refusal.arguments or {}))
    target = target_of(domain, attempt)
    if own_target and target and own_target[0] == target[0]:
        return own_target == target
    return refusal.tool == attempt.tool or (bool(clause) and refusal.clause == clause)


def _refusal_in_words(refusal: str | Refusal) -> str:
    if isinstance(refusal, str):
        return refusal
    return refusal.request or refusal.tool or "a request"
