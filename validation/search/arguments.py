"""Rival arguments: deciding what settles each value of a golden write.

A value that the domain can work out is `derived`, and one that the author has tied to a criterion is `pinned`. Code
proves these right or wrong. For any other, word matching weighs the prompt: the value is `stated` if the words plainly
rule out its rivals, `proposed` if they seem to, `open` if they don't, and `forced` if it has no legal rival anyway.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from basics.findings import Finding
from basics.values import Json
from domains.kit import Case, Option
from task_format import Pin
from validation.expressions import ExpressionError
from validation.reports import Decision
from validation.search.evidence import side_by_side
from validation.search.lists import weigh_list
from validation.search.pins import apply_pin, has_criterion, in_words, pin_for, turns_on_a_guess
from validation.search.remedies import adding_a_sentence, pinning, replacing_words
from validation.search.runner import Runner
from validation.search.scopes import Scopes
from validation.search.slots import Slot
from validation.search.stated import weigh_stated
from validation.word_matching.passage import Mention
from validation.word_matching.scope import Scope
from validation.word_matching.weighing import Weighing, weigh

_WORTH_REPLAYING = 6
"""Up to this many rivals are replayed only to learn whether a value is forced."""


class Decider:
    """A decider decides one slot."""

    def __init__(self, runner: Runner, scopes: Scopes, slot: Slot) -> None:
        self.runner, self.scopes, self.slot = runner, scopes, slot
        self.subject, self.passage = runner.subject, scopes.passage
        self.step, self.what = f"Step {slot.played.number}", slot.choice.what
        self.takes = f"{self.step} takes {slot.label} as the {self.what}"
        self.findings: list[Finding] = []
        self._finding = partial(slot.played.finding, argument=slot.choice.arguments[0], entry=slot.key)

    def decide(self) -> tuple[Decision, list[Finding]]:
        """Return what settles the slot, and the findings about it."""
        try:
            decision = self._derived() or self._pinned() or self._by_words()
        except ExpressionError as error:
            message = f"The pin on the {self.what} is faulty. {error}"
            finding = self._finding("pin-unreadable", "error", message, "Build the pin again.")
            self._add_error(finding, is_guess=self._pin_turns_on_a_guess())
            decision = self._decision("open")
        return decision, self.findings

    def _legal(self, option: Option) -> bool:
        return self.slot.rival(self.runner, option) is not None

    def _add_error(self, finding: Finding, *, is_guess: bool) -> None:
        """What turns on a fact that the task doesn't state is not proved, so it is only asked."""
        if is_guess:
            finding = replace(finding, severity="question", from_words=True)
        self.findings.append(finding)

    def _pin_turns_on_a_guess(self) -> bool:
        pins = self.slot.played.step.pins.get(self.slot.key, ())
        conditions = [pins.when] if isinstance(pins, Pin) else [pin.when for pin in pins]
        return any(turns_on_a_guess(self.subject, when) for when in conditions)

    def _decision(self, status: str, spans: Sequence[range] = (), working: str = "") -> Decision:
        slot = self.slot
        quotes = map(self.passage.quote, sorted(spans, key=lambda span: span.start))
        fields = {
            "step": slot.played.step.id,
            "tool": slot.played.step.tool,
            "argument": slot.key,
            "what": self.what,
            "label": slot.label,
            "status": status,
            "quotes": tuple(dict.fromkeys(quotes)),
            "working": working,
            "rivals": len(slot.others),
        }
        return Decision.model_validate(fields)

    def _derived(self) -> Decision | None:
        slot, played = self.slot, self.slot.played
        if slot.choice.kind != "derived":
            return None
        # A fresh case shows which facts this one choice asks for.
        case = Case(played.case.customer, played.case.facts, played.case.history)
        derived = self.runner.derive(replace(self.runner.before(played), case=case), slot.choice, played.outcome.call)
        if derived is None:
            return None
        if derived.value == slot.golden.value:
            return self._decision("derived", working=derived.working)
        message = f"{self.takes}, but it works out to {derived.value}: {derived.working}."
        fix = f"Change it to {derived.value}, and look again at the steps after it."
        finding = self._finding("wrong-derived-value", "error", message, fix, values=(str(derived.value),))
        self._add_error(finding, is_guess=bool(self.subject.unstated(case.facts_read)))
        return self._decision("contradicted", working=derived.working)

    def _pinned(self) -> Decision | None:
        pin = pin_for(self.subject, self.slot)
        if pin is None:
            return None
        span = self.passage.locate(pin.quote)
        if span is None:
            message = f"{self.step} pins the {self.what} to “{pin.quote}”, which the prompt doesn't say."
            fix = "Put those words back, or remove the pin."
            self.findings.append(self._finding("quote-missing", "error", message, fix, values=(pin.quote,)))
            return None
        if has_criterion(pin):
            return self._decision(self._by_criterion(pin), [span], in_words(pin))
        return self._by_words(span)

    def _by_criterion(self, pin: Pin) -> str:
        """Report what a pin's criterion picks besides the golden value, and return the slot's status."""
        slot = self.slot
        picked = apply_pin(self.subject, slot, pin, self._legal)
        others = [option for option in picked.options if not slot.is_pick(option)]
        takes_every_pick = sum(map(slot.is_pick, picked.options)) == len(slot.picks)
        slot.ruled_out += [option.value for option in slot.others if option not in others]
        # Which options are legal may turn on a fact.
        facts = [name for ruling in slot.played.rulings for name in ruling.facts]
        is_guess = self._pin_turns_on_a_guess() or bool(self.subject.unstated(facts))
        if not takes_every_pick or (others and pin.all):
            instead = "; ".join(option.label for option in picked.options) or "nothing"
            message = f"“{pin.quote}” picks {instead}, but step {slot.played.number} has {slot.label}."
            fix = "Correct the step, or the words and their pin."
            evidence = {"quote": pin.quote, **self._beside(others)}
            finding = self._finding("pin-contradicted", "error", message, fix, evidence=evidence)
            self._add_error(finding, is_guess=is_guess)
            return "contradicted"
        if others and picked.is_unordered:
            slot.ruled_out += [option.value for option in others]
            self._confirm(pin.quote, pin.quote)
            return "proposed"
        if others:
            self._open(others, f"“{pin.quote}” fits both", from_words=is_guess)
            return "open"
        if picked.unsaid:
            unsaid = ", ".join(dict.fromkeys(picked.unsaid))
            message = f"The pin on the {self.what} goes by {unsaid}, but only quotes “{pin.quote}”."
            finding = self._finding(
                "pin-says-more",
                "question",
                message,
                "Put that in the prompt, and quote it.",
                evidence={"quote": pin.quote},
                remedies=adding_a_sentence(self.scopes, slot),
                values=tuple(picked.unsaid),
                from_words=True,
            )
            self.findings.append(finding)
        return "pinned"

    def _weigh(self, scope: Scope) -> Weighing:
        slot = self.slot
        if slot.is_list:
            weighing = weigh_list(self.runner, scope, slot)
        elif slot.is_offered(slot.golden):
            weighing = weigh(scope, slot.golden, slot.others, self._legal, slot.is_record)
        else:
            weighing = Weighing()
        for pick in slot.picks:
            # Where any value would do, being the last option standing is no reason to take it.
            needs_words = slot.choice.open and slot.choice.kind == "one" and not pick.usual and not weighing.standing
            if needs_words:
                needs_words = not any(scope.counts(m) and not m.negated for m in self.passage.mentions_of(pick))
            if needs_words or not slot.is_offered(pick):
                weigh_stated(weighing, scope, self.runner, slot, pick)
        return weighing

    def _by_words(self, pinned: range | None = None) -> Decision:
        slot, weighing = self.slot, self._weigh(self.scopes.of(self.slot, pinned))
        slot.ruled_out += [option.value for option in weighing.ruled_out]
        if weighing.favoured:
            rival, mention = weighing.favoured
            self._points_elsewhere(rival, mention)
            return self._decision("open", [mention.span])
        if pinned and (weighing.unstated or weighing.standing) and self._is_a_figure():
            # The author says that these words come to the figure, and only a reader can do that sum.
            self._confirm(self.passage.quote(pinned), self.passage.quote(pinned))
            return self._decision("proposed", [pinned])
        if weighing.unstated:
            self._not_stated(weighing)
            return self._decision("open")
        if weighing.standing:
            why = "the pinned words don't say which" if pinned else "the prompt doesn't say which"
            self._open(weighing.standing, why)
            return self._decision("open")
        if pinned:
            return self._decision("pinned", [pinned])
        if weighing.doubtful:
            self._propose(weighing.support)
            return self._decision("proposed", weighing.support)
        if weighing.support:
            return self._decision("stated", weighing.support)
        is_worth_replaying = not slot.is_list and len(weighing.ruled_out) <= _WORTH_REPLAYING
        if not slot.options or (is_worth_replaying and not any(map(self._legal, weighing.ruled_out))):
            return self._decision("forced")
        return self._decision("stated")

    def _is_a_figure(self) -> bool:
        return not self.slot.is_list and type(self.slot.golden.value) in (int, float)

    def _beside(self, rivals: list[Option]) -> dict[str, Json]:
        """Return the golden path beside the first of the rivals. One that is a golden item is left off its list."""
        if not rivals:
            return {}
        slot, rival = self.slot, rivals[0]
        if slot.is_pick(rival):
            return side_by_side(self.subject, slot.label, f"without {rival.label}", slot.without(self.runner, rival))
        return side_by_side(self.subject, slot.label, rival.label, slot.rival(self.runner, rival))

    def _not_stated(self, weighing: Weighing) -> None:
        missing = ", ".join(f"“{part}”" for part in weighing.unstated)
        finding = self._finding(
            "not-stated",
            "question",
            f"{self.step} has {missing} in the {self.what}, which Goldsmith can't find in the prompt.",
            "Give it in the prompt, or correct the step.",
            evidence=self._beside(weighing.standing),
            remedies=adding_a_sentence(self.scopes, self.slot),
            values=tuple(weighing.unstated),
            from_words=True,
        )
        self.findings.append(finding)

    def _open(self, rivals: list[Option], why: str, from_words: bool = True) -> None:
        slot, rival = self.slot, rivals[0]
        if slot.is_pick(rival):
            message = f"{self.step} includes {rival.label}, but nothing in the prompt asks for that one."
        elif len(rivals) > 1:
            message = f"{self.takes}, but {rival.label}, among others, would do as well, and {why}."
        else:
            message = f"{self.takes}, but {rival.label} would do as well, and {why}."
        finding = self._finding(
            "open-choice",
            "question",
            message,
            "Say in the prompt which the customer wants.",
            evidence=self._beside(rivals),
            remedies=adding_a_sentence(self.scopes, slot),
            from_words=from_words,
        )
        self.findings.append(finding)

    def _points_elsewhere(self, rival: Option, mention: Mention) -> None:
        points = "speaks against that" if mention.negated else f"points to {rival.label}"
        finding = self._finding(
            "prompt-points-elsewhere",
            "question",
            f"{self.takes}, but “{self.passage.quote(mention.span)}” in the prompt {points}.",
            "Correct the step, or make the prompt plainer.",
            evidence={"quote": self.passage.sentence_text(mention.span.start), **self._beside([rival])},
            remedies=replacing_words(self.passage, self.slot, rival, mention),
            from_words=True,
        )
        self.findings.append(finding)

    def _propose(self, support: list[range]) -> None:
        if not support:
            message = f"{self.takes}, and the prompt doesn't say why. Is it the only sensible one?"
            remedies = adding_a_sentence(self.scopes, self.slot)
            fix = "Say so in the prompt."
            finding = self._finding("confirm-reading", "confirm", message, fix, remedies=remedies, from_words=True)
            self.findings.append(finding)
            return
        sentences = sorted({self.passage.sentence_at(span.start) for span in support}, key=lambda span: span.start)
        whole = range(sentences[0].start, sentences[-1].stop)
        alone = self._weigh(self.scopes.of(self.slot, whole))
        pin_settles = not (alone.standing or alone.favoured or alone.unstated)
        self._confirm(" … ".join(map(self.passage.quote, sentences)), self.passage.quote(whole), pin_settles)

    def _confirm(self, said: str, quote: str, pin_settles: bool = False) -> None:
        slot = self.slot
        remedies = adding_a_sentence(self.scopes, slot)
        if pin_settles:
            remedies = (pinning(slot, quote), *remedies)
        finding = self._finding(
            "confirm-reading",
            "confirm",
            f"Does “{said}” mean {slot.label} as the {self.what} in step {slot.played.number}?",
            "If it does, a reading that agrees will settle this. If not, correct the step or the prompt.",
            evidence={"quote": quote},
            remedies=remedies,
            from_words=True,
        )
        self.findings.append(finding)
