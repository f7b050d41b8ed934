"""Building the list of wishes for one aim: its core, other requests around that, and how they are made."""

import random
from dataclasses import replace

from authoring.composing import Offer, Unprovable, Wish, moment_after
from authoring.composing.amounts import amounts_of
from authoring.composing.boundaries import day_of
from authoring.composing.coherence import (
    could_follow,
    ends_the_call,
    is_ending,
    is_on_same_record,
    move_a_figure_opposite_ways,
)
from authoring.composing.offers import OfferFinder
from authoring.composing.phrasebook import phrasebook_of
from authoring.composing.sampling import askable_tools
from authoring.composing.wishes import facts_of
from authoring.generating.aims import Aim
from basics.english.descriptions import CIRCUMSTANCES
from basics.values import Json
from domains.kit import Call, Domain, Tool
from validation.intents import Moment, try_call
from validation.intents.resolving import require_blame_to_matter

_DRAWS = 30
_LISTS_DRAWN = 6
_LISTS_OF_A_SIZE = 2
"""After this many lists whose sequence of tools is taken, a longer one is tried."""
_CHANCES = {"fallback": 0.35, "change of mind": 0.05, "condition": 0.2, "question": 0.25}
"""This is how often a request is made in each way, where it can be."""
_CHANCE_OF_NEEDLESS_FALLBACK = 0.04
_CHANCE_OF_REFUSAL = 0.1
_CHANCE_OF_TRANSFER = 0.03
_CHANCE_OF_THE_UNUSUAL = 0.3
"""Once a domain's usual intents are used up, none of those chances is less than this."""
_MOST_REFUSALS = 2


