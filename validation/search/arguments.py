"""Rival arguments: deciding each slot as forced, stated, pinned, derived, proposed, contradicted or open."""

from dataclasses import replace

from basics.findings import Finding, Remedy, Severity
from basics.values import Json, leaves
from domains.kit import Option
from task_format import Pin
from validation.expressions import ExpressionError
from validation.reports import Decision
from validation.search.evidence import covering, pin_remedy, sentence_remedy, side_by_side
from validation.search.lists import weigh_list
from validation.search.pins import apply_pin, has_criterion, in_words, pin_for
from validation.search.runner import Runner
from validation.search.scopes import Scopes
from validation.search.slots import Slot
from validation.search.stated import weigh_stated
from validation.word_matching.contest import Scope, Weighing, Zone
from validation.word_matching.mentions import ID
from validation.word_matching.weighing import weigh

_WORTH_REPLAYING = 6


class Decider:
    """Decides one slot."""

    def __init__(self, runner: Runner, scopes: Scopes, slot: Slot) -> None:
        self.runner, self.scopes, self.slot = runner, scopes, slot
        self.subject, self.passage = runner.subject, scopes.passage
        self.step, self.what = f"Step {slot.played.number}", slot.choice.what
        self.takes = f"{self.step} takes {slot.label} as the {self.what}"
        self.findings: list[Finding] = []

    def legal(self, option: Option) -> bool:
        return self.slot.rival(self.runner, option) is not None

    def decide(self) -> tuple[Decision, list[Finding]]:
        try:
            decision = self._derived() or self._pinned() or self._read(self.scopes.of(self.slot))
        except ExpressionError as error:
            self._find(
                "pin-unreadable",
                "error",
                f"The pin on the {self.slot.choice.what} is faulty. {error}",
                "Build the pin again.",
            )
            decision = self._decision("open")
        return decision, self.findings

    def _decision(self, status: str, spans: list[range] | None = None, working: str = "") -> Decision:
        slot = self.slot
        quotes = tuple(dict.fromkeys(self.passage.quote(span) for span in sorted(spans or (), key=lambda s: s.start)))
        return Decision.model_validate(
            {"step": slot.played.step.id, "tool": slot.played.step.tool, "argument": slot.key, "what": slot.choice.what}
            | {"label": slot.label, "status": status, "quotes": quotes, "working": working, "rivals": len(slot.others)}
        )

    def _find(
        self,
        code: str,
        severity: Severity,
        message: str,
        fix: str,
        evidence: Json = None,
        remedies: tuple[Remedy, ...] = (),
        values: tuple[str, ...] = (),
    ) -> None:
        argument = self.slot.choice.arguments[0]
        self.findings.append(
            self.slot.played.finding(
                code,
                severity,
                message,
                fix,
                argument=argument,
                evidence=evidence,
                remedies=remedies,
                entry=self.slot.key,
                values=values,
            )
        )

    def _derived(self) -> Decision | None:
        slot, played = self.slot, self.slot.played
        derived = self.runner.derive(self.runner.before(played), slot.choice, played.outcome.call)
        if derived is None:
            return None
        if derived.value == slot.golden.value:
            return self._decision("derived", working=derived.working)
        message = f"{self.takes}, but it works out to {derived.value}: {derived.working}."
        self._find(
            "wrong-derived-value",
            "error",
            message,
            f"Change it to {derived.value}, and look again at the steps after it.",
            values=(str(derived.value),),
        )
        return self._decision("contradicted", working=derived.working)

    def _pinned(self) -> Decision | None:
        slot, pin = self.slot, pin_for(self.subject, self.slot)
        if pin is None:
            return None
        span = self.passage.locate(pin.quote)
        if span is None:
            message = f"{self.step} pins the {self.what} to “{pin.quote}”, which the prompt doesn't say."
            self._find(
                "quote-missing", "error", message, "Put those words back, or remove the pin.", values=(pin.quote,)
            )
            return None
        if has_criterion(pin):
            return self._by_criterion(pin, span)
        return self._read(self.scopes.within(slot, span), span)

    def _by_criterion(self, pin: Pin, span: range) -> Decision:
        slot = self.slot
        picked = apply_pin(self.subject, slot, pin, self.legal)
        others = [option for option in picked.options if all(option is not pick for pick in slot.picks)]
        missed = [pick for pick in slot.picks if all(pick is not option for option in picked.options)]
        slot.ruled_out += [option.value for option in slot.others if option not in others]
        if missed or (others and pin.all):
            instead = "; ".join(option.label for option in picked.options) or "nothing"
            message = f"“{pin.quote}” picks {instead}, but step {slot.played.number} has {slot.label}."
            self._find(
                "pin-contradicted",
                "error",
                message,
                "Correct the step, or the words and their pin.",
                self._beside(others, pin.quote),
            )
            return self._decision("contradicted", [span], in_words(pin))
        if others:
            self._open(others, f"“{pin.quote}” fits both")
            return self._decision("open", [span], in_words(pin))
        if unsaid := ", ".join(dict.fromkeys(picked.unsaid)):
            message = f"The pin on the {self.what} goes by {unsaid}, but only quotes “{pin.quote}”."
            self._find(
                "pin-says-more",
                "question",
                message,
                "Put that in the prompt, and quote it.",
                {"quote": pin.quote},
                self._sentence(),
                values=tuple(picked.unsaid),
            )
        return self._decision("pinned", [span], in_words(pin))

    def _weigh(self, scope: Scope) -> Weighing:
        slot = self.slot
        if slot.choice.kind == "some":
            weighing = weigh_list(scope, slot, self.legal, lambda pick: slot.without(self.runner, pick) is not None)
        elif slot.is_offered(slot.golden):
            weighing = weigh(scope, slot.golden, slot.others, self.legal, slot.is_record)
        else:
            weighing = Weighing()
        for pick in slot.picks:
            # Where any value would do, being the last option standing is no reason to take it.
            unnamed = slot.choice.open and not pick.usual and not self._is_named(scope, pick)
            if not slot.is_offered(pick) or (unnamed and not weighing.standing and slot.choice.kind == "one"):
                weigh_stated(weighing, scope, self.runner, slot, pick)
        return weighing

    def _is_named(self, scope: Scope, pick: Option) -> bool:
        return any(m.span.start not in scope.spoken_for and not m.negated for m in self.scopes.named(pick))

    def _read(self, scope: Scope, pinned: range | None = None) -> Decision:
        slot, weighing = self.slot, self._weigh(scope)
        slot.ruled_out += [option.value for option in weighing.ruled_out]
        if weighing.favoured:
            return self._favours(scope, *weighing.favoured[:1], weighing)
        if weighing.unstated:
            missing = ", ".join(f"“{part}”" for part in weighing.unstated)
            message = f"{self.step} has {missing} in the {self.what}, which the prompt doesn't give an agent."
            self._find(
                "not-stated",
                "question",
                message,
                "Give it in the prompt, or correct the step.",
                self._beside(weighing.standing),
                self._sentence(),
                values=tuple(map(str, weighing.unstated)),
            )
            return self._decision("open")
        if weighing.standing:
            self._open(
                weighing.standing,
                "the prompt doesn't say which" if pinned is None else "the pinned words don't say which",
            )
            return self._decision("open")
        if pinned is not None:
            return self._decision("pinned", [pinned])
        if weighing.doubtful:
            self._propose(weighing)
            return self._decision("proposed", weighing.support)
        # Where words rule the rivals out it is stated, and not worth replaying them all to call it forced.
        few = slot.choice.kind != "some" and len(weighing.ruled_out) <= _WORTH_REPLAYING and not weighing.support
        if few and slot.options and not any(map(self.legal, weighing.ruled_out)):
            return self._decision("forced", weighing.support)
        return self._decision("stated" if weighing.support or slot.options else "forced", weighing.support)

    def _beside(self, rivals: list[Option], quote: str = "") -> dict[str, Json]:
        slot, shown = self.slot, {"quote": quote} if quote else {}
        for rival in rivals[:1]:
            dropped = any(rival is pick for pick in slot.picks)
            path = slot.without(self.runner, rival) if dropped else slot.rival(self.runner, rival)
            return shown | side_by_side(
                self.subject, slot.label, f"without {rival.label}" if dropped else rival.label, path
            )
        return shown

    def _sentence(self) -> tuple[Remedy, ...]:
        slot = self.slot
        siblings = [s for s in self.scopes.slots if s.played is slot.played and s is not slot]
        ambiguous = any(s.choice.what == slot.choice.what for s in self.scopes.slots if s is not slot)
        record = (
            next((s.golden.value for s in siblings if s.is_record), None) if ambiguous and not slot.is_record else None
        )
        return (sentence_remedy(slot, f" on {record}" if record else ""),)

    def _open(self, rivals: list[Option], why: str) -> None:
        slot, rival = self.slot, rivals[0]
        more = ", among others," if len(rivals) > 1 else ""
        if rival.label.endswith(f" {slot.label}") and self.passage.find(slot.label):
            why = f"“{slot.label}” can mean either"
        if any(rival is pick for pick in slot.picks):
            message = f"{self.step} includes {rival.label}, but nothing in the prompt asks for that one."
        else:
            message = f"{self.takes}, but {rival.label}{more} would do as well, and {why}."
        self._find(
            "open-choice",
            "question",
            message,
            "Say in the prompt which the customer wants.",
            self._beside(rivals),
            self._sentence(),
        )

    def _favours(self, scope: Scope, rival: Option, weighing: Weighing) -> Decision:
        assert weighing.favoured
        slot, mention = self.slot, weighing.favoured[1]
        at, quote = mention.span.start, self.passage.quote(mention.span)
        shared = sum(
            str(part) == mention.feature[1]
            for other in self.scopes.slots
            for _, part in leaves(other.played.step.arguments)
        )
        exact = mention.feature[0] == ID and scope.zones[at] == Zone.OWN and not mention.negated and not shared
        certain = (
            exact
            and slot.choice.kind != "some"
            and not self.passage.conditional
            and not self.passage.supposed
            and self.legal(rival)
        )
        points = "speaks against that" if mention.negated else f"points to {rival.label}"
        message = f"{self.takes}, but “{quote}” in the prompt {points}."
        evidence = self._beside([rival], self.passage.sentence_text(at))
        fix = "Correct the step, or make the prompt plainer."
        self._find("prompt-points-elsewhere", "question", message, fix, evidence, self._sentence())
        return self._decision("contradicted" if certain else "open", [mention.span])

    def _propose(self, weighing: Weighing) -> None:
        slot = self.slot
        if not weighing.support:
            message = f"{self.takes}, and the prompt doesn't say why. Is it the only sensible one?"
            self._find("confirm-reading", "confirm", message, "Say so in the prompt.", remedies=self._sentence())
            return
        quote = covering(self.passage, weighing.support)
        said = " … ".join(
            dict.fromkeys(
                self.passage.sentence_text(span.start) for span in sorted(weighing.support, key=lambda s: s.start)
            )
        )
        message = f"Does “{said}” mean {slot.label} as the {slot.choice.what} in step {slot.played.number}?"
        span = self.passage.locate(quote)
        alone = self._weigh(self.scopes.within(slot, span)) if span else replace(weighing, unstated=[quote])
        settles = not (alone.standing or alone.favoured or alone.unstated)
        remedies = (pin_remedy(slot, quote),) * settles + self._sentence()
        self._find(
            "confirm-reading",
            "confirm",
            message,
            "If it does, accept the pin; if not, correct the step or the prompt.",
            {"quote": quote},
            remedies,
        )
