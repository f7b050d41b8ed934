"""The line-up: a few outcomes of a task in plain words, from which a person picks the one that the prompt asks for.

Nothing but the prompt may tell the golden outcome from the rest. If each decoy differed from it in one way, it would
be the one most like all the others. So a set is built from two near misses, and holds the outcomes with neither, with
either and with both: each then stands to the other three as the golden one does. A step that only some of them make is
written out in all, as done or as not done, which keeps their lengths alike. All are worded by the same code, and the
outcomes and their lines are shuffled.

Now and then the set shown first has a third near miss made in all its outcomes, so that the right answer is "none of
these". The set with the golden outcome follows it.
"""

import random
from collections.abc import Sequence
from itertools import combinations, islice
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

from authoring.line_ups.near_misses import NearMiss, near_misses
from authoring.line_ups.outcomes import Line, Played, Player
from validation.readings import ReadingCall
from validation.reports import Report
from validation.subject import Subject

__all__ = ["NONE", "SEVERAL", "Candidate", "Line", "LineUp", "OutcomeSet", "Pick", "line_up"]

Pick: TypeAlias = int | Literal["none", "several"]
"""A pick is the position of an outcome in its set, or says that none of them or several are right."""
NONE: Pick = "none"
SEVERAL: Pick = "several"

SHARE_LEFT_OUT = 0.2
"""This share of line-ups opens with a set that lacks the golden outcome."""
_MOST_NEAR_MISSES = 12
"""This many that can be made are enough to find two or three that can be made together."""
_MOST_OUTCOMES = 4
_Misses: TypeAlias = tuple[NearMiss, ...]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Candidate(_Frozen):
    """A candidate is one outcome of a set."""

    lines: tuple[Line, ...]
    """The lines in which the set's outcomes differ. Each has as many, in the same order."""
    calls: tuple[ReadingCall, ...]


class OutcomeSet(_Frozen):
    """A set holds the outcomes that are shown together. Nothing in it says which is the golden one."""

    shared: tuple[Line, ...]
    """The lines that all its outcomes have."""
    outcomes: tuple[Candidate, ...]


class LineUp(_Frozen):
    """A line-up is one or two sets of outcomes, to be answered in turn. Only the last holds the golden outcome."""

    sets: tuple[OutcomeSet, ...]
    golden: int
    """The golden outcome's position in the last set."""

    def right_pick(self, number: int) -> Pick:
        """Return the pick that agrees with the golden path, in the set at this position."""
        return self.golden if number == len(self.sets) - 1 else NONE


def line_up(subject: Subject, report: Report, seed: int) -> LineUp:
    """Return a line-up of a task whose golden path replays. Its decoys test what `report` is least sure of."""
    chance, player = random.Random(seed), Player(subject, seed)
    usable = (miss for miss in near_misses(subject, report, chance) if _play_all(player, [(), (miss,)]))
    misses = list(islice(usable, _MOST_NEAR_MISSES))
    with_golden = _balanced(player, misses)
    sets = []
    if chance.random() < SHARE_LEFT_OUT and (without := _without_golden(player, with_golden, misses)):
        chance.shuffle(without)
        sets.append(_set_of(without, chance))
    played = _play_all(player, with_golden)
    golden = played[0]
    chance.shuffle(played)
    sets.append(_set_of(played, chance))
    return LineUp(sets=tuple(sets), golden=played.index(golden))


def _balanced(player: Player, misses: Sequence[NearMiss]) -> list[_Misses]:
    """Return the near misses of each outcome of a set, starting with the golden one's, which has none."""
    close = _balanced_among(player, [miss for miss in misses if not miss.is_far_fetched])
    if len(close) == _MOST_OUTCOMES:
        return close
    return _balanced_among(player, misses)


def _balanced_among(player: Player, misses: Sequence[NearMiss]) -> list[_Misses]:
    for first, second in combinations(misses, 2):
        square: list[_Misses] = [(), (first,), (second,), (first, second)]
        if _play_all(player, square):
            return square
    # No two can be made together, so they are alternatives for one thing, and again none is in the middle.
    alternatives: list[_Misses] = [()]
    for miss in misses:
        if len(alternatives) < _MOST_OUTCOMES and _play_all(player, [*alternatives, (miss,)]):
            alternatives.append((miss,))
    return alternatives


def _without_golden(player: Player, with_golden: Sequence[_Misses], misses: Sequence[NearMiss]) -> list[Played]:
    for miss in misses:
        further = [(*made, miss) for made in with_golden]
        if played := _play_all(player, [*further, *with_golden]):
            return played[: len(further)]
    return []


def _play_all(player: Player, outcomes: Sequence[_Misses]) -> list[Played]:
    """Return the outcomes played, or none at all if one can't be, or if two end alike or read alike."""
    played: list[Played] = []
    for misses in outcomes:
        one = player.play(misses)
        if one is None or any(one.identity == other.identity or _reads(one) == _reads(other) for other in played):
            return []
        played.append(one)
    return played


def _reads(played: Played) -> list[str]:
    return sorted(line.words for line in played.lines.values() if line.happens)


def _set_of(outcomes: Sequence[Played], chance: random.Random) -> OutcomeSet:
    happening = {name: line for played in outcomes for name, line in played.lines.items() if line.happens}
    names = sorted(happening)
    chance.shuffle(names)
    shared = []
    differing: list[list[Line]] = [[] for _ in outcomes]
    for name in names:
        not_done = Line(happening[name].words, happens=False)
        lines = [played.lines.get(name, not_done) for played in outcomes]
        if len(set(lines)) == 1:
            shared.append(lines[0])
            continue
        for own, line in zip(differing, lines, strict=True):
            own.append(line)
    candidates = []
    for played, own in zip(outcomes, differing, strict=True):
        candidates.append(Candidate(lines=tuple(own), calls=tuple(map(ReadingCall.of, played.calls))))
    return OutcomeSet(shared=tuple(shared), outcomes=tuple(candidates))
