"""Edits of a task. Each returns a new task in which steps, asks, pins and must-say sources still agree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from authoring.conditions import asks_named
from authoring.rewording import with_words_replaced
from basics.english.prose import Prose
from basics.errors import GoldsmithError
from basics.findings import Remedy
from basics.values import Json, thaw
from domains.kit import Call
from task_format import Ask, Fact, Pin, Step, Task, ToolCall
from task_format.model import Model
from validation.expressions import names_in

M = TypeVar("M", bound=Model)
_SHORTEST_QUOTE = 3
"""A part of a sentence is offered as a quote only if it has this many words."""


def edited(model: M, **changes: Any) -> M:
    """Return a copy of a task, or of a part of one, with some fields changed."""
    return model.model_copy(update=changes)


def tool_call(call: Call) -> ToolCall:
    """Return a call in the form in which a task stores it."""
    return ToolCall(tool=call.tool, arguments=thaw(dict(call.arguments)), actor=call.actor)


def copy_of(task: Task, id: str) -> Task:
    """Return a copy that keeps its credit. The copy of a task that is faulty on purpose is an ordinary task."""
    title = task.metadata.title and f"{task.metadata.title} (copy)"
    metadata = edited(task.metadata, title=title, faulty_on_purpose=None)
    return edited(task, id=id, metadata=metadata)


def with_entry(task: Task, part: str, entry: Model, index: int | None = None) -> Task:
    """Return the task with an entry added to `setup`, `must_say` or `assertions`, or replaced at `index`."""
    entries = getattr(task, part)
    at = len(entries) if index is None else index
    return edited(task, **{part: (*entries[:at], entry, *entries[at + 1 :])})


def without_entry(task: Task, part: str, index: int) -> Task:
    """Return the task without one entry of `setup`, `must_say` or `assertions`."""
    kept = tuple(entry for position, entry in enumerate(getattr(task, part)) if position != index)
    return edited(task, **{part: kept})


def with_sentence(task: Task, sentence: str) -> Task:
    """Return the task with a sentence at the end of its request, unless the prompt has it already."""
    if not sentence.strip() or sentence.strip() in task.prompt.text:
        return task
    request = task.prompt.request.rstrip()
    if request and request[-1].isalnum():
        request += "."
    return edited(task, prompt=edited(task.prompt, request=f"{request} {sentence.strip()}".lstrip()))


def quotable(task: Task) -> list[str]:
    """Return the prompt's sentences, the request's first, each followed by its parts between commas.

    Each two sentences in a row come last: a preference often takes both.
    """
    prompt, found, pairs = task.prompt, [], []
    for text in (prompt.request, prompt.instructions, prompt.known, prompt.unknown, prompt.persona):
        prose = Prose(text)
        for sentence in map(prose.quote, prose.sentences):
            found.append(sentence)
            for part in re.split(r",\s+", sentence):
                if len(part.split()) >= _SHORTEST_QUOTE:
                    found.append(part)
        for first, second in pairwise(prose.sentences):
            pairs.append(prose.quote(range(first.start, second.stop)))
    return list(dict.fromkeys([*found, *pairs]))


def require_quote(task: Task, quote: str | None) -> str:
    """Return a quote without its outer spaces, or raise `GoldsmithError` if it is not in the prompt."""
    if not quote or not quote.strip():
        raise GoldsmithError("Choose the words of the prompt that say this.")
    if Prose(task.prompt.text).locate(quote) is None:
        raise GoldsmithError(f"“{quote}” is not in the prompt. Use its exact words, or add these to it first.")
    return quote.strip()


def add_step(task: Task, call: Call, at: int | None = None, ask: str | None = None, fails: bool = False) -> Task:
    """Return the task with a new golden step, at position `at` or else at the end."""
    steps = list(task.steps)
    step = Step(id=_unused_id("step", (s.id for s in steps)), ask=ask, fails=fails, **dict(tool_call(call)))
    steps.insert(len(steps) if at is None else at, step)
    return edited(task, golden=tuple(steps))


def edit_step(task: Task, id: str, call: Call, **more: Any) -> Task:
    """Return the task with another call in one step.

    A pin stays while its argument does, even at a new value: the checks then say whether it still holds.
    """
    old = step_of(task, id)
    if call.tool == old.tool:
        pins = _pins_kept(old, call)
    else:
        pins = {}
        task = _without_mentions(task, {id})
    return _with_step(task, edited(old, **dict(tool_call(call)), pins=pins, **more))


def move_step(task: Task, id: str, by: int) -> Task:
    """Return the task with a step moved later by `by` places, or earlier if that is negative."""
    steps = list(task.steps)
    at = [step.id for step in steps].index(id)
    steps.insert(max(at + by, 0), steps.pop(at))
    return edited(task, golden=tuple(steps))


def delete_step(task: Task, id: str) -> Task:
    """Return the task without a step, and without whatever referred to it."""
    return with_path(task, [step for step in task.steps if step.id != id])


def with_golden(task: Task, calls: Iterable[Call]) -> Task:
    """Return the task with a new golden path. A call that it had before keeps its id, its ask and its pins."""
    old, steps = list(task.steps), []
    taken = {step.id for step in old}
    for call in calls:
        if same := next((step for step in old if step.call == call), None):
            old.remove(same)
        steps.append(same or Step(id=_unused_id("step", taken), **dict(tool_call(call))))
        taken.add(steps[-1].id)
    return with_path(task, steps)


def step_of(task: Task, id: str) -> Step:
    """Return the golden step with this id, or raise `GoldsmithError`."""
    for step in task.steps:
        if step.id == id:
            return step
    raise GoldsmithError("That step is no longer in the golden path.")


def pins_on(step: Step, key: str) -> tuple[Pin, ...]:
    """Return the pins on one argument of a step, whether it has none, one or several."""
    pins = step.pins.get(key, ())
    return (pins,) if isinstance(pins, Pin) else pins


def with_pins(task: Task, step_id: str, key: str, pins: Sequence[Pin]) -> Task:
    """Return the task with these pins, and no others, on one argument of a step."""
    step = step_of(task, step_id)
    return _with_step(task, edited(step, pins=_tidied_pins({**step.pins, key: tuple(pins)})))


def add_pin(task: Task, step_id: str, key: str, pin: Pin) -> Task:
    """Return the task with a pin added, in place of any that has the same condition.

    A pin with no condition goes last, because the first pin that applies is the one that counts.
    """
    others = [other for other in pins_on(step_of(task, step_id), key) if other.when != pin.when]
    return with_pins(task, step_id, key, sorted([*others, pin], key=lambda each: each.when is None))


def new_ask_id(task: Task) -> str:
    """Return an id that none of the task's asks has."""
    return _unused_id("ask", (ask.id for ask in task.asks))


