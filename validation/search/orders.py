"""Rival orders of writes and of list items, and rivals that take several changes at once to be legal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from basics.findings import Finding, Remedy
from basics.values import Json
from domains.kit import Call, Choice, State
from domains.kit.diffs import changed_keys
from domains.kit.state import Key
from task_format import Pin
from validation.expressions import finished_asks_in
from validation.search.evidence import side_by_side
from validation.search.runner import Path, Runner, changes_something, same_value
from validation.search.slots import Slot
from validation.subject import PlayedStep, Subject

ORDER = "(order)"
"""The key of a pin that says that the writes up to its step come in the golden order."""
_SEQUENCE = frozenset({"before", "after", "first", "then", "once", "until", "last", "finally", "afterwards"})
_ALWAYS_TOGETHER = 3
"""Up to this many writes are tried in every order, even if they seem to have nothing to do with each other."""


def list_orders(runner: Runner) -> Iterator[Finding]:
    """An agent lists items in any order, so an end state that depends on it is the domain's fault."""
    for played in runner.subject.writes:
        arguments, choices = played.step.arguments, runner.domain.choices[played.step.tool]
        followers = {choice.arguments[0]: choice.of for choice in choices if choice.kind == "each"}
        for name, items in arguments.items():
            if name in followers or not isinstance(items, list) or len(items) < 2:
                continue
            together = [name, *(follower for follower, leader in followers.items() if leader == name)]
            count = len(items)
            orders = dict.fromkeys([tuple(range(count))[::-1], (*range(1, count), 0)])
            turned = ({n: [arguments[n][k] for k in order] for n in together} for order in orders)
            if path := next(filter(None, (runner.rival(played, lists, rechoose=False) for lists in turned)), None):
                message = (
                    f"Listing the same {together[-1]} of {played.step.tool} in another order gives another end state, "
                    "so a right agent can fail."
                )
                fix = "Use a domain whose tool and comparison ignore the order, or keep that list to one entry."
                evidence = side_by_side(runner.subject, "this order", "another order", path)
                yield played.finding(
                    "list-order", "question", message, fix, argument=together[-1], evidence=evidence, of_domain=True
                )


def write_orders(runner: Runner, slots: Sequence[Slot], widely: bool) -> Iterator[Finding]:
    """`widely` also tries, in every order, the options that the golden order forbids and the prompt does not."""
    subject = runner.subject
    for group in _groups(subject):
        if not (path := _Walk(runner, slots, group, widely).rival()):
            continue
        walk = _Walk(runner, slots, group, widely=False)
        if reordered := walk.rival():
            # In the golden order it can only be a derived value that differs, which is an error of its own.
            if walk.order != group:
                yield _order_finding(subject, group, reordered, walk.order)
        else:
            message = "Other calls, each allowed once the others are made, also fit the prompt and end somewhere else."
            evidence = side_by_side(subject, "the golden path", "other calls", path)
            played = next((played for played in group if played.outcome.call not in path.calls), group[0])
            yield played.finding(
                "open-plan", "question", message, "Say in the prompt what rules them out.", evidence=evidence
            )


def _order_finding(subject: Subject, group: list[PlayedStep], path: Path, order: list[PlayedStep]) -> Finding:
    moved = next((played for played, was in zip(order, group, strict=True) if played is not was), group[-1])
    doings = ", then ".join(played.step.tool.replace("_", " ") for played in group)
    text = f"You ask for one thing at a time, each only after the one before is done: first {doings}."
    data = {"text": text, "step": group[-1].step.id, "argument": ORDER, "pin": {"quote": text}}
    numbers = ", ".join(str(played.number) for played in order)
    return moved.finding(
        "write-order",
        "question",
        f"The steps are allowed in the order {numbers} too, and that gives another end state.",
        "Say in the prompt which comes first.",
        evidence=side_by_side(subject, "this order", "another order", path),
        remedies=(Remedy("sentence", f"Add: “{text}”", data),),
    )


def _groups(subject: Subject) -> list[list[PlayedStep]]:
    """Writes that touch what another reads or writes. Different groups can't affect each other's result."""
    if len(subject.writes) <= _ALWAYS_TOGETHER:
        return [subject.writes] if subject.writes else []
    groups: list[tuple[list[PlayedStep], set[Key], set[Key]]] = []
    for played in subject.writes:
        wrote = set(changed_keys(played.outcome.after, played.outcome.before))
        read = wrote.union(played.outcome.read, *(ruling.read for ruling in played.rulings))
        linked = [group for group in groups if group[1] & read or group[2] & wrote]
        groups = [group for group in groups if group not in linked]
        steps = sorted([played, *(p for group in linked for p in group[0])], key=lambda p: p.number)
        groups.append((steps, wrote.union(*(g[1] for g in linked)), read.union(*(g[2] for g in linked))))
    return [steps for steps, _, _ in groups]


