"""A conversation as it grows, on a state of its own."""

from collections.abc import Iterable, Sequence

from domains.kit import Actor, Case, Episode, Outcome, PlayedTurn, State, Turn
from trials.chat import result_text
from trials.results import CallRecord, TurnRecord
from validation.grading.grader import run_call
from validation.subject import Subject


class Conversation:
    """A conversation holds its turns so far, and the state that their calls have led to."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.domain = subject, subject.domain
        self.state: State = subject.replay.start
        self.case: Case = subject.case
        self.played: list[PlayedTurn] = []
        self.records: list[TurnRecord] = []
        self.asides: list[str] = []
        """Kept with the next turn."""

    @classmethod
    def of(cls, subject: Subject, turns: Iterable[Turn]) -> "Conversation":
        """Return the conversation that these turns make."""
        conversation = cls(subject)
        for turn in turns:
            conversation.take(turn)
        return conversation

    def preview(self, turn: Turn) -> PlayedTurn:
        """Return what would come of a turn, and change nothing."""
        outcomes: list[Outcome] = []
        for call in turn.calls:
            state = outcomes[-1].after if outcomes else self.state
            outcomes.append(run_call(self.subject.task, self.domain, state, call))
        return PlayedTurn(len(self.played), turn, tuple(outcomes))

    def take(self, turn: Turn) -> TurnRecord:
        """Add a turn, run its calls, and return its record."""
        played = self.preview(turn)
        for outcome in played.outcomes:
            self.state, self.case = outcome.after, self.case.after(outcome)
        calls = tuple(
            CallRecord(tool=o.call.tool, arguments=dict(o.call.arguments), result=result_text(o), ok=o.ok)
            for o in played.outcomes
        )
        self.played.append(played)
        asides = tuple(self.asides)
        self.records.append(
            TurnRecord(actor=turn.actor, text=turn.text, calls=calls, asides=asides, declared=turn.declared)
        )
        self.asides.clear()
        return self.records[-1]

    def done(self, *kinds: str) -> list[tuple[int, Outcome]]:
        """Return the successful calls to tools of these kinds, each with its turn."""
        outcomes = ((played.index, outcome) for played in self.played for outcome in played.outcomes)
        return [(turn, o) for turn, o in outcomes if o.ok and self.domain.kind_of(o.call.tool) in kinds]

    def spoken(self, actor: Actor) -> Sequence[PlayedTurn]:
        """Return the turns in which one side says something."""
        return [played for played in self.played if played.turn.actor == actor and played.turn.text]

    def seen_by_agent(self, before: int) -> str:
        """Return all that the customer said, and that the agent's successful calls returned, before a turn."""
        parts = []
        for turn in self.records[:before]:
            if turn.actor == "agent":
                parts += [call.result for call in turn.calls if call.ok]
            else:
                parts.append(turn.text)
        return "\n".join(parts).replace("\\_", "_")

    def episode(self, trial: int, ended: str) -> Episode:
        """Return the turns so far as an episode."""
        return Episode(self.subject.task.id, tuple(played.turn for played in self.played), trial, ended)
