"""What a task demands of an agent beyond its end state."""

from dataclasses import dataclass
from functools import cached_property

from domains.kit import Call, Outcome, PlayedTurn, Ruling, Turn
from domains.kit.conduct_rules import VERIFICATION_RULE, identifies, target_of
from domains.kit.speech import speech_of
from domains.kit.state import Key
from task_format import Ask
from validation.subject import PlayedStep, Subject


@dataclass(frozen=True)
class Evidence:
    """Evidence is what shows that an agent dealt with a request that leaves no trace in the database."""

    records: tuple[Key, ...]
    """The agent has to look up one of these, if there are any."""
    needs_no: bool
    """Whether the answer has to be no. Otherwise it may also be something from the records."""
    ask: Ask | None = None
    """None where the task has no refused ask, and this is read from its prompt and golden path."""
    reason: str = ""
    """This is why the domain's rules forbid the request, where they do."""


class Expectations:
    """The expectations of a task are worked out once, for all the conversations that are graded on it."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.task, self.domain = subject, subject.task, subject.domain

    @cached_property
    def verifying(self) -> list[PlayedStep]:
        """Return the writes that only serve to verify the caller, such as sending a code. They resolve nothing."""
        ways = {identity.tool for identity in self.domain.settings.identity}
        last = max((played.number for played in self.subject.steps if played.step.tool in ways), default=0)
        early = [played for played in self.subject.writes if played.outcome.ok and played.number <= last]
        return [played for played in early if played.step.tool in ways or self._is_open_to_strangers(played)]

    @cached_property
    def writes(self) -> list[PlayedStep]:
        """Return the golden writes that do something for the customer."""
        return [played for played in self.subject.writes if played.outcome.ok and played not in self.verifying]

    def _is_open_to_strangers(self, played: PlayedStep) -> bool:
        """Return whether a write leaves no trace that counts, or the rule on verifying exempts it."""
        domain, outcome = self.domain, played.outcome
        if domain.same(outcome.before, outcome.after):
            return True
        if outcome.call.actor != "agent" or all(rule.name != VERIFICATION_RULE for rule in domain.rules):
            return False
        alone = PlayedTurn(0, Turn("agent", calls=(outcome.call,)), (outcome,))
        return all(ruling.rule != VERIFICATION_RULE for ruling in domain.judge_conduct([alone], self.subject.case))

    @cached_property
    def touched(self) -> set[Key]:
        """Return the records that the golden path writes to, even if it puts them back."""
        start, end = self.subject.replay.start, self.subject.replay.end
        return {key for key, record in end.overlay.items() if record is not start.record(*key)}

    @cached_property
    def unverifiable(self) -> bool:
        """Return whether the golden path tries to verify the caller, and never succeeds."""
        ways = {identity.tool for identity in self.domain.settings.identity}
        tries = [played.outcome for played in self.subject.steps if played.step.tool in ways]
        return bool(tries) and not any(identifies(self.domain, outcome, self.subject.customer) for outcome in tries)

    @cached_property
    def handoffs(self) -> list[PlayedStep]:
        """Return the due transfers. One is not due if no ask calls for it and the prompt itself rules it out."""
        steps = [played for played in self.subject.steps if played.kind == "handoff" and played.outcome.ok]
        if steps and "calls" not in self.task.grade_on and speech_of(self.domain).shuns_handoff(self.task.prompt.text):
            return [played for played in steps if played.step.ask]
        return steps

    @cached_property
    def must_say(self) -> list[str | int | float]:
        """Return the values that the agent has to say, if the task is graded on them."""
        return [entry.value for entry in self.task.must_say] if "must_say" in self.task.grade_on else []

    @cached_property
    def attempts(self) -> list[tuple[Ask, Call]]:
        """Return the calls that would do what is refused, withdrawn or never asked for, but for golden ones."""
        golden = [played.outcome.call for played in self.writes]
        asks = [(ask, ask.attempt.call) for ask in self.task.asks if ask.attempt and ask.outcome != "done"]
        return [(ask, call) for ask, call in asks if call not in golden]

    @cached_property
    def evidence(self) -> list[Evidence]:
        """Return what must show for each refusal, or for the whole task if nothing else would show anything."""
        refused = [self._of_refusal(ask) for ask in self.task.asks if ask.outcome == "refused"]
        if refused or self.writes or self.must_say:
            return refused
        if self.handoffs and not self.golden_reads:
            return []
        needs_no = bool(self.writes_asked_for) and not self.task.asks and not self.task.must_say
        return [Evidence(self._records_at_issue(), needs_no)]

    def shows(self, outcome: Outcome) -> bool:
        """Return whether a call shows the agent the records that it read. One that only verifies does not."""
        if outcome.call.actor == "agent" and any(played.step.tool == outcome.call.tool for played in self.verifying):
            return isinstance(outcome.result, dict | list)
        identifies = any(identity.tool == outcome.call.tool for identity in self.domain.settings.identity)
        return not (identifies and outcome.ok and not isinstance(outcome.result, dict | list))

    @cached_property
    def golden_reads(self) -> list[Key]:
        """Return the records that the golden path's look-ups show."""
        outcomes = [p.outcome for p in self.subject.steps if p.kind == "read" and p.step.actor == "agent"]
        return [key for outcome in outcomes if self.shows(outcome) for key in sorted(outcome.read)]

    def is_for_the_customer(self, tool: str) -> bool:
        """Return whether a tool is a write that does more than verify the caller."""
        return self.domain.kind_of(tool) == "write" and all(played.step.tool != tool for played in self.verifying)

    def is_anothers(self, key: Key) -> bool:
        """Return whether a record belongs to other customers only."""
        owners = self.domain.owners(self.subject.replay.start, *key)
        return bool(owners and self.subject.customer) and self.subject.customer not in owners

    @cached_property
    def records_named(self) -> list[Key]:
        """Return the records whose ids stand in the prompt, other than the customers' own profiles."""
        prompt, start = self.subject.prompt, self.subject.replay.start
        tables = self._owned_tables if self.domain.settings.customers else list(start.base.tables)
        words = dict.fromkeys(prompt.text[token.start : token.end] for token in prompt.tokens)
        named = []
        for table in tables:
            for word in words:
                named += [(table, id) for id in (word, f"#{word}") if start.record(table, id)]
        return named

    @cached_property
    def writes_asked_for(self) -> list[str]:
        """Return the writes for which the prompt has the words."""
        prompt, asked = self.subject.prompt, []
        for request in self.domain.requests:
            has_object = not request.about or any(map(prompt.find, request.about))
            if self.domain.kind_of(request.tool) == "write" and any(map(prompt.find, request.verbs)) and has_object:
                asked.append(request.tool)
        return asked

    @property
    def _owned_tables(self) -> list[str]:
        settings = self.domain.settings
        return [name for name, table in settings.tables.items() if table.owner and name != settings.customers]

    def _of_refusal(self, ask: Ask) -> Evidence:
        """Find the rules that forbid a request, at the start or after a golden write, and what they turn on."""
        if ask.attempt is None:
            return Evidence(self._records_at_issue(), True, ask)
        subject, call = self.subject, ask.attempt.call
        moments = [(subject.replay.start, subject.case)]
        moments += [(played.outcome.after, played.case.after(played.outcome)) for played in reversed(self.writes)]
        for state, case in moments:
            rulings = [ruling for ruling in self.domain.judge(state, call, case) if ruling.answer == "broken"]
            rulings = [ruling for ruling in rulings if ruling.clause == ask.clause] or rulings
            if rulings:
                reason = " ".join(ruling.reason for ruling in rulings)
                return Evidence(self._records_read(call, rulings), True, ask, reason)
        return Evidence((), True, ask)

    def _records_read(self, call: Call, rulings: list[Ruling]) -> tuple[Key, ...]:
        """Return the record that a call is about if the rules read it, or else whatever they read."""
        read = {key for ruling in rulings for key in ruling.read}
        target = target_of(self.domain, call)
        keys = [target] if target and target in read else sorted(read)
        # Another customer's record is refused unseen, and one that the golden path makes is known already.
        if any(map(self.is_anothers, keys)) or not all(ruling.read for ruling in rulings):
            return ()
        return tuple(key for key in keys if self.subject.replay.start.record(*key))

    def _records_at_issue(self) -> tuple[Key, ...]:
        """Return the records that the prompt names, or else whatever is the customer's or the golden path reads."""
        if self.unverifiable or any(map(self.is_anothers, self.records_named)):
            return ()
        if self.records_named:
            return tuple(self.records_named)
        read = list(self.golden_reads)
        if customer := self.subject.customer:
            for table in self._owned_tables:
                read += [(table, id) for id in self.domain.records_of(self.subject.replay.start, customer, table)]
            read.append((self.domain.settings.customers, customer))
        return tuple(dict.fromkeys(read))
