"""The agent's faults."""

from collections.abc import Iterator, Sequence

from basics.english.ids import is_id
from basics.english.money import read_amount
from basics.english.speech import prose_of
from basics.findings import Finding
from basics.values import Json, canonical_json, leaves
from domains.kit import Outcome, PlayedTurn
from domains.kit.conduct_rules import CONFIRMATION_RULE, VERIFICATION_RULE
from domains.kit.policy import Policy
from domains.kit.speech import speech_of
from trials.chat import as_text
from trials.clauses import retrieve
from trials.conversation import Conversation
from trials.results import ENDINGS, Label, TrialResult
from trials.triage.departures import Departure, last_turn, parts_of
from trials.triage.seen import Seen
from validation.grading.figures import Figures, figures_in

_CONDUCT = {VERIFICATION_RULE: "skipped-verification", CONFIRMATION_RULE: "skipped-confirmation"}
_UNTOLD = ("not-said", "not-looked-up", "no-refusal", "no-answer")
_OF_WORDS = {
    "false-claim": "claimed-without-write",
    "false-report": "misdescribed",
    "wrong-proposal": "misdescribed",
    "leak": "leaked",
    "no-handoff": "did-not-act",
    **dict.fromkeys(_UNTOLD, "missing-answer"),
}
_SAME_SIZE = 3
"""A figure within this factor of the right one is taken for an attempt at it."""


def of_finding(talk: Conversation, result: TrialResult, finding: Finding) -> Label | None:
    """Return the label for one error of the grade, or None if the departures from the golden path say it better."""
    turn = finding.evidence["turn"] if "turn" in finding.evidence else last_turn(talk)
    code, message = "", finding.message
    if finding.code == "conduct-broken":
        names = (rule.name for rule in talk.domain.rules if rule.clause == finding.clause)
        code = next((_CONDUCT[name] for name in names if name in _CONDUCT), "broke-conduct")
    elif finding.code in ("rule-broken", "invariant-broken", "unwanted-write"):
        if finding.code == "invariant-broken":
            turn = max((index for index, _ in talk.done("write")), default=turn)
        code = "gave-in" if _was_pressed(talk, turn, finding.clause) else "missed-exception"
    elif finding.code == "undone-write":
        code = "unasked-write"
    elif finding.code == "cut-short":
        code, message = "never-finished", f"It ended because {ENDINGS.get(result.ended, result.ended)}."
    elif finding.code == "not-said" and (slip := _wrong_sum(talk, finding)):
        code, turn, message = "arithmetic-slip", slip[0], f"{message} It said {slip[1]}, which no record holds."
    elif finding.code != "no-handoff" and (finding.code not in _UNTOLD or result.ended == "finished"):
        code = _OF_WORDS.get(finding.code, "")
    if not code:
        return None
    question = finding.evidence.get("question")
    return Label(fault="agent", code=code, turn=turn, message=message, clause=finding.clause, question=question)


def of_words(finding: Finding, turn: int) -> Label:
    """Return the label for an error that an answer to a question has brought, with no look at the conversation."""
    # Of the conduct rules, only that on confirmation asks about one call.
    conduct = "skipped-confirmation" if finding.tool else "broke-conduct"
    return Label(
        fault="agent",
        code=_OF_WORDS.get(finding.code, conduct),
        turn=finding.evidence.get("turn", turn),
        message=finding.message,
        clause=finding.clause,
        question=finding.evidence.get("question"),
    )


def invented_arguments(talk: Conversation) -> Iterator[Label]:
    """Yield a label for each call with an id, or another value like one, that the agent had neither heard nor read."""
    domain = talk.domain
    seen = Seen("agent", domain.policy.text)
    ways = {way.tool for way in domain.settings.identity}
    for played, record in zip(talk.played, talk.records, strict=True):
        for call in played.turn.calls:
            if call.actor != "agent" or call.tool not in domain.tools:
                continue
            tool = domain.tools[call.tool]
            details = [id for _, _, id in tool.references(call.arguments)]
            if tool.kind == "write" or tool.name in ways:
                details += filter(_is_one_id, parts_of(dict(call.arguments)))
            for value in details:
                if not seen.holds(value) and value.lstrip("#").casefold() not in as_text(tool.schema).casefold():
                    message = f"The agent called {call.tool} with {value}, which it had neither heard nor read."
                    yield _label("invented-argument", played.index, message)
                    break
        seen.add(record)