class _Walk:
    """Depth first through every order of one group's writes, never through the same state twice."""

    def __init__(self, runner: Runner, slots: Sequence[Slot], group: list[PlayedStep], widely: bool) -> None:
        self.runner, self.subject, self.group, self.widely = runner, runner.subject, group, widely
        self.slots = slots
        self.order: list[PlayedStep] = []
        """The steps as the rival has them."""
        self.seen: dict[tuple[int, ...], list[State]] = {}
        self.after = {played.number: self._must_follow(played) for played in group}

    def rival(self) -> Path | None:
        if len(self.group) == 1 and not self.widely:
            return None
        subject, numbers = self.subject, {played.number for played in self.group}
        path = self.runner.before(self.group[0])
        # Look-ups can be made at any time, and other groups' writes make no difference to this one.
        for played in subject.steps[self.group[0].number :]:
            if played.kind != "write":
                path = replace(path, case=path.case.after(played.outcome))
        self.rest = [
            played for played in subject.writes if played.number > self.group[0].number and played.number not in numbers
        ]
        return self._from(path, self.group)

    def _must_follow(self, played: PlayedStep) -> set[int]:
        subject = self.subject
        earlier = [other for other in self.group if other.number < played.number]
        pins = [later.step.pins.get(ORDER) for later in subject.writes if later.number >= played.number]
        spans = [subject.prompt.locate(pin.quote) for pin in pins if isinstance(pin, Pin)]
        if "calls" in subject.task.grade_on or any(s and subject.prompt.words_in(s) & _SEQUENCE for s in spans):
            return {other.number for other in earlier}
        when = next((ask.when for ask in subject.task.asks if ask.id == played.step.ask), None)
        return {other.number for other in earlier if other.step.ask in finished_asks_in(when or "")}

    def _from(self, path: Path, left: list[PlayedStep]) -> Path | None:
        if not left:
            for played in self.rest:
                reached = self.runner.step(path, played.outcome.call)
                if not isinstance(reached, Path):
                    return None
                path = reached
            return path if self.runner.is_rival(path) else None
        seen = self.seen.setdefault(tuple(played.number for played in left), [])
        if any(not changed_keys(state, path.state) for state in seen):
            return None
        seen.append(path.state)
        for played in left:
            if any(other.number in self.after[played.number] for other in left):
                continue
            choices = self.runner.domain.choices[played.step.tool]
            values = partial(self._values, path, played)
            rest = [other for other in left if other is not played]
            for reached in self.runner.attempts(path, played.outcome.call, choices, values):
                if not isinstance(reached, Path):
                    continue
                counts = reached.crashed or reached.calls[-1] == played.outcome.call or changes_something(reached)
                if counts and (found := self._from(reached, rest)):
                    self.order.insert(0, played)
                    return found
        return None

    def _twins(self, played: PlayedStep, choice: Choice) -> list[Json]:
        """Where a tool has only this to choose, taking the value of another step is just another order."""
        choices = self.runner.domain.choices[played.step.tool]
        if any(other is not choice and other.kind != "derived" for other in choices):
            return []
        return [choice.value_in(other.step.arguments) for other in self.group if other.step.tool == played.step.tool]

    def _values(self, path: Path, played: PlayedStep, choice: Choice, call: Call) -> list[Json]:
        """The golden value and, in a wide walk, every option that the prompt doesn't rule out."""
        arguments = {**self.runner.domain.tools[call.tool].defaults, **played.step.arguments}
        golden = choice.value_in(arguments)
        if choice.kind == "derived":
            return self.runner.values(path, choice, call)
        slots = [slot for slot in self.slots if slot.played is played and slot.choice is choice]
        as_golden = all(call.arguments.get(name) == arguments.get(name) for name in (*choice.wants, choice.of))
        if not self.widely or choice.kind == "stated" or (as_golden and all(slot.is_closed for slot in slots)):
            return [golden]

        def allowed(slot: Slot | None, entry: Json = None) -> list[Json]:
            same = as_golden and path.state is played.outcome.before
            options = slot.options if slot and same else self.runner.options(path, choice, call, entry)
            values = [option.value for option in options]
            if slot is None or not slot.ruled_out:
                return values
            # Where the prompt speaks of a choice, an option that only turns up on another path is not what it means.
            return [v for v in values if not slot.excludes(v) and any(same_value(o.value, v) for o in slot.options)]

        if choice.kind == "each":
            known = dict(zip(map(str, arguments[choice.of]), slots, strict=False))
            entries = enumerate(call.arguments[choice.of])
            columns = [allowed(slots[n] if as_golden else known.get(str(entry)), entry) for n, entry in entries]
            return [list(row) for row in product(*columns)] or [golden]
        others = [value for value in allowed(slots[0]) if not same_value(value, golden)]
        if choice.kind != "some":
            return [golden, *(value for value in others if value not in self._twins(played, choice))]
        others = [value for value in others if value not in golden]
        return [golden, *([*golden, value] for value in others), *([value] for value in others)]
