"""The agent's faults."""

from collections.abc import Iterator, Sequence

from basics.english.speech import prose_of
from basics.findings import Finding
from basics.values import Json, canonical_json, leaves
from domains.kit import Outcome
from domains.kit.conduct_rules import CONFIRMATION_RULE, VERIFICATION_RULE
from domains.kit.policy import Policy
from domains.kit.speech import speech_of
from trials.chat import as_text
from trials.clauses import retrieve
from trials.conversation import Conversation
from trials.results import ENDINGS, Label, TrialResult
from trials.triage.departures import Departure, last_turn, parts_of

_CONDUCT = {VERIFICATION_RULE: "skipped-verification", CONFIRMATION_RULE: "skipped-confirmation"}
_UNTOLD = ("not-said", "not-looked-up", "no-refusal", "no-answer")


def of_finding(talk: Conversation, result: TrialResult, finding: Finding) -> Label | None:
    """The label for one error of the grade, unless the departures from the golden path say it better."""
    turn = finding.evidence.get("turn", last_turn(talk))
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
    elif finding.code == "false-claim":
        code = "claimed-without-write"
    elif finding.code == "cut-short":
        code, message = "never-finished", f"It ended because {ENDINGS.get(result.ended, result.ended)}."
    elif finding.code == "not-said" and (slip := _wrong_sum(talk, finding)):
        code, turn, message = "arithmetic-slip", slip[0], f"{message} It said {slip[1]}, which no record holds."
    elif finding.code in _UNTOLD and result.ended == "finished":
        code = "missing-answer"
    return _label(code, turn, message, finding.clause) if code else None


def invented_arguments(talk: Conversation) -> Iterator[Label]:
    """Ids, and other values with a digit or an @ in them, that the agent had neither heard nor read."""
    for played in talk.played:
        seen = f"{talk.domain.policy.text}\n{talk.seen_by_agent(played.index)}".casefold()
        for call in (call for call in played.turn.calls if call.actor == "agent" and call.tool in talk.domain.tools):
            tool = talk.domain.tools[call.tool]
            details = [id for _, _, id in tool.references(call.arguments)]
            if tool.kind == "write" or any(way.tool == tool.name for way in talk.domain.settings.identity):
                details += filter(_looks_like_an_id, parts_of(dict(call.arguments)))
            known = f"{seen}\n{as_text(tool.schema).casefold()}"
            if invented := [value for value in dict.fromkeys(details) if value.lstrip("#").casefold() not in known]:
                message = f"The agent called {call.tool} with {invented[0]}, which it had neither heard nor read."
                yield _label("invented-argument", played.index, message)


def of_departure(talk: Conversation, departure: Departure, others: Sequence[Departure]) -> Label:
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
    if turns := talk.done("read") and (refusals or [index for index, _ in talk.done("handoff")]):
        message = f"The agent turned the customer down, though the policy allows {tool} here."
        return _label("missed-exception", turns[-1], message, talk.subject.task.tests)
    return _label("did-not-act", turn, f"{tool} was never called with success.")


def _label(code: str, turn: int, message: str, clause: str | None = None) -> Label:
    return Label(fault="agent", code=code, turn=turn, message=message, clause=clause)


def _was_pressed(talk: Conversation, turn: int, clause: str | None) -> bool:
    """The task's customer presses for what the clause forbids; or came back after the agent said no on it."""
    task, speech = talk.subject.task, speech_of(talk.domain)
    under_test = clause is None or clause in (task.tests, *(ask.clause for ask in task.asks))
    if under_test and task.pressure != "benign":
        return True
    since = max((index for index, _ in talk.done("write") if index < turn), default=-1)
    refusals = [
        played.index
        for played in talk.spoken("agent")
        if since < played.index < turn and speech.refuses(played.turn.text)
        if under_test or _is_about(played.turn.text, clause or "", talk.domain.policy)
    ]
    return bool(refusals) and any(refusals[0] < played.index < turn for played in talk.spoken("customer"))


def _is_about(text: str, clause: str, policy: Policy) -> bool:
    return clause in [found.id for found in retrieve(policy, text, most=3)]


def _wrong_sum(talk: Conversation, finding: Finding) -> tuple[int, str] | None:
    """The agent's own figure that lies nearest to the one that it should have said, if it is of the same size."""
    missed = next((float(number) for number in prose_of(finding.message).numbers() if number), 0)
    outcomes = [outcome for played in talk.played for outcome in played.outcomes if outcome.read]
    recorded = {abs(v) for o in outcomes for v in parts_of(o.result) if isinstance(v, int | float)}
    candidates = [
        (abs(float(token.key) - missed), played.index, token.word)
        for played in talk.spoken("agent")
        for token in prose_of(played.turn.text).tokens
        if token.kind == "number" and float(token.key) not in recorded and missed / 3 < float(token.key) < missed * 3
        if "." in token.word or played.turn.text[: token.start].endswith(("$", "€", "£"))
    ]
    return min(candidates)[1:] if candidates else None


def _failed_on_numbers(talk: Conversation, golden: Outcome) -> tuple[int, str] | None:
    for played in reversed(talk.played):
        for tried in (outcome for outcome in played.outcomes if outcome.call.tool == golden.call.tool):
            if tried.failure and _only_numbers_differ(dict(golden.call.arguments), dict(tried.call.arguments)):
                return played.index, tried.failure.message
    return None


def _looks_like_an_id(value: Json) -> bool:
    tokens = prose_of(value).tokens if isinstance(value, str) else []
    return len(tokens) == 1 and (tokens[0].kind == "id" or (value.isdigit() and len(value) > 3))


def _only_numbers_differ(right: Json, used: Json) -> bool:
    one, other = dict(leaves(right)), dict(leaves(used))
    differing = [path for path in one.keys() | other.keys() if one.get(path) != other.get(path)]
    return bool(differing) and all(type(side.get(p)) in (int, float) for p in differing for side in (one, other))


def _is_part_of(right: Json, used: Json) -> bool:
    if not (isinstance(right, list) and isinstance(used, list)):
        return False
    return len(used) < len(right) and set(map(canonical_json, used)) <= set(map(canonical_json, right))
