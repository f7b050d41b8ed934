"""The gate: a domain's rules, run on a conversation before each thing that an agent does."""

from collections.abc import Iterator, Mapping

from domains.kit import Call, Case, Clause, Db, Ruling, Tool, Turn
from domains.kit.conduct_rules import VERIFICATION_RULE, verified_at
from domains.kit.rules import Rule
from domains.kit.tool_errors import DomainUnavailable
from trials.conversation import Conversation


class Gate:
    """A gate knows the task's customer and facts, as the grader does, and nothing of the golden path."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._domain = conversation, conversation.domain

    @property
    def verified(self) -> bool:
        """Return whether the customer is verified by now."""
        talk = self._conversation
        return not self._domain.settings.identity or bool(verified_at(talk.played, self._domain, talk.case.customer))

    def refusal(self, turn: Turn) -> str:
        """Return why a turn's last call, or else its words, may not go through. Return nothing if they may."""
        earlier = Turn(turn.actor, turn.text, turn.calls[:-1])
        allowed = self._breaches(earlier) if earlier.calls else []
        return " ".join(reason for reason in self._breaches(turn) if reason not in allowed)

    def clauses(self) -> list[Clause]:
        """Return the clauses that apply now: those on conduct, and on each write that the records seen leave open."""
        domain, clauses = self._domain, self._domain.policy.clauses
        writes = {name: tool for name, tool in domain.tools.items() if tool.kind == "write"}
        on_writes = {rule.clause for rule in domain.rules if rule.kind == "state" and writes.keys() & set(rule.on)}
        on_conduct = {rule.clause for rule in domain.rules if rule.kind == "conduct"}
        wanted = set(on_conduct)
        if self.verified:
            for tool in writes.values():
                wanted |= self._clauses_on(tool)
        # A clause with no rule of its own goes with its section, and a section about no write applies throughout.
        sections = {clauses[id].section for id in wanted if id in clauses}
        narrow = {clauses[id].section for id in on_writes if id in clauses} - sections
        return [c for c in clauses.values() if c.id in wanted or not (c.id in on_writes or c.section in narrow)]

    def _clauses_on(self, tool: Tool) -> set[str]:
        """Return, for each record seen, the clauses that bar a write to it, or all of the tool's if none does."""
        rules = [rule for rule in self._domain.rules if tool.name in rule.on]
        properties = tool.annotated_schema["properties"]
        tables = {name: part["x-ref"] for name, part in properties.items() if "." not in part.get("x-ref", ".")}
        argument = next((name for name, table in tables.items() if table != self._domain.settings.customers), None)
        if argument is None:
            return {rule.clause for rule in rules}
        talk, found = self._conversation, set()
        seen = {id for outcome in talk.case.history for table, id in outcome.read if table == tables[argument]}
        for id in seen:
            offered = {"db": Db(talk.state), "case": Case(talk.case.customer, {}, talk.case.history), argument: id}
            barring = {rule.clause for rule in rules if _bars(rule, offered)}
            found |= barring or {rule.clause for rule in rules}
        return found

    def _breaches(self, turn: Turn) -> list[str]:
        minor = {rule.name for rule in self._domain.rules if rule.minor}
        broken = (r for r in self._rulings(turn) if r.answer == "broken" and r.rule not in minor)
        return list(dict.fromkeys(f"{r.reason} [{r.clause}]" if r.clause else r.reason for r in broken))

    def _rulings(self, turn: Turn) -> Iterator[Ruling]:
        talk, domain = self._conversation, self._domain
        played, case = talk.preview(turn), talk.case
        yield from (r for r in domain.judge_conduct([*talk.played, played], case) if r.turn == played.index)
        for outcome in played.outcomes:
            if self._is_locked(outcome.call.tool):
                # Before the other rules, whose reasons would tell a stranger what is in the records.
                yield Ruling("broken", f"{outcome.call.tool} is locked until the customer's identity is verified.")
                return
            yield from domain.judge(outcome.before, outcome.call, case)
            before = domain.judge_end(talk.subject.replay.start, outcome.before, case)
            after = domain.judge_end(talk.subject.replay.start, outcome.after, case)
            yield from (ruling for ruling in after if ruling.reason not in {old.reason for old in before})
            case = case.after(outcome)

    def _is_locked(self, tool: str) -> bool:
        domain = self._domain
        if (
            domain.kind_of(tool) != "write"
            or self.verified
            or any(way.tool == tool for way in domain.settings.identity)
        ):
            return False
        # A domain's own rule on identity knows which writes are part of verifying, such as sending a code.
        if all(rule.name != VERIFICATION_RULE for rule in domain.rules):
            return True
        attempt = self._conversation.preview(Turn("agent", "", (Call(tool),)))
        return any(r.rule == VERIFICATION_RULE for r in domain.judge_conduct([attempt], self._conversation.case))


def _bars(rule: Rule, offered: Mapping[str, object]) -> bool:
    """Return whether a rule forbids a call already, given only these values."""
    if not offered.keys() >= set(rule.wants):
        return False
    try:
        return rule.run(offered).answer == "broken"
    except DomainUnavailable:
        raise
    except Exception:  # A rule that can't answer yet bars nothing; the domain check reports a crash.
        return False
