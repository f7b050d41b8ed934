"""The sentences around a request: why the customer asks, the details, their conditions and their questions."""

import math
import random
from dataclasses import dataclass, field

from authoring.composing.amounts import amounts_of
from authoring.composing.figures import currency_of
from authoring.composing.phrasebook import Phrasebook
from authoring.composing.picks import Picker
from authoring.composing.wishes import Wish
from basics.english.dates import ISO_DATE
from basics.english.descriptions import (
    CIRCUMSTANCES,
    date_noun,
    is_a_remark,
    is_plural,
    refers_back,
    spaced,
    speaks_of_one_thing,
    with_because,
)
from basics.english.phrasings import slots_of
from basics.english.tool_sentences import SETTING_VERBS, is_customers_own_deed, verb_of
from basics.values import is_number
from domains.kit import Choice, Domain
from domains.kit.conduct_rules import CONFIRMATION_RULE
from task_format.intent import Limit, Pick, Question, Request
from validation.intents import Trial, Unprovable
from validation.intents.rendering import request_words

_LIMIT_STEP = 5
_CHANCE_OF_LATER_REASON = 0.35
_CHANCE_OF_BECAUSE = 0.5
_LONGEST_BEFORE_BECAUSE = 70
"""A request of more characters than this is a sentence of its own."""
_MOST_TOOLS_OF_A_SPECIFIC_RULE = 3
_OPENING_LEADS = ("only request", "first request")
_PLAIN_LATER_LEADS = ("other request", "next request", "last request")


@dataclass
class Writer:
    """A writer draws the sentences of one prompt, and does not repeat itself."""

    domain: Domain
    book: Phrasebook
    random: random.Random
    used: set[str] = field(default_factory=set)
    facts_of_the_request: set[str] = field(default_factory=set)
    """The facts that the present request has stated, or the one whose fallback it is."""
    just_explained: str = ""
    """The tool of the last request, if the customer gave a reason for it and did not take it back."""

    def line(self, purpose: str) -> str:
        """Return one of the phrasebook's sentences for a purpose."""
        return self.fresh(self.book.lines[purpose])

    def fresh(self, phrasings: tuple[str, ...]) -> str:
        """Return one of these phrasings: if possible, one that the prompt does not have yet."""
        chosen = self.random.choice([each for each in phrasings if each not in self.used] or phrasings)
        self.used.add(chosen)
        return chosen


