"""Putting a wish into words: a request that means exactly the wish's call, and no other."""

from dataclasses import dataclass, field

from authoring.composing.mentions import Mention, mentions_in, referring_back
from authoring.composing.paragraphs import Paragraph, Writer
from authoring.composing.phrasebook import has_several_transfers, value_key
from authoring.composing.picks import Picker
from authoring.composing.plain_asks import Picks, fitted_to_picks, plain_ask
from authoring.composing.sampling import ref_of
from authoring.composing.wishes import Wish
from basics.english.phrasings import slots_of
from basics.english.plurals import plural
from domains.kit import Choice, Tool
from task_format.intent import Pick, Request, each_pick
from validation.intents import Moment, Trial, Unprovable, try_call
from validation.intents.moments import fingerprint_of, options_at
from validation.intents.picking import same
from validation.intents.resolving import resolve

_ATTEMPTS = 4
_CHANCE_OF_IDS = 0.3


@dataclass
class RequestWriter(Writer):
    """A RequestWriter words the requests of one prompt."""

    named: dict[tuple[str, str], Pick] = field(default_factory=dict)
    """How each record has been named so far, by argument and id."""
    last_paragraph: list[Mention] = field(default_factory=list)
    """What the last request has named, with its fallbacks."""

    def request(
        self, wish: Wish, id: str, moment: Moment, lead: str, replaced: Request | None, has_fallback: bool
    ) -> Request:
        """Return the request for a wish. `lead` is the purpose of its first line, and a fallback has a `replaced`.

        A description that turns out to mean another call is made sharper, and in the end gives way to ids.
        """
        wanted = try_call(self.domain, moment, wish.call)
        if wanted.obstacle:
            raise Unprovable(wanted.obstacle)
        by_id = self.random.random() < _CHANCE_OF_IDS if wish.by_id is None else wish.by_id
        problem = Unprovable("No words were found that ask for exactly this call.")
        for attempt in range(_ATTEMPTS):
            picker = Picker(self.domain, self.book, moment, wish.call, self.random, used=self.used)
            picker.by_id = by_id or attempt == _ATTEMPTS - 1
            picker.may_rank = attempt == 0
            if attempt == 0 and wish.by_id is None:
                picker.earlier = self.named
            try:
                due = self._due_though_optional(wish, replaced, says_all=attempt >= _ATTEMPTS // 2)
                request = in_full = self._bare_request(picker, id, due)
                said, mentions = list(request.picks), mentions_in(request, picker)
                if attempt == 0:
                    request = referring_back(request, mentions, self.last_paragraph, self.line("the same thing"))
                    if replaced:
                        request, said = self._as_a_variation(request, replaced, picker)
                trial = resolve(self.domain, moment, request)
            except Unprovable as error:
                problem = error
                continue
            if self._comes_out_alike(trial, wanted):
                self._remember_picks(in_full, picker)
                self.last_paragraph = self.last_paragraph + mentions if replaced else mentions
                return Paragraph(self, request, wish, picker, trial, has_fallback).written(said, lead)
        raise problem

    def _due_though_optional(self, wish: Wish, replaced: Request | None, says_all: bool) -> set[str]:
        """Return the arguments that must be said, though the phrasings may leave them unsaid."""
        phrasings = self.book.of_tool(wish.call.tool)
        if says_all:
            return set(phrasings.details)
        if replaced and replaced.tool == wish.call.tool:  # What a fallback leaves unsaid would be taken to stand.
            return phrasings.details.keys() & replaced.picks.keys()
        return set()

    def _remember_picks(self, request: Request, picker: Picker) -> None:
        for choice in self.domain.choices[request.tool]:
            name = choice.arguments[0]
            pick, value = request.picks.get(name), picker.call.arguments.get(name)
            if not isinstance(pick, Pick):
                continue
            self.used.add(pick.words)
            if not isinstance(value, str) or not picker.chosen(choice).is_id:
                continue
            # These words lean on the request that they are in, as "the card that you paid with" does.
            is_relative = pick.called or pick.usual or pick.lowest or pick.highest
            hides_its_facts = pick.facts and not slots_of(pick.words)
            if not is_relative and not hides_its_facts:
                self.named[name, value] = pick

    def _as_a_variation(self, request: Request, replaced: Request, picker: Picker) -> tuple[Request, list[str]]:
        """Return a fallback that only says how it differs, if it can, and the arguments that it has to say."""
        # "Everything else the same" could be taken to keep the first choice's limit, or its features.
        if replaced.tool == request.tool and not replaced.limit:
            first = resolve(self.domain, picker.moment, replaced).call.arguments
            differing = [name for name in request.picks if not same(first.get(name), picker.call.arguments[name])]
            is_in_details = all(name not in slots_of(request.words) + slots_of(replaced.words) for name in differing)
            is_relative = any(pick.keeps for name in differing for pick in each_pick(request.picks[name]))
            if differing and is_in_details and not is_relative and replaced.picks.keys() <= request.picks.keys():
                picks = {**replaced.picks, **{name: request.picks[name] for name in differing}}
                return request.model_copy(update={"picks": picks, "words": self.line("the same again")}), differing
        return request, list(request.picks)

    def _comes_out_alike(self, trial: Trial, wanted: Trial) -> bool:
        if trial.is_allowed and wanted.is_allowed:
            return fingerprint_of(self.domain, trial.after.state) == fingerprint_of(self.domain, wanted.after.state)
        return same(dict(trial.call.arguments), dict(wanted.call.arguments))

    def _bare_request(self, picker: Picker, id: str, due: set[str]) -> Request:
        tool = self.domain.tools[picker.call.tool]
        phrasings = self.book.of_tool(tool.name)
        if tool.kind == "handoff":
            if not phrasings.asks and has_several_transfers(self.domain):
                raise Unprovable(f"No phrasing says what matter calls for {tool.name}, and not for another transfer.")
            facts = picker.moment.case.facts
            if any(value_key(facts.get(name)) in callers for name, callers in self.book.callers.items()):
                raise Unprovable("A caller who is not the customer could be raising this matter for either of them.")
            asks = phrasings.asks or self.book.lines["matter for a person"]
            return Request(id=id, tool=tool.name, words=self.fresh(asks), paragraph="")
        sayable = [choice for choice in self.domain.choices[tool.name] if self._is_sayable(picker, tool, choice)]
        ask = self.fresh(phrasings.asks) if phrasings.asks else plain_ask(picker, sayable)
        picks: Picks = {}
        for choice in sayable:
            name = choice.arguments[0]
            is_optional = name in phrasings.unsaid and name not in slots_of(ask)
            if not is_optional or name in due:
                picks[name] = picker.picks(choice)
        if unfilled := set(slots_of(ask)) - picks.keys():
            raise Unprovable(f"The phrasing “{ask}” has a slot for {min(unfilled)}, which the customer does not say.")
        if not phrasings.asks:
            ask, picks = fitted_to_picks(ask, picks)
        self._avoid_saying_twice(picks, picker, sayable)
        return Request(id=id, tool=tool.name, picks=picks, words=ask, paragraph="")

    def _avoid_saying_twice(self, picks: Picks, picker: Picker, sayable: list[Choice]) -> None:
        """Turn "the lamp from your order with the lamp" into "the lamp from one of your orders"."""
        if len(picks) < 2:
            return
        (name, record), (_, entries), *_ = picks.items()
        if isinstance(record, Pick) and isinstance(entries, tuple) and len(record.facts) == 1:
            [fact] = record.facts.values()
            if any(fact in entry.facts.values() for entry in entries):
                words = self.line("record of the thing").replace("{nouns}", plural(picker.chosen(sayable[0]).noun))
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
