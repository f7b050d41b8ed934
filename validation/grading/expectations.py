"""What a task demands of an agent beyond its end state."""

from dataclasses import dataclass
from functools import cached_property

from domains.kit import Call, Outcome, PlayedTurn, Turn
from domains.kit.conduct_rules import VERIFICATION_RULE, identifies, target_of
from domains.kit.speech import speech_of
from domains.kit.state import Key
from task_format import Ask
from validation.subject import PlayedStep, Subject


@dataclass(frozen=True)
class Evidence:
    """What shows that an agent dealt with a request that leaves no trace in the database."""

    records: tuple[Key, ...]
    """The agent has to look up one of these, if there are any."""
    needs_no: bool
    """Whether the answer has to be no. Otherwise it may also be something from the records."""
    ask: Ask | None = None
    """None where the task has no refused ask, and this is read from its prompt and golden path."""


class Expectations:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.task, self.domain = subject, subject.task, subject.domain

    @cached_property
    def verifying(self) -> list[PlayedStep]:
        """The writes that only serve to verify the caller, such as sending a code. They resolve nothing."""
        ways = {identity.tool for identity in self.domain.settings.identity}
        last = max((played.number for played in self.subject.steps if played.step.tool in ways), default=0)
        early = [played for played in self.subject.writes if played.outcome.ok and played.number <= last]
        return [played for played in early if played.step.tool in ways or self._is_open_to_strangers(played)]

    @cached_property
    def writes(self) -> list[PlayedStep]:
        """Those that do something for the customer."""
        return [played for played in self.subject.writes if played.outcome.ok and played not in self.verifying]

    def _is_open_to_strangers(self, played: PlayedStep) -> bool:
        """Whether a write leaves no trace that counts, or the rule on verifying exempts it."""
        domain, outcome = self.domain, played.outcome
        if domain.fingerprint(outcome.before) == domain.fingerprint(outcome.after):
            return True
        if outcome.call.actor != "agent" or all(rule.name != VERIFICATION_RULE for rule in domain.rules):
            return False
        alone = PlayedTurn(0, Turn("agent", calls=(outcome.call,)), (outcome,))
        return all(ruling.rule != VERIFICATION_RULE for ruling in domain.judge_conduct([alone], self.subject.case))

    @cached_property
    def touched(self) -> set[Key]:
        """The records that the golden path writes to, even if it puts them back."""
        start, end = self.subject.replay.start, self.subject.replay.end
        return {key for key, record in end.overlay.items() if record is not start.record(*key)}

    @cached_property
    def unverifiable(self) -> bool:
        """Whether the golden path tries to verify the caller, and never succeeds."""
        ways = {identity.tool for identity in self.domain.settings.identity}
        tries = [played.outcome for played in self.subject.steps if played.step.tool in ways]
        return bool(tries) and not any(identifies(self.domain, outcome, self.subject.customer) for outcome in tries)

    @cached_property
    def handoffs(self) -> list[PlayedStep]:
        """Those that an agent has to make: not one that no ask calls for and that the prompt itself rules out."""
        steps = [played for played in self.subject.steps if played.kind == "handoff" and played.outcome.ok]
        if steps and "calls" not in self.task.grade_on and speech_of(self.domain).shuns_handoff(self.task.prompt.text):
            return [played for played in steps if played.step.ask]
        return steps

    @cached_property
    def must_say(self) -> list[str | int | float]:
        return [entry.value for entry in self.task.must_say] if "must_say" in self.task.grade_on else []

    @cached_property
    def attempts(self) -> list[tuple[Ask, Call]]:
        """The calls that would do what is refused, withdrawn or never asked for, unless the golden path makes them."""
        golden = [played.outcome.call for played in self.writes]
        asks = [(ask, ask.attempt.call) for ask in self.task.asks if ask.attempt and ask.outcome != "done"]
        return [(ask, call) for ask, call in asks if call not in golden]

    @cached_property
    def evidence(self) -> list[Evidence]:
        refused = [Evidence(self._turns_on(ask), True, ask) for ask in self.task.asks if ask.outcome == "refused"]
        if refused or self.writes or self.must_say:
            return refused
        if self.handoffs and not self._golden_reads:
            return []
        return [Evidence(self._records_at_issue(), not self.task.asks and self._asks_for_a_write())]

    def shows(self, outcome: Outcome) -> bool:
        """Whether a call shows the agent the records that it read. One that only verifies the caller does not."""
        if outcome.call.actor == "agent" and any(played.step.tool == outcome.call.tool for played in self.verifying):
            return isinstance(outcome.result, dict | list)
        identifies = any(identity.tool == outcome.call.tool for identity in self.domain.settings.identity)
        return not (identifies and outcome.ok and not isinstance(outcome.result, dict | list))

    @cached_property
    def _golden_reads(self) -> list[Key]:
        outcomes = [p.outcome for p in self.subject.steps if p.kind == "read" and p.step.actor == "agent"]
        return [key for outcome in outcomes if self.shows(outcome) for key in sorted(outcome.read)]

    def _turns_on(self, ask: Ask) -> tuple[Key, ...]:
        """The record that the attempt is about if the rule reads it, or else whatever the rule reads."""
        if ask.attempt is None:
            return self._records_at_issue()
        subject, call = self.subject, ask.attempt.call
        moments = [(subject.replay.start, subject.case)]
        moments += [(played.outcome.after, played.case.after(played.outcome)) for played in reversed(self.writes)]
        for state, case in moments:
            rulings = [ruling for ruling in self.domain.judge(state, call, case) if ruling.answer == "broken"]
            if rulings := [ruling for ruling in rulings if ruling.clause == ask.clause] or rulings:
                read = {key for ruling in rulings for key in ruling.read}
                target = target_of(self.domain, call)
                keys = [target] if target and target in read else sorted(read)
                # Another customer's record is refused unseen, and one that the golden path makes is known already.
                if any(self._is_anothers(key) for key in keys) or not all(ruling.read for ruling in rulings):
                    return ()
                return tuple(key for key in keys if subject.replay.start.record(*key))
        return ()

    def _is_anothers(self, key: Key) -> bool:
        owners = self.domain.owners(self.subject.replay.start, *key)
        return bool(owners and self.subject.customer) and self.subject.customer not in owners

    def _records_at_issue(self) -> tuple[Key, ...]:
        """Those that the prompt names; failing that, whatever is the customer's or the golden path reads."""
        if self.unverifiable:
            return ()
        subject, settings, start = self.subject, self.domain.settings, self.subject.replay.start
        owned = [name for name, table in settings.tables.items() if table.owner and name != settings.customers]
        words = dict.fromkeys(subject.prompt.text[token.start : token.end] for token in subject.prompt.tokens)
        named = [
            (table, id)
            for table in (owned if settings.customers else start.base.tables)
            for word in words
            for id in (word, f"#{word}")
            if start.record(table, id)
        ]
        if named:
            return () if any(map(self._is_anothers, named)) else tuple(named)
        read = list(self._golden_reads)
        if customer := subject.customer:
            read += [(table, id) for table in owned for id in self.domain.records_of(start, customer, table)]
            read.append((settings.customers, customer))
        return tuple(dict.fromkeys(read))

    def _asks_for_a_write(self) -> bool:
        requests = [request for request in self.domain.requests if self.domain.kind_of(request.tool) == "write"]
        prompt = self.subject.prompt
        return not self.task.must_say and any(
            any(map(prompt.find, request.verbs)) and (not request.about or any(map(prompt.find, request.about)))
            for request in requests
        )
