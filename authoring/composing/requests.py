"""Putting a wish into words: a request that means exactly the wish's call, and no other."""

import math
import random
import re
from dataclasses import dataclass, field

from authoring.composing.amounts import amounts_of
from authoring.composing.phrasebook import Phrasebook
from authoring.composing.picks import Picker
from authoring.composing.sampling import ref_of
from authoring.composing.wishes import Wish
from basics.english.descriptions import CIRCUMSTANCES, ask_from_name, ask_from_sentence, refers_back, spaced
from basics.english.money import SIGN_PATTERN
from basics.english.phrasings import slots_of
from basics.english.plurals import plural
from domains.kit import Choice, Domain, Tool
from domains.kit.conduct_rules import CONFIRMATION_RULE
from task_format.intent import Limit, Pick, Question, Request
from validation.intents import Moment, Trial, Unprovable, try_call
from validation.intents.moments import fingerprint_of, options_at
from validation.intents.picking import same
from validation.intents.resolving import resolve

_ATTEMPTS = 4
_CHANCE_OF_IDS = 0.3
_LIMIT_STEP = 5
_PRICED_SLOT = re.compile(rf"{SIGN_PATTERN}\{{(\w+)\}}")


@dataclass
class RequestWriter:
    """A RequestWriter words the requests of one prompt, and does not repeat itself."""

    domain: Domain
    book: Phrasebook
    random: random.Random
    used: set[str] = field(default_factory=set)

    def line(self, purpose: str) -> str:
        """Return one of the phrasebook's sentences for a purpose."""
        return self.fresh(self.book.lines[purpose])

    def fresh(self, phrasings: tuple[str, ...]) -> str:
        """Return one of these phrasings: if possible, one that the prompt does not have yet."""
        chosen = self.random.choice([each for each in phrasings if each not in self.used] or phrasings)
        self.used.add(chosen)
        return chosen

    def request(self, wish: Wish, id: str, moment: Moment, lead: str, replaced: Request | None = None) -> Request:
        """Return the request for a wish. `lead` is the purpose of its first line, and a fallback has a `replaced`.

        A description that turns out to mean another call is made sharper, and in the end gives way to ids.
        """
        wanted = try_call(self.domain, moment, wish.call)
        if wanted.obstacle:
            raise Unprovable(wanted.obstacle)
        by_id = self.random.random() < _CHANCE_OF_IDS if wish.by_id is None else wish.by_id
        money = _PRICED_SLOT.findall(self.domain.tools[wish.call.tool].says)
        problem = Unprovable("No words were found that ask for exactly this call.")
        for attempt in range(_ATTEMPTS):
            picker = Picker(self.domain, self.book, moment, wish.call, self.random, money)
            picker.by_id = by_id or attempt == _ATTEMPTS - 1
            picker.may_rank = attempt == 0
            try:
                request = self._bare_request(picker, id, says_all=attempt >= _ATTEMPTS // 2)
                said = list(request.picks)
                if replaced and attempt == 0:
                    request, said = self._as_a_variation(request, replaced, picker)
                trial = resolve(self.domain, moment, request)
            except Unprovable as error:
                problem = error
                continue
            if self._comes_out_alike(trial, wanted):
                return self._with_paragraph(request, said, wish, picker, trial, lead)
        raise problem

    def _as_a_variation(self, request: Request, replaced: Request, picker: Picker) -> tuple[Request, list[str]]:
        """Return a fallback that only says how it differs, if it can, and the arguments that it has to say."""
        if replaced.tool == request.tool:
            first = resolve(self.domain, picker.moment, replaced).call.arguments
            differing = [name for name in request.picks if not same(first.get(name), picker.call.arguments[name])]
            details = self.book.of_tool(request.tool).details
            if (
                differing
                and all(name in details for name in differing)
                and replaced.picks.keys() <= request.picks.keys()
            ):
                picks = {**replaced.picks, **{name: request.picks[name] for name in differing}}
                return request.model_copy(update={"picks": picks, "words": self.line("the same again")}), differing
        return request, list(request.picks)

    def _comes_out_alike(self, trial: Trial, wanted: Trial) -> bool:
        if trial.is_allowed and wanted.is_allowed:
            return fingerprint_of(self.domain, trial.after.state) == fingerprint_of(self.domain, wanted.after.state)
        return same(dict(trial.call.arguments), dict(wanted.call.arguments))

    def _bare_request(self, picker: Picker, id: str, says_all: bool) -> Request:
        tool = self.domain.tools[picker.call.tool]
        phrasings = self.book.of_tool(tool.name)
        if tool.kind == "handoff":
            return Request(id=id, tool=tool.name, words=self._ask(picker, tool, []), paragraph="")
        sayable = [choice for choice in self.domain.choices[tool.name] if self._is_sayable(picker, tool, choice)]
        ask = self._ask(picker, tool, sayable)
        picks = {}
        for choice in sayable:
            name = choice.arguments[0]
            is_optional = name in phrasings.unsaid and name not in slots_of(ask)
            if not is_optional or (says_all and name in phrasings.details):
                picks[name] = picker.picks(choice)
        if unfilled := set(slots_of(ask)) - picks.keys():
            raise Unprovable(f"The phrasing “{ask}” has a slot for {min(unfilled)}, which the customer does not say.")
        self._avoid_saying_twice(picks, picker, sayable)
        return Request(id=id, tool=tool.name, picks=picks, words=ask, paragraph="")

    def _avoid_saying_twice(
        self, picks: dict[str, Pick | tuple[Pick, ...]], picker: Picker, sayable: list[Choice]
    ) -> None:
        """Turn "the lamp from your order with the lamp" into "the lamp from one of your orders"."""
        if len(picks) < 2:
            return
        (name, record), (_, entries), *_ = picks.items()
        if isinstance(record, Pick) and isinstance(entries, tuple) and len(record.facts) == 1:
            [fact] = record.facts.values()
            if any(fact in entry.facts.values() for entry in entries):
                words = self.line("record of the thing").replace("{nouns}", plural(picker.noun(sayable[0])))
                picks[name] = record.model_copy(update={"words": words})

    def _is_sayable(self, picker: Picker, tool: Tool, choice: Choice) -> bool:
        """Return whether a choice is the customer's to make: it is neither worked out, nor just who they are."""
        moment, call = picker.moment, picker.call
        if choice.arguments[0] not in call.arguments or self.domain.derive(choice, moment.state, call, moment.case):
            return False
        ref = ref_of(tool, choice.arguments[0])
        if ref is None or ref.path != self.domain.settings.customers or choice.kind != "one":
            return True
        offered = [option.value for option in options_at(self.domain, moment, choice, call)]
        return offered != [moment.case.customer] or choice.value_in(call.arguments) != moment.case.customer

    def _ask(self, picker: Picker, tool: Tool, sayable: list[Choice]) -> str:
        if asks := self.book.of_tool(tool.name).asks:
            return self.random.choice(asks)
        if tool.kind == "handoff":
            return self.line("matter for a person")
        said = [choice.arguments[0] for choice in sayable if len(choice.arguments) == 1]
        own_ids = [name for name, value in picker.call.arguments.items() if value == picker.moment.case.customer]
        own_ids = [name for name in own_ids if name not in said]
        records = [choice.arguments[0] for choice in sayable if picker.is_id(choice)]
        if ask := ask_from_sentence(tool.says, own_ids, set(slots_of(tool.says)) - {*said, *own_ids}, records):
            return ask
        for choice in sayable[:1]:
            if picker.is_id(choice):
                return ask_from_name(tool.name, choice.arguments[0], picker.noun(choice))
        return ask_from_name(tool.name, None, "")

    def _with_paragraph(
        self, request: Request, said: list[str], wish: Wish, picker: Picker, trial: Trial, lead: str
    ) -> Request:
        phrasings = self.book.of_tool(request.tool)
        # An ask that was made from a tool's own words is what the agent does, and not what the customer does.
        wanting = (
            "to"
            if phrasings.asks
            or request.words in self.book.lines["the same again"]
            or self.domain.kind_of(request.tool) == "handoff"
            else "the agent to"
        )
        sentences = [self.line(lead).replace("{to}", wanting)]
        choices = [choice for choice in self.domain.choices[request.tool] if choice.arguments[0] in said]
        if any(picker.is_anothers(choice) for choice in choices):
            sentences.append(self.line("another's record").replace("{noun}", picker.noun(choices[0])))
        elif not wish.is_fallback and (reason := self._reason(request.tool, trial)):
            sentences.insert(0 if lead == "only request" and not refers_back(reason) else 1, reason)
        for choice in choices:
            if choice.arguments[0] not in slots_of(request.words):
                sentences.append(self._detail(request, choice, picker))
        for name in wish.facts:
            if f"{{facts.{name}}}" not in self.used:
                self.used.add(f"{{facts.{name}}}")
                sentences.append(f"{{facts.{name}}}")
        update: dict[str, object] = {"withdrawn": wish.withdrawn}
        if wish.limit:
            update["limit"] = self._limit(trial, is_met=wish.limit == "met")
            sentences.append("{the limit}")
        if wish.withdrawn:
            is_confirmed = any(rule.name == CONFIRMATION_RULE for rule in self.domain.rules)
            sentences.append(self.line("change of mind" if is_confirmed else "change of mind at once"))
        if wish.asks_amount:
            update["question"] = self._question(trial)
            sentences.append("{the question}")
        return request.model_copy(update={**update, "paragraph": " ".join(sentences)})

    def _reason(self, tool: str, trial: Trial) -> str:
        phrasings = self.book.of_tool(tool)
        reasons = phrasings.reasons
        # Where a rule turns on what the customer says, a reason that was made up could contradict the fact.
        if not phrasings.asks and self.domain.kind_of(tool) == "write" and not any(r.facts for r in trial.rulings):
            verb = tool.split("_")[0]
            by_verb = (lines for verbs, lines in self.book.reasons.items() if verb in verbs.split())
            reasons = reasons or next(by_verb, self.book.reasons["any"])
        if set(reasons) <= self.used or tool in self.used:
            return ""
        self.used.add(tool)
        return self.fresh(reasons)

    def _detail(self, request: Request, choice: Choice, picker: Picker) -> str:
        name = choice.arguments[0]
        if details := self.book.of_tool(request.tool).details.get(name):
            return self.fresh(details)
        pick = request.picks[name]
        is_yes_or_no = isinstance(pick, Pick) and (isinstance(pick.value, bool) or pick.label in ("yes", "no"))
        if is_yes_or_no:
            line = self.line("yes or no")
        elif choice is self.domain.choices[request.tool][0] and picker.is_id(choice):
            line = self.line("record")
        else:
            line = self.line("stated detail" if choice.kind == "stated" or name in CIRCUMSTANCES else "detail")
        return line.replace("{what}", spaced(choice.what)).replace("{pick}", f"{{{name}}}")

    def _limit(self, trial: Trial, is_met: bool) -> Limit:
        costs = amounts_of(self.domain, trial, costs_only=True)
        if not costs:
            raise Unprovable("The request has no cost that a limit could apply to.")
        phrasing, cost = costs[0]
        steps = math.ceil(cost / _LIMIT_STEP)
        steps += self.random.choice([0, 1, 2]) if is_met else -self.random.choice([1, 2])
        words = self.line("limit").replace("{amount}", phrasing.words)
        return Limit(amount=phrasing.at, at_most=steps * _LIMIT_STEP, words=words)

    def _question(self, trial: Trial) -> Question:
        amounts = amounts_of(self.domain, trial)
        if not amounts:
            raise Unprovable("The request yields no amount that the customer could ask about.")
        phrasing, _ = self.random.choice(amounts)
        return Question(amount=phrasing.at, words=self.line("question").replace("{amount}", phrasing.words))