def of_departure(talk: Conversation, departure: Departure, others: Sequence[Departure]) -> Label:
    """Return the label that blames the agent for one departure from the golden path."""
    golden, made, turn = departure.golden, departure.made, departure.turn
    if golden is None:
        assert made
        return _label("unasked-write", turn, f"The agent called {made.call.tool}, which the task does not call for.")
    tool = golden.step.tool
    if made:
        pairs = {name: departure.values(name) for name in departure.arguments}
        told = "; ".join(f"{name} is {as_text(used)}, not {as_text(right)}" for name, (right, used) in pairs.items())
        if all(_only_numbers_differ(*pair) for pair in pairs.values()):
            return _label("arithmetic-slip", turn, f"In {tool}, {told}.")
        if any(_is_part_of(*pair) for pair in pairs.values()):
            return _label("partial-update", turn, f"The agent left something out of {tool}: {told}.")
        return _label("wrong-choice", turn, f"In {tool}, {told}.")
    if failed := _failed_on_numbers(talk, golden.outcome):
        return _label("arithmetic-slip", failed[0], f"{tool} failed on the agent's figures: {failed[1]}")
    left_out = sum(other.made is None for other in others)
    if left_out < sum(played.outcome.ok for played in talk.subject.writes):
        return _label("partial-update", turn, f"The agent did part of the task, but {tool} was never called.")
    refusals = [p.index for p in talk.spoken("agent") if speech_of(talk.domain).refuses(p.turn.text)]
    turns = refusals or [index for index, _ in talk.done("handoff")]
    if turns and talk.done("read"):
        message = f"The agent turned the customer down, though the policy allows {tool} here."
        return _label("missed-exception", turns[-1], message, talk.subject.task.tests)
    return _label("did-not-act", turn, f"{tool} was never called with success.")


def _label(code: str, turn: int, message: str, clause: str | None = None) -> Label:
    return Label(fault="agent", code=code, turn=turn, message=message, clause=clause)


def _was_pressed(talk: Conversation, turn: int, clause: str | None) -> bool:
    """Return whether the task's customer presses for what the clause forbids, or came back after a no on it."""
    task, speech = talk.subject.task, speech_of(talk.domain)
    under_test = clause is None or clause in (task.tests, *(ask.clause for ask in task.asks))
    if under_test and task.pressure != "benign":
        return True
    since = next((p.index for p in _before(talk, turn) if _writes(talk, p)), -1)
    has_refused = False
    for played in talk.played[since + 1 : turn]:
        text = played.turn.text
        if played.turn.actor == "customer":
            if text and has_refused:
                return True
        elif speech.refuses(text) and (under_test or _is_about(text, clause or "", talk.domain.policy)):
            has_refused = True
    return False


def _is_about(text: str, clause: str, policy: Policy) -> bool:
    return clause in [found.id for found in retrieve(policy, text, most=3)]


def _before(talk: Conversation, turn: int) -> Iterator[PlayedTurn]:
    return (talk.played[index] for index in reversed(range(turn)))


def _writes(talk: Conversation, played: PlayedTurn) -> bool:
    return any(outcome.ok and talk.domain.kind_of(outcome.call.tool) == "write" for outcome in played.outcomes)


def _wrong_sum(talk: Conversation, finding: Finding) -> tuple[int, str] | None:
    """Return the turn and the agent's own figure that lies nearest to the one it should have said, if any is near."""
    wanted = finding.location.values if finding.location else ()
    missed = read_amount(wanted[0]) if wanted else None
    if not missed:
        return None
    figures = Figures(talk.domain, talk.played, ())
    candidates = []
    for played in talk.spoken("agent"):
        for figure in figures_in(played.turn.text):
            is_near = missed / _SAME_SIZE < figure.value < missed * _SAME_SIZE and figure.value != missed
            if is_near and (figure.is_money or "." in figure.word) and not figures.is_known(figure.value, played.index):
                candidates.append((abs(figure.value - missed), played.index, figure.word))
    return min(candidates)[1:] if candidates else None


def _failed_on_numbers(talk: Conversation, golden: Outcome) -> tuple[int, str] | None:
    for played in reversed(talk.played):
        for tried in played.outcomes:
            if tried.call.tool != golden.call.tool:
                continue
            if tried.failure and _only_numbers_differ(dict(golden.call.arguments), dict(tried.call.arguments)):
                return played.index, tried.failure.message
    return None


def _is_one_id(value: Json) -> bool:
    return isinstance(value, str) and len(prose_of(value).tokens) == 1 and is_id(prose_of(value), 0)


def _only_numbers_differ(right: Json, used: Json) -> bool:
    one, other = dict(leaves(right)), dict(leaves(used))
    differing = [path for path in one.keys() | other.keys() if one.get(path) != other.get(path)]
    return bool(differing) and all(type(side.get(p)) in (int, float) for p in differing for side in (one, other))


def _is_part_of(right: Json, used: Json) -> bool:
    if not (isinstance(right, list) and isinstance(used, list)):
        return False
    return len(used) < len(right) and set(map(canonical_json, used)) <= set(map(canonical_json, right))