def with_ask(task: Task, ask: Ask, steps: Iterable[str] | None = None) -> Task:
    """Return the task with an ask added or replaced. If given, `steps` are all the steps that carry it out."""
    asks = {other.id: other for other in task.asks}
    asks[ask.id] = ask
    task = edited(task, asks=tuple(asks.values()))
    if steps is None:
        return task
    return _cited_by(task, ask.id, set(steps))


def tie_step(task: Task, step_id: str, quote: str) -> Task:
    """Return the task with a step citing the ask that has these words. If none has, one is added."""
    quote = require_quote(task, quote)
    ask = next((ask for ask in task.asks if ask.quote == quote), Ask(id=new_ask_id(task), quote=quote))
    return _with_step(with_ask(task, ask), edited(step_of(task, step_id), ask=ask.id))


def refuse(task: Task, quote: str, attempt: Call, clause: str) -> Task:
    """Return the task with a request that a clause forbids. The task tests that clause, if it tests no other.

    An ask with these words that is marked done, though no step carries it out, becomes the refusal.
    """
    quote, cited = require_quote(task, quote), {step.ask for step in task.golden}
    idle = (ask for ask in task.asks if (ask.quote, ask.outcome) == (quote, "done") and ask.id not in cited)
    ask = edited(next(idle, Ask(id=new_ask_id(task), quote=quote)), outcome="refused", clause=clause)
    return edited(with_ask(task, edited(ask, attempt=tool_call(attempt))), tests=task.tests or clause)


def delete_ask(task: Task, id: str) -> Task:
    """Return the task without an ask. Whatever was conditional on it becomes unconditional."""

    def unconditional(model: M) -> M:
        if id in asks_named(getattr(model, "when", None)):
            return edited(model, when=None)
        return model

    task = _cited_by(task, id, set())
    steps = []
    for step in task.steps:
        pins = {key: tuple(map(unconditional, pins_on(step, key))) for key in step.pins}
        steps.append(edited(step, pins=_tidied_pins(pins)))
    asks = tuple(unconditional(ask) for ask in task.asks if ask.id != id)
    return edited(task, asks=asks, golden=tuple(steps))


