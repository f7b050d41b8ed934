"""A fault in the prompt: the words that settle an argument are taken out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from authoring.mutator.arguments import alternatives
from authoring.mutator.original import Argument, Fault, Original
from basics.english.prose import Prose
from basics.values import Json, leaves
from domains.kit import Option
from task_format import Pin, Prompt, Task

_DETERMINERS = frozenset({"a", "an", "the", "your", "their", "his", "her", "its", "this", "that"})
_KEPT = _DETERMINERS | {"to", "into", "from", "out", "of", "in", "on", "at", "by", "for", "with"}
_LEADING_UP = frozenset({"ending", "number", "numbered", "called", "named"})
_GAP = "\N{OBJECT REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class _Blur:
    """Puts a noun in the place of phrases: "your Nest Egg savings" becomes "your account"."""

    phrases: list[Json]
    beside: list[Json]
    """These go too where they touch one of the phrases."""
    noun: str

    def marked(self, prose: Prose) -> set[int]:
        spans = [span for phrase in self.phrases for span in prose.find(phrase)]
        return {n for span in spans for n in dropwhile(lambda n: prose.tokens[n].word in _KEPT, span)}

    def applied_to(self, text: str) -> str:
        prose = Prose(text)
        marked = self.marked(prose)
        for span in (span for phrase in self.beside for span in prose.find(phrase)):
            if marked & {span.start - 1, span.stop} and prose.tokens[span.start].word not in _KEPT:
                marked.update(span)
        for n in sorted(marked):
            before = [token.word for token in prose.tokens[max(0, n - 2) : n]]
            if before[-1:] == ["in"] and before[0] in _LEADING_UP:
                marked |= {n - 1, n - 2}
            elif before and before[-1] in _LEADING_UP:
                marked.add(n - 1)
        for n in sorted(marked, reverse=True):
            text = text[: prose.tokens[n].start] + _GAP + text[prose.tokens[n].end :]
        gap = rf"[$€£#]?{_GAP}(?:[ -]?[$€£#]?{_GAP})*"
        text = re.sub(rf" ?[(“]{gap}[)”]", "", text)
        return re.sub(rf"(?:(\w+),? )?{gap}(?= (\w+)|)", self._filled, text)

    def _filled(self, match: re.Match[str]) -> str:
        before, after, head = match[1] or "", match[2] or "", self.noun.split()
        if before.lower() in head or (before.lower() in _DETERMINERS and after.lower() in head):
            return before
        return f"{before} {'' if before.lower() in _DETERMINERS else 'a certain '}{self.noun}".lstrip()


def deciding_words_removed(original: Original) -> Iterator[Fault]:
    """Only where a rival is then left of which the prompt says no less than of the golden value."""
    # A sentence that has lost a record or a figure still reads well. One that has lost another option may not.
    for argument in sorted(original.arguments, key=lambda a: not (a.is_record or a.choice.open or not a.others)):
        quotes = _deciding(original, argument)
        if not quotes or argument.golden.usual:
            continue
        for rival in alternatives(original, argument):
            if not any(run.is_rival for run in original.runs_with(argument, rival.value)):
                continue
            own, theirs = _words_for(argument.golden), _words_for(rival)
            telling = [w for w in own if w not in theirs] + [w for w in theirs if w not in own and rival.facts]
            blur = _Blur([*quotes, *telling], [*own, *_single_words(argument.golden)], _noun(original, argument))
            prompt = Prompt(**{part: blur.applied_to(text) for part, text in original.task.prompt})
            left = Prose(prompt.text)
            if prompt != original.task.prompt and not blur.marked(left) and _rest_stands(original, argument, left):
                explanation = (
                    f"The prompt does not say that step {argument.played.number} should have {argument.golden.label} "
                    f"as the {argument.choice.what}, so {rival.label} would do as well."
                )
                yield Fault(_requoted(original.task, prompt, blur), explanation)


def _single_words(option: Option) -> list[str]:
    return re.findall(r"\w+", " ".join([option.label, *option.names]))


def _rest_stands(original: Original, argument: Argument, prose: Prose) -> bool:
    """Whether the words that settle every other value are still there, so that the fault is the only one."""
    others = (decision for decision in original.decisions if argument.golden.label not in decision.label)
    return all(prose.locate(quote) for decision in others if decision.status != "forced" for quote in decision.quotes)


def _noun(original: Original, argument: Argument) -> str:
    step, nouns = argument.played.step, original.domain.start.base.nouns
    references = original.domain.tools[step.tool].references(step.arguments)
    tables = (ref.table for name, ref, _ in references if name in argument.choice.arguments and not ref.inside)
    return next((nouns[table] for table in tables), argument.choice.what)


def _deciding(original: Original, argument: Argument) -> list[str]:
    name = argument.choice.arguments[0]
    return [
        quote
        for decision in original.decisions
        if decision.step == argument.played.step.id and decision.argument in (name, f"{name}[{argument.index}]")
        if decision.status in ("stated", "pinned")
        for quote in decision.quotes
    ]


def _words_for(option: Option) -> list[Json]:
    parts = [part for _, part in leaves([option.value, list(option.facts.values()), list(option.names)])]
    return [part for part in parts if isinstance(part, str | int | float) and not isinstance(part, bool)]


def _requoted(task: Task, prompt: Prompt, blur: _Blur) -> Task:
    """The task on the new prompt. A quote of words that are gone would point straight at the fault."""
    prose = Prose(prompt.text)

    def holds(pins: Pin | tuple[Pin, ...]) -> bool:
        return all(prose.locate(pin.quote) for pin in (pins if isinstance(pins, tuple) else [pins]))

    def quoting(quote: str) -> dict[str, str]:
        vaguer = blur.applied_to(quote)
        return {"quote": vaguer if prose.locate(vaguer) else ""}

    asks = tuple(ask for old in task.asks if (ask := old.model_copy(update=quoting(old.quote))).quote)
    golden = tuple(
        step.model_copy(
            update={
                "ask": step.ask if any(ask.id == step.ask for ask in asks) else None,
                "pins": {key: pins for key, pins in step.pins.items() if holds(pins)},
            }
        )
        for step in task.golden
    )
    facts = tuple(fact.model_copy(update=quoting(fact.quote)) for fact in task.facts)
    must_say = tuple(entry.model_copy(update=quoting(entry.quote)) for entry in task.must_say)
    update = {"prompt": prompt, "asks": asks, "golden": golden, "facts": facts, "must_say": must_say}
    return task.model_copy(update=update)
