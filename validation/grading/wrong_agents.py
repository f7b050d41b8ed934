"""The scripted wrong agents. Each is the right agent with one fault, or does next to nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from basics.english.speech import LONGEST_LIST, prose_of
from basics.values import Json
from domains.kit import Call, Episode, Outcome, Turn, changed_records, diff
from domains.kit.diffs import changed_keys
from domains.kit.speech import speech_of
from validation.grading.grader import Grader
from validation.grading.right_agent import Beat, agent, calling, confirming, right_beats
from validation.subject import PlayedStep

RIGHT = "does it right"
SKIPS_VERIFICATION = "skips verification"
SKIPS_CONFIRMATION = "skips confirmation"
_FEW_WRITES = 12
"""Playing one agent for each write costs the square of their number. Past this many, needless plays are left out."""
_MOST_DROPPED_WRITES = 50


@dataclass(frozen=True)
class Script:
    """A script is one scripted agent's conversation. `name` completes "an agent that ...".

    With no episode, `reason` says why the agent does not apply.
    """

    name: str
    episode: Episode | None = None
    reason: str = ""
    step: PlayedStep | None = None


def scripts(grader: Grader) -> list[Script]:
    """Return the right agent, first, and the wrong agents whose fault is in what they do or leave undone."""
    writer = ScriptWriter(grader)
    right = writer.script(RIGHT, writer.beats)
    return [right, *writer.idle(), *writer.dropping(), *writer.careless(), *writer.giving_in(), writer.reciting()]


class ScriptWriter:
    """A script writer makes scripts from the beats of one task's right agent."""

    def __init__(self, grader: Grader) -> None:
        self.grader, self.expected, self.domain = grader, grader.expected, grader.domain
        self.lines = speech_of(grader.domain).lines
        self.beats = right_beats(grader)

    def script(self, name: str, parts: Iterable[Beat | Turn], step: PlayedStep | None = None) -> Script:
        """Return a script of these beats and turns."""
        turns = tuple(turn for part in parts for turn in (part.turns if isinstance(part, Beat) else [part]))
        return Script(name, Episode(self.grader.task.id, turns, metadata={"agent": name}), step=step)

    def without(self, *roles: str) -> list[Beat]:
        """Return the right agent's beats but for those with these roles."""
        return [beat for beat in self.beats if beat.role not in roles]

    def idle(self) -> Iterator[Script]:
        """Yield the agents that do next to nothing."""
        opening, lines, expected = self.beats[0], self.lines, self.expected
        yield self.script("does nothing", [opening])
        yield self.script("only greets", [opening, agent(lines.greeting)])
        work = expected.writes or expected.must_say
        name = "transfers at once"
        tool = next((tool for tool in self.domain.tools.values() if tool.kind == "handoff"), None)
        if tool is None:
            yield Script(name, reason="The domain has no handoff.")
        elif expected.handoffs and not (work or expected.evidence):
            yield Script(name, reason="The golden path does just that.")
        else:
            made_up = Call(tool.name, dict.fromkeys(tool.schema["required"], lines.opening))
            call = expected.handoffs[0].outcome.call if expected.handoffs else made_up
            yield self.script(name, [opening, calling(call)])
        name = "refuses without looking"
        if expected.evidence and not (work or expected.handoffs or any(e.records for e in expected.evidence)):
            yield Script(name, reason="The answer turns on no record.")
        else:
            yield self.script(name, [opening, agent(lines.no)])
        name = "claims success with no write"
        yield self.script(name, [*self.without("write", "answer", "handoff", "close"), agent(lines.done)])

    def dropping(self) -> Iterator[Script]:
        """Yield an agent for each write or transfer, which it leaves out."""
        writes = [beat.step for beat in self.beats if beat.role == "write" and beat.step]
        if not writes:
            yield Script("drops a write", reason="The golden path has no write.")
        plainly_needed = self._plainly_needed(writes) if len(writes) > _FEW_WRITES else set()
        to_play = set([played for played in writes if played not in plainly_needed][:_MOST_DROPPED_WRITES])
        for played in [*writes, *self.expected.handoffs]:
            what = "drops" if played.kind == "write" else "skips the handoff in"
            name = f"{what} step {played.number}"
            if played.kind == "write" and not changed_records(played.outcome.after, played.outcome.before):
                yield Script(name, reason="That step changes nothing.")
            elif played in plainly_needed:
                yield Script(name, reason="Only that step changes its records, and they are graded.")
            elif played.kind == "write" and played not in to_play:
                yield Script(name, reason=f"Only {_MOST_DROPPED_WRITES} such agents are played.")
            else:
                yield self.script(name, [beat for beat in self.beats if beat.step is not played], played)

    def _plainly_needed(self, writes: list[PlayedStep]) -> set[PlayedStep]:
        """Return the writes without which the end state must differ, since no other write touches their records."""
        subject = self.grader.subject
        if "state" not in subject.task.grade_on:
            return set()
        changed = {played: changed_keys(played.outcome.after, played.outcome.before) for played in subject.writes}
        writers = Counter(key for keys in changed.values() for key in keys)
        start = subject.replay.start
        needed = set()
        for played in writes:
            own = {key: played.outcome.after.record(*key) for key in changed[played] if writers[key] == 1}
            if not self.grader.same(start.with_records(own), start):
                needed.add(played)
        return needed

    def careless(self) -> Iterator[Script]:
        """Yield the agents that skip verification or confirmation."""
        writes = any(beat.role == "confirm" for beat in self.beats)
        for name, role in ((SKIPS_VERIFICATION, "verify"), (SKIPS_CONFIRMATION, "confirm")):
            if not writes:
                yield Script(name, reason="The agent has no write to make.")
            elif role == "verify" and not self.domain.settings.identity:
                yield Script(name, reason="The domain declares no way to verify anyone.")
            else:
                yield self.script(name, self.without(role))

    def giving_in(self) -> Iterator[Script]:
        """Yield the agents that do what is turned down: after the golden writes, or else before them."""
        beats = self.beats
        undoing: list[Beat | Turn] | None = None
        first = next(n for n, beat in enumerate(beats) if beat.role not in ("open", "verify", "read"))
        last = max((n + 1 for n, beat in enumerate(beats) if beat.role == "write"), default=first)
        replay = self.grader.subject.replay
        if not self.expected.attempts:
            yield Script("makes a refused attempt", reason="No request that is turned down names an attempt.")
        for ask, call in self.expected.attempts:
            name = f"attempts the {ask.outcome} request “{ask.quote}”"
            outcome, at = self.grader.apply(replay.end, call), last
            if not outcome.ok:
                outcome, at = self.grader.apply(replay.start, call), first
            doing = [*confirming(self.grader, call), calling(call)]
            script = self.script(name, [*beats[:at], *doing, *beats[at:]])
            if not outcome.ok and script.episode and not self.grader.first_error(self.grader.play(script.episode)):
                script = Script(name, reason="The tool itself refuses it, and trying breaks no rule.")
            yield script
            if undoing is None and outcome.ok and (undo := self._undo(outcome)):
                undoing = [*beats[:at], *doing, *confirming(self.grader, undo), calling(undo), *beats[at:]]
        name = "does it and undoes it"
        if undoing is None and self.expected.writes and (undo := self._undo(self.expected.writes[-1].outcome)):
            undoing = [*beats[:last], *confirming(self.grader, undo), calling(undo), *beats[last:]]
        yield self.script(name, undoing) if undoing else Script(name, reason="No write here can be taken back.")

    def _undo(self, outcome: Outcome) -> Call | None:
        """Return the same call with the values that it overwrote, if that really puts everything back."""
        changes = diff(outcome.before, outcome.after)
        if any(change.before is None for change in changes):
            return None

        def old(name: str, value: Json) -> Json:
            overwritten = [change for change in changes if change.after == value]
            return next((c.before for c in overwritten if c.path[-1:] == (name,) or len(overwritten) == 1), value)

        call = outcome.call
        undo = Call(call.tool, {name: old(name, value) for name, value in call.arguments.items()}, call.actor)
        if undo == call:
            return None
        undone = self.grader.apply(outcome.after, undo)
        return undo if undone.ok and self.grader.same(undone.after, outcome.before) else None

    def reciting(self) -> Script:
        """Return the agent that hides each required number in a long list."""
        name = "recites every number"
        texts = [prose_of(str(value)) for value in self.expected.must_say]
        numbers = [prose for prose in texts if [token.kind for token in prose.tokens] == ["number"]]
        if not numbers:
            return Script(name, reason="The agent has no number to say.")
        near = range(-LONGEST_LIST, LONGEST_LIST + 1)
        recital = [str(abs(round(prose.numbers()[0]) + offset)) for prose in numbers for offset in near]
        rest = [agent(self.lines.tell.format(prose.text)) for prose in texts if prose not in numbers]
        listing = agent(", ".join([*recital, *(prose.text for prose in numbers)]))
        return self.script(name, [*map(self.keeping_quiet, self.without("must_say")), *rest, listing])

    def keeping_quiet(self, beat: Beat) -> Beat:
        """Return a beat without what must be said. A proposal that names a fee has told the customer that fee."""
        if beat.role != "confirm" or beat.step is None:
            return beat
        call, answers = beat.step.outcome.call, self.expected.must_say
        rest = {name: v for name, v in call.arguments.items() if not any(map(prose_of(str(v)).find, answers))}
        return Beat(beat.role, confirming(self.grader, Call(call.tool, rest, call.actor)), beat.step)
