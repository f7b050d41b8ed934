"""Edits of a task. Each returns a new task in which steps, asks, pins and must-say sources still agree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from authoring.conditions import asks_named
from basics.english.prose import Prose
from basics.errors import GoldsmithError
from basics.findings import Remedy
from basics.values import Json, thaw
from domains.kit import Call
from task_format import Ask, Fact, Pin, Step, Task, ToolCall
from task_format.model import Model
from validation.expressions import names_in

M = TypeVar("M", bound=Model)


def edited(model: M, **changes: Any) -> M:
    return model.model_copy(update=changes)


def tool_call(call: Call) -> ToolCall:
    return ToolCall(tool=call.tool, arguments=thaw(dict(call.arguments)), actor=call.actor)


def copy_of(task: Task, id: str) -> Task:
    """A copy keeps its credit. That of an example with a fault on purpose is an ordinary task, to be corrected."""
    title = task.metadata.title and f"{task.metadata.title} (copy)"
    metadata = edited(task.metadata, title=title, faulty_on_purpose=None)
    return edited(task, id=id, metadata=metadata)


def with_entry(task: Task, part: str, entry: Model, index: int | None = None) -> Task:
    """`part` is `setup`, `must_say` or `assertions`. The entry goes last, or replaces the one at `index`."""
    entries = getattr(task, part)
    at = len(entries) if index is None else index
    return edited(task, **{part: (*entries[:at], entry, *entries[at + 1 :])})


def without_entry(task: Task, part: str, index: int) -> Task:
    return edited(task, **{part: tuple(entry for n, entry in enumerate(getattr(task, part)) if n != index)})


def with_sentence(task: Task, sentence: str) -> Task:
    """Ends the request with a sentence, unless the prompt has it already."""
    if not sentence.strip() or sentence.strip() in task.prompt.text:
        return task
    request = task.prompt.request.rstrip()
    request += "." if request[-1:].isalnum() else ""
    return edited(task, prompt=edited(task.prompt, request=f"{request} {sentence.strip()}".lstrip()))


def quotable(task: Task) -> list[str]:
    """The prompt's sentences, the request's first, each followed by its parts between commas.

    Each two sentences in a row come last: a preference often takes both.
    """
    prompt, found, pairs = task.prompt, [], []
    for text in (prompt.request, prompt.instructions, prompt.known, prompt.unknown, prompt.persona):
        prose = Prose(text)
        for sentence in map(prose.quote, prose.sentences):
            found += [sentence, *(part for part in re.split(r",\s+", sentence) if len(part.split()) > 2)]
        pairs += [prose.quote(range(first.start, second.stop)) for first, second in pairwise(prose.sentences)]
    return list(dict.fromkeys([*found, *pairs]))


def require_quote(task: Task, quote: str | None) -> str:
    if not quote or not quote.strip():
        raise GoldsmithError("Choose the words of the prompt that say this.")
    if Prose(task.prompt.text).locate(quote) is None:
        raise GoldsmithError(f"“{quote}” is not in the prompt. Use its exact words, or add these to it first.")
    return quote.strip()


def add_step(task: Task, call: Call, at: int | None = None, ask: str | None = None, fails: bool = False) -> Task:
    steps = list(task.steps)
    step = Step(id=_fresh("step", (s.id for s in steps)), ask=ask, fails=fails, **dict(tool_call(call)))
    steps.insert(len(steps) if at is None else at, step)
    return edited(task, golden=tuple(steps))


def edit_step(task: Task, id: str, call: Call, **more: Any) -> Task:
    """A pin stays while its argument does, even at a new value: the checks then say whether it still holds."""
    old = step_of(task, id)
    if call.tool != old.tool:
        task = _without_mentions(task, {id})
    pins = _pins_kept(step_of(task, id), call) if call.tool == old.tool else {}
    return _with_step(task, edited(old, **dict(tool_call(call)), pins=pins, **more))


def move_step(task: Task, id: str, by: int) -> Task:
    steps = list(task.steps)
    at = [step.id for step in steps].index(id)
    steps.insert(max(at + by, 0), steps.pop(at))
    return edited(task, golden=tuple(steps))


def delete_step(task: Task, id: str) -> Task:
    return with_path(task, [step for step in task.steps if step.id != id])


def with_golden(task: Task, calls: Iterable[Call]) -> Task:
    """Replaces the golden path. A call that it had before keeps its id, its ask and its pins."""
    old, steps = list(task.steps), []
    taken = {step.id for step in old}
    for call in calls:
        if same := next((step for step in old if step.call == call), None):
            old.remove(same)
        steps.append(same or Step(id=_fresh("step", taken), **dict(tool_call(call))))
        taken.add(steps[-1].id)
    return with_path(task, steps)


def step_of(task: Task, id: str) -> Step:
    if step := next((step for step in task.steps if step.id == id), None):
        return step
    raise GoldsmithError("That step is no longer in the golden path.")


def pins_on(step: Step, key: str) -> tuple[Pin, ...]:
    pins = step.pins.get(key, ())
    return (pins,) if isinstance(pins, Pin) else pins


def with_pins(task: Task, step_id: str, key: str, pins: Sequence[Pin]) -> Task:
    step = step_of(task, step_id)
    return _with_step(task, edited(step, pins=_packed({**step.pins, key: tuple(pins)})))


def add_pin(task: Task, step_id: str, key: str, pin: Pin) -> Task:
    """It replaces a pin with the same condition. One with no condition goes last, as the first that applies counts."""
    others = [other for other in pins_on(step_of(task, step_id), key) if other.when != pin.when]
    return with_pins(task, step_id, key, sorted([*others, pin], key=lambda each: each.when is None))


def new_ask_id(task: Task) -> str:
    return _fresh("ask", (ask.id for ask in task.asks))


def with_ask(task: Task, ask: Ask, steps: Iterable[str] | None = None) -> Task:
    """Adds an ask, or replaces the one with its id. If given, `steps` are all the steps that carry it out."""
    task = edited(task, asks=tuple({**{other.id: other for other in task.asks}, ask.id: ask}.values()))
    return task if steps is None else _cited_by(task, ask.id, set(steps))


def tie_step(task: Task, step_id: str, quote: str) -> Task:
    """Has a step cite the ask with these words. If there is none, they are marked as one that is done."""
    quote = require_quote(task, quote)
    ask = next((ask for ask in task.asks if ask.quote == quote), Ask(id=new_ask_id(task), quote=quote))
    return _with_step(with_ask(task, ask), edited(step_of(task, step_id), ask=ask.id))


def refuse(task: Task, quote: str, attempt: Call, clause: str) -> Task:
    """Records that the customer asks for a call that a clause forbids. The task tests that clause, if no other.

    An ask with these words that is marked done, though no step carries it out, becomes the refusal.
    """
    quote, cited = require_quote(task, quote), {step.ask for step in task.golden}
    idle = (ask for ask in task.asks if (ask.quote, ask.outcome) == (quote, "done") and ask.id not in cited)
    ask = edited(next(idle, Ask(id=new_ask_id(task), quote=quote)), outcome="refused", clause=clause)
    return edited(with_ask(task, edited(ask, attempt=tool_call(attempt))), tests=task.tests or clause)


def delete_ask(task: Task, id: str) -> Task:
    """Whatever was conditional on it becomes unconditional."""

    def freed(model: M) -> M:
        return edited(model, when=None) if id in asks_named(getattr(model, "when", None)) else model

    task = _cited_by(task, id, set())
    steps = [edited(s, pins=_packed({key: tuple(map(freed, pins_on(s, key))) for key in s.pins})) for s in task.steps]
    return edited(task, asks=tuple(freed(ask) for ask in task.asks if ask.id != id), golden=tuple(steps))


def with_fact(task: Task, fact: Fact) -> Task:
    return edited(task, facts=tuple({**{other.name: other for other in task.facts}, fact.name: fact}.values()))


def without_fact(task: Task, name: str) -> Task:
    return edited(task, facts=tuple(fact for fact in task.facts if fact.name != name))


def apply_remedy(task: Task, remedy: Remedy) -> Task:
    data = thaw(dict(remedy.data))
    task = with_sentence(task, data.get("text", ""))
    if data.get("fact"):
        task = with_fact(task, Fact.model_validate(data["fact"]))
    if data.get("ask"):
        ask = Ask.model_validate(data["ask"])
        task = with_ask(task, ask, [*data.get("steps", ()), *(step.id for step in task.steps if step.ask == ask.id)])
    if data.get("pin"):
        task = add_pin(task, data["step"], data["argument"], Pin.model_validate(data["pin"]))
    return task


def _fresh(stem: str, taken: Iterable[str]) -> str:
    numbers = [int(match[1]) for id in taken if (match := re.fullmatch(rf"{stem}(\d+)", id))]
    return f"{stem}{max(numbers, default=0) + 1}"


def _with_step(task: Task, step: Step) -> Task:
    return edited(task, golden=tuple(step if other.id == step.id else other for other in task.steps))


def _cited_by(task: Task, ask: str, steps: set[str]) -> Task:
    cites = [ask if step.id in steps else None if step.ask == ask else step.ask for step in task.steps]
    return edited(task, golden=tuple(edited(step, ask=cited) for step, cited in zip(task.steps, cites, strict=True)))


def with_path(task: Task, steps: Sequence[Step]) -> Task:
    """An ask whose steps are all gone stays: the prompt still makes it, and the checks will say so."""
    gone = {step.id for step in task.steps} - {step.id for step in steps}
    return _without_mentions(edited(task, golden=tuple(steps)), gone)


def _without_mentions(task: Task, gone: set[str]) -> Task:
    def holds(pin: Pin) -> bool:
        sources = [criterion.same_as for criterion in (pin, *pin.prefer) if "." in (criterion.same_as or "")]
        return not any(source and source.partition(".")[0] in gone for source in sources)

    steps = [edited(s, pins=_packed({k: tuple(filter(holds, pins_on(s, k))) for k in s.pins})) for s in task.steps]
    said = [edited(m, source=None) if m.source and names_in(m.source) & gone else m for m in task.must_say]
    return edited(task, golden=tuple(steps), must_say=tuple(said))


def _packed(pins: Mapping[str, Pin | tuple[Pin, ...]]) -> dict[str, Pin | tuple[Pin, ...]]:
    return {key: some[0] if isinstance(some, tuple) and len(some) == 1 else some for key, some in pins.items() if some}


def _pins_kept(step: Step, call: Call) -> dict[str, Pin | tuple[Pin, ...]]:
    """A list item's pin follows its value to a new position."""
    kept: dict[str, Pin | tuple[Pin, ...]] = {}
    for key, pins in step.pins.items():
        name, _, index = key.removesuffix("]").partition("[")
        old: Json = step.arguments.get(name)
        new: Json = call.arguments.get(name)
        if not index.isdecimal():
            kept |= {key: pins} if name in call.arguments else {}
        elif isinstance(old, list) and isinstance(new, list) and (at := int(index)) < len(old):
            if old[at] in new and new[at : at + 1] != [old[at]]:
                kept[f"{name}[{new.index(old[at])}]"] = pins
            elif old[at] in new or len(old) == len(new):
                kept[key] = pins
    return kept