@dataclass
class Paragraph:
    """A paragraph is all that a prompt says of one request."""

    writer: Writer
    request: Request
    wish: Wish
    picker: Picker
    trial: Trial
    has_fallback: bool

    def written(self, said: list[str], lead: str) -> Request:
        """Return the request with its paragraph, which states the arguments in `said`. `lead` names its first line."""
        writer, request, wish = self.writer, self.request, self.wish
        choices = [choice for choice in writer.domain.choices[request.tool] if choice.arguments[0] in said]
        sentences = self._opening(choices, lead)
        sentences += self._details([choice for choice in choices if choice.arguments[0] not in slots_of(request.words)])
        if self._is_about_several() and not self.trial.is_allowed:
            # An agent that can't do all of it would rightly offer the rest.
            sentences.append(writer.line("all or nothing"))
        sentences += self._facts()
        if self._ends_in_a_transfer():
            sentences.append(writer.line("accept a transfer"))
        update: dict[str, object] = {"withdrawn": wish.withdrawn}
        if wish.limit:
            update["limit"] = self._limit(is_met=wish.limit == "met")
            sentences.append("{the limit}")
        if wish.withdrawn:
            sentences.append(writer.line(self._change_of_mind()))
        if wish.asks_amount:
            update["question"] = self._question()
            sentences.append("{the question}")
        return request.model_copy(update={**update, "paragraph": " ".join(sentences)})

    def _change_of_mind(self) -> str:
        """Return the purpose of the line that takes the request back. Whoever asks anew at once had made a slip."""
        if all(rule.name != CONFIRMATION_RULE for rule in self.writer.domain.rules):
            return "change of mind at once"
        return "slip noticed" if self.has_fallback else "change of mind"

    def _opening(self, choices: list[Choice], lead: str) -> list[str]:
        """Return the sentence that asks, and its reason: before it, after it or as part of it."""
        writer, request = self.writer, self.request
        is_own_deed = (
            request.words in (*writer.book.of_tool(request.tool).asks, *writer.book.lines["the same again"])
            or writer.domain.kind_of(request.tool) == "handoff"
            or is_customers_own_deed(request.words)
        )
        to = "to" if is_own_deed else "the agent to"
        asking = writer.line(lead).replace("{to}", to)
        follows_its_like = writer.just_explained == request.tool and lead in _PLAIN_LATER_LEADS
        writer.just_explained = ""
        for choice in choices:
            if self.picker.is_anothers(choice):
                return [asking, writer.line("another's record").replace("{noun}", self.picker.chosen(choice).noun)]
        reason = self._reason(is_opening=lead in _OPENING_LEADS)
        if not reason or lead == "request on the same matter":  # That line has a reason of its own.
            return [asking]
        if not self.wish.withdrawn:
            writer.just_explained = request.tool
        if follows_its_like:  # A second excuse for the same thing would sound made up.
            return [writer.line("request for the same reason").replace("{to}", to)]
        words = request_words(request)
        is_short = len(words) <= _LONGEST_BEFORE_BECAUSE and "," not in words
        is_specific = reason not in writer.book.reasons["any"]
        joined = with_because(asking, reason)
        if joined and is_short and is_specific and writer.random.random() < _CHANCE_OF_BECAUSE:
            return [joined]
        if lead in _OPENING_LEADS and not refers_back(reason):
            return [reason, asking]
        return [asking, reason]

    def _reason(self, is_opening: bool) -> str:
        """Return why the customer asks, or nothing where a made-up reason could contradict what they state."""
        writer, tool = self.writer, self.request.tool
        phrasings = writer.book.of_tool(tool)
        if self.wish.is_fallback or writer.domain.kind_of(tool) == "handoff" or self._states_a_circumstance():
            return ""
        reasons = phrasings.reasons
        if not reasons and not phrasings.asks:
            if not self._facts_of_specific_rules():
                reasons = self._stock_reasons()
            if not reasons and is_opening:
                reasons = writer.book.reasons["any"]
        if self._is_about_several():
            reasons = tuple(reason for reason in reasons if not speaks_of_one_thing(reason))
        # People explain what they called about, and then less and less. But a domain's own reason may settle a doubt,
        # as "the trip is weeks away" does, so those are given until they run out.
        is_due = is_opening or bool(phrasings.reasons)
        if set(reasons) <= writer.used or not (is_due or writer.random.random() < _CHANCE_OF_LATER_REASON):
            return ""
        return writer.fresh(reasons)

    def _is_about_several(self) -> bool:
        return any(isinstance(picks, tuple) and len(picks) > 1 for picks in self.request.picks.values())

    def _states_a_circumstance(self) -> bool:
        domain, book = self.writer.domain, self.writer.book
        if not book.of_tool(self.request.tool).reasons and not CIRCUMSTANCES.isdisjoint(self.request.picks):
            return True
        specific = self._facts_of_specific_rules() - book.callers.keys()
        return any(name in specific and value != domain.facts[name].silent for name, value in self.wish.facts.items())

    def _facts_of_specific_rules(self) -> set[str]:
        """Return the facts that were read, other than by rules on most tools, such as those about who is calling."""
        general = {rule.clause for rule in self.writer.domain.rules if len(rule.on) > _MOST_TOOLS_OF_A_SPECIFIC_RULE}
        return {name for ruling in self.trial.rulings if ruling.clause not in general for name in ruling.facts}

    def _stock_reasons(self) -> tuple[str, ...]:
        """Return the reasons for the tool's verb or, for a change of a detail such as an address, for that detail."""
        tool = self.request.tool
        keys = [verb_of(tool)]
        if keys[0] in SETTING_VERBS | {"move"}:
            names = tool.split("_")[1:]
            # An argument only says what the change is about if it is the record's one companion.
            if len(self.request.picks) in (1, 2):
                names += list(self.request.picks)[-1].split("_")
            # To update something from a list of options is to choose anew, and not to correct a record.
            if any(choice.kind != "stated" for choice in self.writer.domain.choices[tool][1:]) and keys != ["move"]:
                keys.insert(0, "change")
            keys = [f"new-{word}" for word in names] + keys
        for key in keys:
            for listed_keys, reasons in self.writer.book.reasons.items():
                if key in listed_keys.split():
                    return reasons
        return ()

    def _details(self, choices: list[Choice]) -> list[str]:
        """Return a sentence for each argument that the ask leaves out. Two plain statements in a row are joined."""
        sentences: list[str] = []
        may_be_joined = False
        for choice in choices:
            if own := self.writer.book.of_tool(self.request.tool).details.get(choice.arguments[0]):
                sentences.append(self.writer.fresh(own))
                may_be_joined = False
                continue
            purpose = self._purpose_of_detail(choice)
            line = "{pick}" if purpose is None else self.writer.line(purpose)
            line = line.replace("{what}", self._what(choice)).replace("{pick}", f"{{{choice.arguments[0]}}}")
            if purpose == "exact words" and str(choice.value_in(self.picker.call.arguments)).endswith((".", "!", "?")):
                line = line.removesuffix(".")
            if may_be_joined and purpose == "stated detail":
                sentences[-1] = f"{sentences[-1].removesuffix('.')}, and {line[0].lower()}{line[1:]}"
                may_be_joined = False
            else:
                sentences.append(line)
                may_be_joined = purpose == "stated detail"
        return sentences

    def _what(self, choice: Choice) -> str:
        """Return what a sentence calls an argument."""
        value, what = choice.value_in(self.picker.call.arguments), spaced(choice.what)
        if isinstance(value, str) and ISO_DATE.fullmatch(value):
            return date_noun(what)
        if is_plural(what) and self._is_number(choice) and " of " not in what:
            return f"number of {what}"
        if is_plural(what) and choice.kind == "stated" and isinstance(value, list):
            return f"list of {what}"
        return what

    def _is_number(self, choice: Choice) -> bool:
        return is_number(choice.value_in(self.picker.call.arguments))

    def _purpose_of_detail(self, choice: Choice) -> str | None:
        """Return the purpose of the line that states an argument, or None if its picks are whole sentences."""
        name = choice.arguments[0]
        picks = self.request.picks[name]
        pick = picks if isinstance(picks, Pick) else picks[0]
        if pick.words.endswith("."):
            return None
        if isinstance(pick.value, bool) or pick.label in ("yes", "no"):
            return "yes or no"
        is_free_text = choice.kind == "stated" and isinstance(pick.value, str)
        if is_free_text and (is_a_remark(pick.value) or name in CIRCUMSTANCES):
            return "exact words"
        if name in CIRCUMSTANCES:
            return "circumstance"
        if choice is self.writer.domain.choices[self.request.tool][0] and self.picker.chosen(choice).is_id:
            return "record"
        if choice.kind == "stated" or self._is_number(choice):
            return "stated detail"
        names_itself = f" {spaced(choice.what)} " in f" {pick.words} {pick.label} "
        return "named detail" if names_itself else "detail"

    def _ends_in_a_transfer(self) -> bool:
        """Return whether the policy demands a transfer instead, which the customer must then not turn down."""
        broken = {ruling.rule for ruling in self.trial.breaches}
        return any(rule.instead and rule.name in broken for rule in self.writer.domain.rules)

    def _facts(self) -> list[str]:
        """Return the sentences for the facts that the request turns on.

        The rules take a fact to hold for the whole call, but a reader ties it to the request beside which it stands.
        So it is said again for each request, unless it is about who is calling.
        """
        writer, sentences = self.writer, []
        if not self.wish.is_fallback:
            writer.facts_of_the_request = set()
        for name in self._facts_turned_on():
            slot = f"{{facts.{name}}}"
            if slot not in writer.used:
                sentences.append(slot)
            elif name in writer.facts_of_the_request or self._is_about_the_caller(name):
                continue
            else:
                sentences += [writer.line("the same fact"), slot]
            writer.used.add(slot)
            writer.facts_of_the_request.add(name)
        return sentences

    def _facts_turned_on(self) -> list[str]:
        """Return the wish's own facts, and those of other wishes that the rules read and silence would not give."""
        kinds, case = self.writer.domain.facts, self.trial.before.case
        read = sorted({name for ruling in self.trial.rulings for name in ruling.facts if name in kinds})
        others = [name for name in read if case.facts.get(name) not in (None, kinds[name].silent)]
        return list(dict.fromkeys([*self.wish.facts, *others]))

    def _is_about_the_caller(self, fact: str) -> bool:
        """Return whether a fact has phrasings, and only rules on most tools read it. Else it may be about a record."""
        book = self.writer.book
        is_specific = fact in book.of_tool(self.request.tool).facts or fact in self._facts_of_specific_rules()
        return fact in book.facts and not is_specific

    def _limit(self, is_met: bool) -> Limit:
        writer = self.writer
        costs = amounts_of(writer.domain, self.trial, costs_only=True)
        if not costs:
            raise Unprovable("The request has no cost that a limit could apply to.")
        phrasing, cost = costs[0]
        steps = math.ceil(cost / _LIMIT_STEP)
        steps += writer.random.choice([0, 1, 2]) if is_met else -writer.random.choice([1, 2])
        words = writer.line("limit").replace("{amount}", phrasing.words)
        words = words.replace("{currency}", currency_of(writer.domain))
        return Limit(amount=phrasing.at, at_most=steps * _LIMIT_STEP, words=words)

    def _question(self) -> Question:
        amounts = amounts_of(self.writer.domain, self.trial)
        if not amounts:
            raise Unprovable("The request yields no amount that the customer could ask about.")
        phrasing, _ = self.writer.random.choice(amounts)
        return Question(amount=phrasing.at, words=self.writer.line("question").replace("{amount}", phrasing.words))
