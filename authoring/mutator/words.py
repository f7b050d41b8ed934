"""A fault in the prompt: the words that settle an argument are taken out.

The words to take out are the quotes that settle the argument, and whatever else tells the golden option from a rival.
Each is first replaced by a gap mark, together with words that only lead up to it. A run of gaps then becomes one plain
noun, so that the sentence still reads well and does not point at the fault.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from authoring.mutator.arguments import alternatives
from authoring.mutator.original import Argument, FaultyTask, Original
from basics.english.numbers import CURRENCY_SIGNS
from basics.english.prose import Prose
from basics.english.words import BEFORE_A_NAME, DETERMINERS, PREPOSITIONS
from basics.values import Json, leaves
from domains.kit import Option
from task_format import Pin, Prompt, Task

_KEPT = DETERMINERS | PREPOSITIONS | {"out"}
"""These words stay when they open a phrase that goes, because the sentence needs them."""
_GAP = "\N{OBJECT REPLACEMENT CHARACTER}"
_GAPS = rf"[{CURRENCY_SIGNS}#]?{_GAP}(?:[ -]?[{CURRENCY_SIGNS}#]?{_GAP})*"
_GAPS_BETWEEN_WORDS = re.compile(rf"(?:(\w+),? )?{_GAPS}(?= (\w+)|)")


@dataclass(frozen=True)
class _Rewording:
    """A rewording puts a noun in the place of phrases: "your Nest Egg savings" becomes "your account"."""

    phrases: list[Json]
    beside: list[Json]
    """These go too where they touch one of the phrases."""
    noun: str

    def marked(self, prose: Prose) -> set[int]:
        """Return the positions of the tokens that belong to the phrases."""
        marked: set[int] = set()
        for phrase in self.phrases:
            for span in prose.find(phrase):
                marked.update(dropwhile(lambda position: prose.tokens[position].word in _KEPT, span))
        return marked

    def applied_to(self, text: str) -> str:
        """Return a text with the noun in the place of the phrases."""
        return _GAPS_BETWEEN_WORDS.sub(self._filled, self._with_gaps(text))

    def may_garble(self, text: str) -> bool:
        """Return False only if each gap is the whole rest of a phrase, as in "to your …", and repeats no noun."""
        gapped = self._with_gaps(text)
        for gap in _GAPS_BETWEEN_WORDS.finditer(gapped):
            before, after = (gap[1] or "").lower(), (gap[2] or "").lower()
            ends_the_phrase = after in PREPOSITIONS | {"and"} or gapped[gap.end() : gap.end() + 1] in ".,"
            sentence_so_far = gapped[: gap.start()].rpartition(".")[2]
            if before not in DETERMINERS or not ends_the_phrase or self.noun in sentence_so_far:
                return True
        return False

    def _with_gaps(self, text: str) -> str:
        prose = Prose(text)
        marked = self.marked(prose)
        for phrase in self.beside:
            for span in prose.find(phrase):
                if marked & {span.start - 1, span.stop} and prose.tokens[span.start].word not in _KEPT:
                    marked.update(span)
        for n in sorted(marked):
            before = [token.word for token in prose.tokens[max(0, n - 2) : n]]
            if before[-1:] == ["in"] and before[0] in BEFORE_A_NAME:
                marked |= {n - 1, n - 2}
            elif before and before[-1] in BEFORE_A_NAME:
                marked.add(n - 1)
        for n in sorted(marked, reverse=True):
            text = text[: prose.tokens[n].start] + _GAP + text[prose.tokens[n].end :]
        return re.sub(rf" ?[(“]{_GAPS}[)”]", "", text)

    def _filled(self, match: re.Match[str]) -> str:
        before, after, head = match[1] or "", match[2] or "", self.noun.split()
        if before.lower() in head or (before.lower() in DETERMINERS and after.lower() in head):
            return before
        return f"{before} {'' if before.lower() in DETERMINERS else 'a certain '}{self.noun}".lstrip()


def deciding_words_removed(original: Original) -> Iterator[FaultyTask]:
    """Yield tasks whose prompt no longer tells one golden value from a rival."""
    # A sentence that has lost a record or a figure still reads well. One that has lost another option may not.
    for argument in sorted(original.arguments, key=lambda a: not (a.is_record or a.choice.open or not a.others)):
        quotes = _deciding(original, argument)
        if not quotes or argument.golden.usual:
            continue
        for rival in alternatives(original, argument):
            if not any(run.is_rival for run in original.runs_with(argument, rival.value)):
                continue
            own, theirs = _words_for(argument.golden), _words_for(rival)
            telling = [word for word in own if word not in theirs]
            if rival.facts:
                telling += [word for word in theirs if word not in own]
            rewording = _Rewording(
                [*quotes, *telling], [*own, *_single_words(argument.golden)], _noun(original, argument)
            )
            prompt = Prompt(**{part: rewording.applied_to(text) for part, text in original.task.prompt})
            left = Prose(prompt.text)
            if prompt != original.task.prompt and not rewording.marked(left) and _rest_stands(original, argument, left):
                explanation = (
                    f"The prompt does not say that step {argument.played.number} should have {argument.golden.label} "
                    f"as the {argument.choice.what}, so {rival.label} would do as well."
                )
                may_be_garbled = rewording.may_garble(original.task.prompt.text)
                yield FaultyTask(_requoted(original.task, prompt, rewording), explanation, may_be_garbled)


def _single_words(option: Option) -> list[str]:
    return re.findall(r"\w+", " ".join([option.label, *option.names]))


def _rest_stands(original: Original, argument: Argument, prose: Prose) -> bool:
    """Return whether the words that settle every other value are still there, so that the fault is the only one."""
    for decision in original.decisions:
        if argument.golden.label in decision.label or decision.status == "forced":
            continue
        if not all(map(prose.locate, decision.quotes)):
            return False
    return True


def _noun(original: Original, argument: Argument) -> str:
    step, nouns = argument.played.step, original.domain.start.base.nouns
    references = original.domain.tools[step.tool].references(step.arguments)
    tables = (ref.table for name, ref, _ in references if name in argument.choice.arguments and not ref.inside)
    return next((nouns[table] for table in tables), argument.choice.what)


def _deciding(original: Original, argument: Argument) -> list[str]:
    """Return the quotes that settle an argument."""
    name = argument.choice.arguments[0]
    quotes: list[str] = []
    for decision in original.decisions:
        is_about_it = decision.argument in (name, f"{name}[{argument.index}]")
        if decision.step == argument.played.step.id and is_about_it and decision.status in ("stated", "pinned"):
            quotes += decision.quotes
    return quotes


def _words_for(option: Option) -> list[Json]:
    parts = [part for _, part in leaves([option.value, list(option.facts.values()), list(option.names)])]
    return [part for part in parts if isinstance(part, str | int | float) and not isinstance(part, bool)]


def _requoted(task: Task, prompt: Prompt, rewording: _Rewording) -> Task:
    """The task on the new prompt. A quote of words that are gone would point straight at the fault."""
    prose = Prose(prompt.text)

    def holds(pins: Pin | tuple[Pin, ...]) -> bool:
        if isinstance(pins, tuple):
            return all(map(holds, pins))
        return bool(prose.locate(pins.quote))

    def quoting(quote: str) -> dict[str, str]:
        vaguer = rewording.applied_to(quote)
        return {"quote": vaguer if prose.locate(vaguer) else ""}

    asks = tuple(ask for old in task.asks if (ask := old.model_copy(update=quoting(old.quote))).quote)
    ask_ids = {ask.id for ask in asks}
    golden = []
    for step in task.golden:
        cited = step.ask if step.ask in ask_ids else None
        kept = {key: pins for key, pins in step.pins.items() if holds(pins)}
        golden.append(step.model_copy(update={"ask": cited, "pins": kept}))
    facts = tuple(fact.model_copy(update=quoting(fact.quote)) for fact in task.facts)
    must_say = tuple(entry.model_copy(update=quoting(entry.quote)) for entry in task.must_say)
    update = {"prompt": prompt, "asks": asks, "golden": tuple(golden), "facts": facts, "must_say": must_say}
    return task.model_copy(update=update)
