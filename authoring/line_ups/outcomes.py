"""Playing the golden path with near misses made, and putting what comes of it into words."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from authoring.line_ups.near_misses import NearMiss, acts_of, answers_of, chosen_again
from authoring.wording import call_words, value_words
from basics.values import Json, canonical_json
from domains.kit import Call, Case, Domain, State
from validation.subject import Subject


@dataclass(frozen=True)
class Line:
    """A line is one thing that happens in an outcome, or that happens in another and not in this one."""

    words: str
    happens: bool = True


@dataclass(frozen=True)
class Played:
    """This is what came of the golden path with some near misses made."""

    calls: tuple[Call, ...]
    """The changes and transfers that were made."""
    lines: dict[str, Line]
    """Outcomes name a line alike where it is about the same step or answer."""
    identity: str
    """Two outcomes have the same identity if a grader could not tell them apart."""


class Player:
    """A player plays one task's golden path with any near misses made."""

    def __init__(self, subject: Subject, seed: int) -> None:
        self.subject, self.domain, self.seed = subject, subject.domain, seed
        self.acts = {played.number for played in acts_of(subject)}
        self.answers = answers_of(subject)
        self.refused = [ask.attempt.call for ask in subject.task.asks if ask.attempt]

    def play(self, misses: Sequence[NearMiss]) -> Played | None:
        """Return what comes of making these near misses together, or None if they can't be made together."""
        arguments = _merged_arguments(misses)
        if arguments is None:
            return None
        dropped = {number for miss in misses for number in miss.dropped}
        path = _Path(self.domain, self.subject.replay.start, self.subject.case)
        has_departed = False
        for played in self.subject.steps:
            call, name = played.outcome.call, f"step {played.number}"
            has_departed = has_departed or played.number in arguments or played.number in dropped
            if played.number not in self.acts:
                path.prepare(call)
                continue
            if has_departed:
                # The same departure always leads to the same dependent values, whatever it is combined with.
                chance = random.Random(f"{self.seed} {played.number}")
                call = chosen_again(self.domain, path.state, path.case, call, arguments.get(played.number, {}), chance)
            if played.number in dropped:
                path.leave_out(name, call)
            elif not path.make(name, call):
                return None
        for miss in misses:
            for call in miss.added:
                # A tool may itself refuse what the policy does. A reader can still think that it should be done.
                if not path.make(f"added {_call_text(call)}", call) and call not in self.refused:
                    return None
        return self._finished(path, misses)

    def _finished(self, path: "_Path", misses: Sequence[NearMiss]) -> Played:
        answers = dict(enumerate(self.answers))
        for miss in misses:
            answers.update(miss.answers)
        for place, value in answers.items():
            path.lines[f"answer {place}"] = Line(f"Tell the customer: {value_words(value)}")
        transfers = sorted({call.tool for call in path.calls if self.domain.kind_of(call.tool) == "handoff"})
        told = sorted(map(value_words, answers.values()))
        identity = canonical_json([self.domain.fingerprint(path.state), transfers, sorted(path.failed), told])
        return Played(tuple(path.calls), path.lines, identity)


class _Path:
    def __init__(self, domain: Domain, state: State, case: Case) -> None:
        self.domain, self.state, self.case = domain, state, case
        self.start = state
        self.calls: list[Call] = []
        self.failed: list[str] = []
        self.lines: dict[str, Line] = {}

    def prepare(self, call: Call) -> None:
        outcome = self.domain.apply(self.state, call)
        self.state, self.case = outcome.after, self.case.after(outcome)

    def leave_out(self, name: str, call: Call) -> None:
        self.lines[name] = Line(self._words(call), happens=False)

    def make(self, name: str, call: Call) -> bool:
        self.lines[name] = Line(self._words(call))
        self.calls.append(call)
        outcome = self.domain.apply(self.state, call)
        self.state, self.case = outcome.after, self.case.after(outcome)
        if not outcome.ok:
            self.failed.append(_call_text(call))
        return outcome.ok

    def _words(self, call: Call) -> str:
        if self.domain.kind_of(call.tool) == "handoff":
            # Its summary is the author's own prose, which no decoy could match.
            choices = self.domain.choices[call.tool]
            prose = {name for choice in choices if choice.kind == "stated" for name in choice.arguments}
            call = Call(call.tool, {name: value for name, value in call.arguments.items() if name not in prose})
        # A record is named as it was at the start. Its later state would tell which step comes after which.
        tool = self.domain.tools.get(call.tool)
        references = tool.references(call.arguments) if tool and not tool.misfit(call.arguments) else []
        all_existed = all(self.domain.resolve(self.start, ref, id) for _, ref, id in references)
        words = call_words(self.domain, self.start if all_existed else self.state, call, self.case)
        return f"The customer's own step: {words}" if call.actor == "customer" else words


def _merged_arguments(misses: Sequence[NearMiss]) -> dict[int, dict[str, Json]] | None:
    merged: dict[int, dict[str, Json]] = {}
    for miss in misses:
        for number, given in miss.arguments.items():
            if merged.setdefault(number, {}).keys() & given.keys():
                return None
            merged[number].update(given)
    return merged


def _call_text(call: Call) -> str:
    return canonical_json([call.tool, dict(call.arguments)])