def wishes_for(domain: Domain, aim: Aim) -> list[Wish]:
    """Return the wishes of an aim: of a few lists drawn, the first whose sequence of tools is new, or else the last."""
    is_plain_refusal = aim.size == 1 and aim.core is not None and not aim.core.is_allowed
    has_variety = max(aim.size, aim.largest_size) > 1 and bool(aim.made_already) and not (aim.like or is_plain_refusal)
    for draw in range(_LISTS_DRAWN if has_variety else 1):
        size = min(aim.size + draw // _LISTS_OF_A_SIZE, max(aim.size, aim.largest_size))
        drawn = WishList(domain, replace(aim, seed=f"{aim.seed} {draw}", size=size))
        wishes = drawn.build()
        if drawn.tools_done() not in aim.made_already:
            break
    return wishes


class WishList:
    """A WishList grows one wish at a time, each drawn in the state that the earlier ones leave."""

    def __init__(self, domain: Domain, aim: Aim) -> None:
        self.domain, self.aim = domain, aim
        self.random = random.Random(f"wishes {aim.seed}")
        self.finder = OfferFinder(domain, self.random)
        self.wishes: list[Wish] = []
        self.start = self.now = moment_after(domain, aim.customer, patch=aim.patch)
        self._facts: dict[str, Json] = {}
        self._refusals = 0
        self._writes = [
            t for t in askable_tools(domain) if t.kind == "write" and (not aim.tools or t.name in aim.tools)
        ]

    def build(self) -> list[Wish]:
        """Return the wishes. There may be fewer than the aim's size. Raise `Unprovable` if the core can't be had."""
        aim = self.aim
        if aim.core is None:
            return self._like_the_model()
        self._facts = facts_of([*aim.core.after, aim.core.wish])
        if not aim.core.is_allowed and not aim.core.after:
            # Composing would find this too, but only after the other requests had been drawn and worded.
            moment = self.start.with_facts(self._facts)
            require_blame_to_matter(self.domain, moment, try_call(self.domain, moment, aim.core.wish.call))
        comes_last = ends_the_call(self.domain, aim.core)
        wants_transfer = aim.outcome == "transfer" or (not aim.outcome and self._happens(_CHANCE_OF_TRANSFER))
        last = self._transfer() if wants_transfer and not comes_last and aim.size > 1 else None
        room = aim.size - len(aim.core.after) - 1 - bool(last)
        must_come_first = aim.target is not None and aim.target.kind in ("pair", "feature")
        if comes_last:
            self._fill_to(room, aim.core)
        elif not must_come_first and not self._is_urgent(aim.core.wish.call.tool):
            self._fill_to(self.random.randint(0, max(0, room)), aim.core)
        for wish in aim.core.after:
            self._append(wish)
        self._add(aim.core, aim.size - bool(last))
        if aim.target and aim.target.kind == "pair":
            second = self._drawn([self.domain.tools[aim.target.other]], is_allowed=True)
            if second is None:
                raise Unprovable("One of the two rules out the other, or undoes it.")
            self._append(second.wish)
        if not comes_last:
            self._fill_to(aim.size - bool(last))
        return [*self.wishes, last] if last else self.wishes

    def tools_done(self) -> tuple[str, ...]:
        """Return the tools of the wishes that are met, in order."""
        asked = [wish.call for wish in self.wishes]
        history = self.now.case.history[len(self.start.case.history) :]
        return tuple(outcome.call.tool for outcome in history if outcome.call in asked)

    def _like_the_model(self) -> list[Wish]:
        before = self.now
        for likeness in self.aim.like:
            model = likeness.wish
            if not model.is_fallback:
                before = self.now
            offers = self.finder.all_of(self.domain.tools[model.call.tool], before, self._facts)
            offers = [offer for offer in offers if offer.forbidden_by == likeness.forbidden_by]
            if model.is_fallback:
                offers = [offer for offer in offers if self._is_alternative(self.wishes[-1].call, offer.wish.call)]
            else:
                offers = [offer for offer in offers if self._follows_all(offer)]
            if not offers:
                raise Unprovable(f"The customer has no case of {model.call.tool} like the model's.")
            wish = self.random.choice(offers).wish
            self._append(replace(model, call=wish.call, facts=wish.facts))
        return self.wishes

    def _fill_to(self, size: int, ahead: Offer | None = None) -> None:
        """Add requests until there are this many, or none can be found. None may spoil the offer that lies ahead."""
        while len(self.wishes) < size:
            may_refuse = self._refusals < _MOST_REFUSALS and self.aim.outcome != "allowed"
            is_refused = may_refuse and (self._needs_a_refusal() or self._happens(_CHANCE_OF_REFUSAL))
            tools = self._writes
            if not all(self._is_urgent(wish.call.tool) for wish in self.wishes):
                tools = [tool for tool in tools if not self._is_urgent(tool.name)]
            offer = None
            if is_refused:
                offer = self._drawn(tools, is_allowed=False, ahead=ahead)
            if offer is None and self.aim.outcome != "refusal":
                offer = self._drawn(tools, is_allowed=True, ahead=ahead)
            if offer is None:
                return
            self._add(offer, size)

    def _is_urgent(self, tool: str) -> bool:
        return phrasebook_of(self.domain).of_tool(tool).is_urgent

    def _needs_a_refusal(self) -> bool:
        """Return whether the aim's outcome calls for a refusal that its core does not give."""
        aim = self.aim
        if aim.outcome == "partial refusal":
            return aim.core is not None and aim.core.is_allowed and not self._refusals
        return aim.outcome == "refusal"

    def _drawn(self, tools: list[Tool], is_allowed: bool, ahead: Offer | None = None) -> Offer | None:
        if not tools:
            return None
        # Tools take turns, so that one whose calls are seldom allowed comes up as often as any other.
        turns = self.random.sample(tools, len(tools))
        for draw in range(_DRAWS):
            offer = self.finder.one_of(turns[draw // 3 % len(turns)], self.now, self._facts)
            if offer is None or offer.is_allowed != is_allowed or ends_the_call(self.domain, offer):
                continue
            if self._follows_all(offer) and not self._is_wasted(offer) and not self._spoils(offer, ahead):
                return offer
        return None

    def _follows_all(self, offer: Offer) -> bool:
        return all(could_follow(self.domain, self.start, self.now, wish.call, offer) for wish in self.wishes)

    def _is_wasted(self, offer: Offer) -> bool:
        """Return whether the offer ends or muddles a record that the customer has just asked about."""
        call = offer.wish.call
        for wish in self.wishes:
            if not is_on_same_record(self.domain, wish.call, call):
                continue
            if is_ending(call) or not offer.is_allowed or wish.call.tool == call.tool or wish.withdrawn:
                return True
        return False

    def _spoils(self, offer: Offer, ahead: Offer | None) -> bool:
        if ahead is None:
            return False
        for wish in (*ahead.after, ahead.wish):
            is_repeat = wish.call.tool == offer.wish.call.tool and not self._is_about_a_record(wish.call)
            if is_repeat or is_on_same_record(self.domain, offer.wish.call, wish.call):
                return True
        return not could_follow(self.domain, self.start, self.now, offer.wish.call, ahead)

    def _is_about_a_record(self, call: Call) -> bool:
        return is_on_same_record(self.domain, call, call)

    def _transfer(self) -> Wish | None:
        for tool in askable_tools(self.domain):
            if tool.kind == "handoff" and (offer := self.finder.one_of(tool, self.now, self._facts)):
                self._facts |= offer.wish.facts
                return offer.wish
        return None

    def _add(self, offer: Offer, size: int) -> None:
        """Add an offer's wish, made in whichever ways the aim or chance calls for, and any fallback of it."""
        wish, before = offer.wish, self.now
        if ends_the_call(self.domain, offer):
            self._append(wish)
            return
        self._refusals += not offer.is_allowed
        has_room = len(self.wishes) + 1 < size
        # What the task is to test must really be done.
        may_be_called_off = offer is not self.aim.core or (self.aim.target and self.aim.target.kind == "feature")
        trial = try_call(self.domain, before, wish.call, carry_through=False)
        may_be_called_off = may_be_called_off and self.aim.size > 1 and not self._has_called_off()
        # Whoever has just said that their phone was stolen does not then think better of suspending it.
        may_reconsider = may_be_called_off and CIRCUMSTANCES.isdisjoint(wish.call.arguments)
        if offer.is_allowed and may_reconsider and self._wants("change of mind"):
            wish = replace(wish, withdrawn=True)
        elif amounts_of(self.domain, trial, costs_only=True) and self._wants("condition"):
            is_exceeded = may_be_called_off and self.random.choice([True, False])
            wish = replace(wish, limit="exceeded" if is_exceeded else "met")
        elif amounts_of(self.domain, trial) and self._wants("question"):
            wish = replace(wish, asks_amount=True)
        self._append(wish)
        is_met = offer.is_allowed and not wish.withdrawn and wish.limit != "exceeded"
        wants_one = self._happens(_CHANCE_OF_NEEDLESS_FALLBACK) if is_met else self._wants("fallback")
        if has_room and wants_one and self.aim.outcome != "refusal" and (fallback := self._fallback(wish.call, before)):
            self._append(replace(fallback.wish, is_fallback=True))

    def _has_called_off(self) -> bool:
        return any(wish.withdrawn or wish.limit == "exceeded" for wish in self.wishes)

    def _costs(self, call: Call, moment: Moment) -> float:
        trial = try_call(self.domain, moment, call, carry_through=False)
        return sum(cost for _, cost in amounts_of(self.domain, trial, costs_only=True))

    def _wants(self, feature: str) -> bool:
        target = self.aim.target
        is_aimed_at = target is not None and target.name == feature and not self.wishes[1:]
        return is_aimed_at or self._happens(_CHANCES[feature])

    def _happens(self, chance: float) -> bool:
        if self.aim.seeks_the_unusual:
            chance = max(chance, _CHANCE_OF_THE_UNUSUAL)
        return self.random.random() < chance

    def _fallback(self, first: Call, moment: Moment) -> Offer | None:
        """Return an allowed request on the same record that is as near to the first as can be found."""
        choices = self.domain.choices[first.tool]
        circumstances = {name: value for name, value in first.arguments.items() if name in CIRCUMSTANCES}
        attempts: list[tuple[Tool, dict[str, Json]]] = []
        for kept in range(len(choices) - 1, 0, -1):
            names = [name for choice in choices[:kept] for name in choice.arguments if name in first.arguments]
            fixed = {name: first.arguments[name] for name in names} | circumstances
            attempts += [(self.domain.tools[first.tool], fixed)] * 3
        for tool in self._writes:
            # Another tool is a second choice only if it is about just the same things, as a dispute is for a credit.
            if tool.name != first.tool and len(tool.arguments) > 1 and set(tool.arguments) <= first.arguments.keys():
                attempts.append((tool, dict(first.arguments)))
        earlier = self.wishes[:-1]
        for tool, fixed in attempts:
            offer = self.finder.one_of(tool, moment, self._facts, fixed)
            if offer is None or not offer.is_allowed or not self._is_alternative(first, offer.wish.call):
                continue
            if self._differs_in_a_made_up_text(first, offer.wish.call, moment):
                continue
            if move_a_figure_opposite_ways(self.domain, moment, first, offer.wish.call):
                continue
            if self.wishes[-1].limit and self._costs(offer.wish.call, moment) >= self._costs(first, moment) / 2:
                continue
            if all(could_follow(self.domain, self.start, moment, wish.call, offer) for wish in earlier):
                return offer
        return None

    def _differs_in_a_made_up_text(self, first: Call, second: Call, moment: Moment) -> bool:
        """Nobody has a second address ready in case the first is refused, unless it is the address that is refused."""
        trial = try_call(self.domain, moment, first, carry_through=False)
        for choice in self.domain.choices[second.tool]:
            was, value = choice.value_in(first.arguments), choice.value_in(second.arguments)
            is_made_up = choice.kind == "stated" or (choice.open and len(choice.arguments) > 1)
            is_text = isinstance(value, str | dict) and not day_of(value)
            if is_made_up and is_text and value != was and not trial.blames(choice.arguments):
                return True
        return False

    def _is_alternative(self, first: Call, second: Call) -> bool:
        is_same_subject = is_on_same_record(self.domain, first, second) or not self._is_about_a_record(first)
        return second != first and is_same_subject

    def _append(self, wish: Wish) -> None:
        self.wishes.append(replace(wish, patch=self.aim.patch))
        self._facts |= wish.facts
        self.now = moment_after(self.domain, self.aim.customer, self.wishes)