def with_fact(task: Task, fact: Fact) -> Task:
    """Return the task with a fact added, or in place of the one of its name."""
    facts = {other.name: other for other in task.facts}
    facts[fact.name] = fact
    return edited(task, facts=tuple(facts.values()))


def without_fact(task: Task, name: str) -> Task:
    """Return the task without the fact of this name."""
    return edited(task, facts=tuple(fact for fact in task.facts if fact.name != name))


def apply_remedy(task: Task, remedy: Remedy) -> Task:
    """Return the task with the new words, fact, ask or pin that a finding offers."""
    data = thaw(dict(remedy.data))
    task = with_sentence(task, data.get("text", ""))
    if data.get("replace"):
        task = with_words_replaced(task, data["within"], data["replace"])
    if data.get("fact"):
        task = with_fact(task, Fact.model_validate(data["fact"]))
    if data.get("ask"):
        ask = Ask.model_validate(data["ask"])
        task = with_ask(task, ask, [*data.get("steps", ()), *(step.id for step in task.steps if step.ask == ask.id)])
    if data.get("pin"):
        task = add_pin(task, data["step"], data["argument"], Pin.model_validate(data["pin"]))
    return task


def _unused_id(stem: str, taken: Iterable[str]) -> str:
    numbers = [int(match[1]) for id in taken if (match := re.fullmatch(rf"{stem}(\d+)", id))]
    return f"{stem}{max(numbers, default=0) + 1}"


def _with_step(task: Task, step: Step) -> Task:
    return edited(task, golden=tuple(step if other.id == step.id else other for other in task.steps))


def _cited_by(task: Task, ask: str, steps: set[str]) -> Task:
    """Return the task in which these steps, and no others, cite an ask."""
    golden = []
    for step in task.steps:
        if step.id in steps:
            step = edited(step, ask=ask)
        elif step.ask == ask:
            step = edited(step, ask=None)
        golden.append(step)
    return edited(task, golden=tuple(golden))


def with_path(task: Task, steps: Sequence[Step]) -> Task:
    """Return the task with these golden steps, and without whatever referred to the others.

    An ask whose steps are all gone stays: the prompt still makes it, and the checks will say so.
    """
    gone = {step.id for step in task.steps} - {step.id for step in steps}
    return _without_mentions(edited(task, golden=tuple(steps)), gone)


def _without_mentions(task: Task, gone: set[str]) -> Task:
    """Return the task without the pins and the must-say sources that refer to these steps."""

    def holds(pin: Pin) -> bool:
        for criterion in (pin, *pin.prefer):
            step_id, dot, _ = (criterion.same_as or "").partition(".")
            if dot and step_id in gone:
                return False
        return True

    steps = []
    for step in task.steps:
        pins = {key: tuple(filter(holds, pins_on(step, key))) for key in step.pins}
        steps.append(edited(step, pins=_tidied_pins(pins)))
    must_say = []
    for entry in task.must_say:
        if entry.source and names_in(entry.source) & gone:
            entry = edited(entry, source=None)
        must_say.append(entry)
    return edited(task, golden=tuple(steps), must_say=tuple(must_say))


def _tidied_pins(pins: Mapping[str, Pin | tuple[Pin, ...]]) -> dict[str, Pin | tuple[Pin, ...]]:
    """Return pins as a task stores them: a lone pin without a list around it, and no argument that has none."""
    tidied: dict[str, Pin | tuple[Pin, ...]] = {}
    for key, some in pins.items():
        if isinstance(some, tuple) and len(some) == 1:
            tidied[key] = some[0]
        elif some:
            tidied[key] = some
    return tidied


def _pins_kept(step: Step, call: Call) -> dict[str, Pin | tuple[Pin, ...]]:
    """A list item's pin follows its value to a new position."""
    kept: dict[str, Pin | tuple[Pin, ...]] = {}
    for key, pins in step.pins.items():
        name, _, index = key.removesuffix("]").partition("[")
        old: Json = step.arguments.get(name)
        new: Json = call.arguments.get(name)
        if not index.isdecimal():
            if name in call.arguments:
                kept[key] = pins
        elif isinstance(old, list) and isinstance(new, list) and (at := int(index)) < len(old):
            stayed = at < len(new) and new[at] == old[at]
            if old[at] in new and not stayed:
                kept[f"{name}[{new.index(old[at])}]"] = pins
            elif old[at] in new or len(old) == len(new):
                kept[key] = pins
    return kept
