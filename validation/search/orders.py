"""Rival orders of writes and of list items, and rivals that take several changes at once to be legal.

Writes are put in groups, so that no group touches a record that another reads. Each group is then walked depth first
through every order of its writes, and never twice through the same state. A wide walk also gives each write every
option that the prompt doesn't rule out, since one that the golden order forbids may be legal in another.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from basics.english.prompt_words import SEQUENCE
from basics.findings import Finding, Remedy
from basics.values import Json
from domains.kit import Call, Choice, State
from domains.kit.diffs import changed_keys
from domains.kit.state import Key
from task_format import Pin
from validation.expressions import finished_asks_in
from validation.search.evidence import side_by_side
from validation.search.runner import OutOfBudget, Path, Runner, same_value
from validation.search.scopes import Scopes
from validation.search.slots import Slot
from validation.subject import PlayedStep, Subject

ORDER = "(order)"
"""A pin under this key says that the writes up to its step come in the golden order."""
_ALWAYS_TOGETHER = 3
"""Up to this many writes are tried in every order, even if they seem to have nothing to do with each other."""
_LARGEST_GROUP = 100
"""A walk goes one call deeper for each write, and no budget would cover the orders of more than this many."""


def list_orders(runner: Runner) -> Iterator[Finding]:
    """Report each list whose order changes the end state. An agent lists in any order, so the domain is at fault."""
    for played in runner.subject.writes:
        arguments, choices = played.step.arguments, runner.domain.choices[played.step.tool]
        leaders = {choice.arguments[0]: choice.of for choice in choices if choice.kind == "each"}
        for name, items in arguments.items():
            if name in leaders or not isinstance(items, list) or len(items) < 2:
                continue
            together = [name, *(follower for follower, leader in leaders.items() if leader == name)]
            if path := _with_lists_reordered(runner, played, together):
                yield played.finding(
                    "list-order",
                    "question",
                    f"Listing the same {together[-1]} of {played.step.tool} in another order gives another end state, "
                    "so a right agent can fail.",
                    "Use a domain whose tool and comparison ignore the order, or keep that list to one entry.",
                    argument=together[-1],
                    evidence=side_by_side(runner.subject, "this order", "another order", path),
                    of_domain=True,
                )


def _with_lists_reordered(runner: Runner, played: PlayedStep, names: list[str]) -> Path | None:
    lists = {name: played.step.arguments[name] for name in names}
    backwards = {name: items[::-1] for name, items in lists.items()}
    rotated = {name: items[1:] + items[:1] for name, items in lists.items()}
    path = runner.rival(played, backwards, rechoose=False)
    if path is None and rotated != backwards:
        return runner.rival(played, rotated, rechoose=False)
    return path


def write_orders(runner: Runner, scopes: Scopes, widely: bool) -> Iterator[Finding]:
    """Report each group of writes that can end elsewhere in another order or, `widely`, with other options."""
    subject = runner.subject
    for group in _groups(subject):
        if len(group) > _LARGEST_GROUP:
            raise OutOfBudget(f"finding more than {_LARGEST_GROUP} writes that affect each other")
        path = _Walk(runner, scopes, group, widely).rival()
        if path is None:
            continue
        narrow = _Walk(runner, scopes, group, widely=False)
        if reordered := narrow.rival():
            # In the golden order it can only be a derived value that differs, which is an error of its own.
            if narrow.order != group:
                yield _order_finding(subject, group, reordered, narrow.order)
        else:
            played = next((played for played in group if played.outcome.call not in path.calls), group[0])
            yield played.finding(
                "open-plan",
                "question",
                "Other calls, each allowed once the others are made, also fit the prompt and end somewhere else.",
                "Say in the prompt what rules them out.",
                evidence=side_by_side(subject, "the golden path", "other calls", path),
                from_words=True,
            )


def _order_finding(subject: Subject, group: list[PlayedStep], path: Path, order: list[PlayedStep]) -> Finding:
    moved = next(played for played, was in zip(order, group, strict=True) if played is not was)
    # A reader who takes the golden order may do so by luck. That settles it only if the prompt speaks of an order.
    speaks_of_an_order = bool(subject.prompt.words & SEQUENCE)
    remedies = []
    if not speaks_of_an_order:
        doings = ", then ".join(played.step.tool.replace("_", " ") for played in group)
        text = f"You ask for one thing at a time, each only after the one before is done: first {doings}."
        data = {"text": text, "step": group[-1].step.id, "argument": ORDER, "pin": {"quote": text}}
        remedies.append(Remedy("sentence", f"Add: “{text}”", data))
    numbers = ", ".join(str(played.number) for played in order)
    return moved.finding(
        "write-order",
        "question",
        f"The steps are allowed in the order {numbers} too, and that gives another end state.",
        "Say in the prompt which comes first.",
        evidence=side_by_side(subject, "this order", "another order", path),
        remedies=tuple(remedies),
        from_words=speaks_of_an_order,
    )


@dataclass(eq=False)
class _Group:
    steps: list[PlayedStep]
    wrote: set[Key]
    read: set[Key]


def _groups(subject: Subject) -> list[list[PlayedStep]]:
    if len(subject.writes) <= _ALWAYS_TOGETHER:
        return [subject.writes] if subject.writes else []
    groups: list[_Group] = []
    for played in subject.writes:
        wrote = set(changed_keys(played.outcome.after, played.outcome.before))
        read = wrote.union(played.outcome.read, *(ruling.read for ruling in played.rulings))
        merged, apart = _Group([played], set(wrote), set(read)), []
        for group in groups:
            if group.wrote.isdisjoint(read) and group.read.isdisjoint(wrote):
                apart.append(group)
            else:
                merged.steps += group.steps
                merged.wrote |= group.wrote
                merged.read |= group.read
        groups = [*apart, merged]
    return [sorted(group.steps, key=lambda played: played.number) for group in groups]


class _Walk:
    def __init__(self, runner: Runner, scopes: Scopes, group: list[PlayedStep], widely: bool) -> None:
        self.runner, self.scopes, self.subject, self.group = runner, scopes, runner.subject, group
        self.widely = widely
        self.order: list[PlayedStep] = []
        """These are the steps as the rival has them."""
        self._seen: dict[tuple[int, ...], list[State]] = {}
        self._must_follow = {played: self._steps_to_follow(played) for played in group}

    def rival(self) -> Path | None:
        first = self.group[0]
        if len(self.group) == 1 and not self.widely:
            return None
        # Look-ups can be made at any time, and other groups' writes make no difference to this one.
        look_ups = [played.outcome for played in self.subject.steps[first.number :] if played.kind != "write"]
        path = self.runner.before(first)
        return self._from(replace(path, case=replace(path.case, history=(*path.case.history, *look_ups))), self.group)

    def _steps_to_follow(self, played: PlayedStep) -> list[PlayedStep]:
        subject = self.subject
        earlier = [other for other in self.group if other.number < played.number]
        if not earlier or "calls" in subject.task.grade_on:
            return earlier
        for later in subject.writes:
            pin = later.step.pins.get(ORDER)
            if later.number >= played.number and isinstance(pin, Pin):
                span = subject.prompt.locate(pin.quote)
                if span and subject.prompt.words_in(span) & SEQUENCE:
                    return earlier
        when = next((ask.when for ask in subject.task.asks if ask.id == played.step.ask), None)
        return [other for other in earlier if other.step.ask in finished_asks_in(when or "")]

    def _from(self, path: Path, left: list[PlayedStep]) -> Path | None:
        if not left:
            return self._finished(path)
        seen = self._seen.setdefault(tuple(played.number for played in left), [])
        if any(not changed_keys(state, path.state) for state in seen):
            return None
        seen.append(path.state)
        for played in left:
            if any(other in left for other in self._must_follow[played]):
                continue
            call, rest = played.outcome.call, [other for other in left if other is not played]
            choices = self.runner.domain.choices[call.tool]
            for reached in self.runner.attempts(path, call, choices, partial(self._values, path, played)):
                if not isinstance(reached, Path) or not (reached.calls[-1] == call or reached.last_call_counts):
                    continue
                if found := self._from(reached, rest):
                    self.order.insert(0, played)
                    return found
        return None

    def _finished(self, path: Path) -> Path | None:
        """Return the path with the other groups' writes after it, if that is a rival."""
        if list(path.calls[-len(self.group) :]) == [played.outcome.call for played in self.group]:
            return None
        for played in self.subject.writes:
            if played.number > self.group[0].number and played not in self.group:
                reached = self.runner.step(path, played.outcome.call)
                if not isinstance(reached, Path):
                    return None
                path = reached
        return path if self.runner.is_rival(path) else None

    def _values(self, path: Path, played: PlayedStep, choice: Choice, call: Call) -> list[Json]:
        """Return the golden value and, in a wide walk, every option that the prompt doesn't rule out."""
        if choice.kind == "derived":
            return self.runner.values(path, choice, call)
        arguments = {**self.runner.domain.tools[call.tool].defaults, **played.step.arguments}
        golden = choice.value_in(arguments)
        slots = [slot for slot in self.scopes.slots_of(played) if slot.choice is choice]
        as_golden = all(call.arguments.get(name) == arguments.get(name) for name in (*choice.wants, choice.of))
        if not self.widely or choice.kind == "stated" or (as_golden and all(slot.is_closed for slot in slots)):
            return [golden]

        def allowed(slot: Slot | None, entry: Json = None) -> list[Json]:
            if slot and as_golden and path.state is played.outcome.before:
                values = [option.value for option in slot.options]
            else:
                values = [option.value for option in self.runner.options(path, choice, call, entry)]
            if slot is None or not slot.ruled_out:
                return values
            # Where the prompt speaks of a choice, an option that only turns up on another path is not what it means.
            return [v for v in values if not slot.excludes(v) and any(same_value(o.value, v) for o in slot.options)]

        if choice.kind == "each":
            by_entry = dict(zip(map(str, arguments[choice.of]), slots, strict=False))
            columns = []
            for index, entry in enumerate(call.arguments[choice.of]):
                columns.append(allowed(slots[index] if as_golden else by_entry.get(str(entry)), entry))
            return [list(row) for row in product(*columns)] or [golden]
        others = [value for value in allowed(slots[0]) if not same_value(value, golden)]
        if choice.kind == "some":
            others = [value for value in others if value not in golden]
            return [golden, *([*golden, value] for value in others), *([value] for value in others)]
        taken = self._taken_by_like_steps(played, choice)
        return [golden, *(value for value in others if value not in taken)]

    def _taken_by_like_steps(self, played: PlayedStep, choice: Choice) -> list[Json]:
        """Where a tool has only this to choose, taking the value of another step is just another order."""
        choices = self.runner.domain.choices[played.step.tool]
        if any(other is not choice and other.kind != "derived" for other in choices):
            return []
        return [choice.value_in(other.step.arguments) for other in self.group if other.step.tool == played.step.tool]
