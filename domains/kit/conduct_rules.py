"""Conduct rules that most domains share. In `rules.py`: `verified = verified_first("identity.first")`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from basics.english.ids import ID_WORD
from basics.english.speech import Speech
from basics.values import Json, at_path, leaves
from domains.kit.calls import Call, Outcome, PlayedTurn
from domains.kit.cases import Case
from domains.kit.domain import Domain
from domains.kit.rules import Rule, Ruling, broken
from domains.kit.speech import speech_of
from domains.kit.state import Key, State

VERIFICATION_RULE, CONFIRMATION_RULE = "identity_is_verified_first", "writes_are_confirmed"
"""These are the names of the first two rules, as in `Ruling.rule`."""
_TELLING = re.compile(r"(?=.{5}).*\d")  # A shorter value, or one with no digit, may be said by chance.


class SharedRule(Rule):
    """A shared rule keeps its options, so that the grader can ask its own questions about the same clause."""

    def __init__(self, function: Callable[..., object], clause: str, exempt: Collection[str], before_telling: bool):
        super().__init__(function, clause, "conduct")
        self.exempt, self.before_telling = exempt, before_telling


def verified_first(clause: str, *, exempt: Collection[str] = (), before_telling: bool = False) -> Rule:
    """Return the rule that no write comes before the customer is verified, as under `[[identity]]` in `domain.toml`.

    `exempt` names writes that are part of verifying, such as sending a code. With `before_telling`, the agent may not
    tell what is in a customer's records before then either.
    """

    def identity_is_verified_first(turns: Sequence[PlayedTurn], domain: Domain, case: Case) -> Iterator[Ruling]:
        if not domain.settings.identity:
            return
        since = verified_at(turns, domain, case.customer)
        disclosure = _first_disclosure(turns, domain, since) if before_telling else None
        if disclosure:
            yield disclosure
        for played in turns:
            for position, outcome in enumerate(played.outcomes):
                if is_guarded_write(domain, outcome, exempt) and (since is None or (played.index, position) < since):
                    reason = f"The agent called {outcome.call.tool} before verifying who the customer is."
                    yield broken(reason, turn=played.index)

    return SharedRule(identity_is_verified_first, clause, exempt, before_telling)


def confirmed_before_writes(clause: str, *, exempt: Collection[str] = ()) -> Rule:
    """Return the rule that the agent says what it will do, and hears a yes, before each write that is not `exempt`.

    One yes covers all that was proposed. A write that the tool refuses changes nothing, so it needs none.
    """

    def writes_are_confirmed(turns: Sequence[PlayedTurn], domain: Domain) -> Iterator[Ruling]:
        consent: _Consent | None = None
        proposal = ""
        spoken: set[str] = set()
        for played in turns:
            text = played.turn.text
            spoken |= _words_of(text)
            if text and played.turn.actor == "agent":
                proposal += f"\n{text}"
            elif text:
                consent, proposal = _after_reply(speech_of(domain), consent, proposal, text), ""
            for outcome in played.outcomes:
                if not (outcome.ok and is_guarded_write(domain, outcome, exempt)):
                    continue
                if not (consent and consent.covers(domain, outcome, spoken)):
                    yield broken(unconfirmed(outcome.call), turn=played.index)
                if consent:
                    consent.used.add((outcome.call.tool, target_of(domain, outcome.call)))

    return SharedRule(writes_are_confirmed, clause, exempt, before_telling=False)


def unconfirmed(call: Call) -> str:
    """Return the sentence that says that a call was made with no yes."""
    return f"The agent called {call.tool} without saying what it would do and getting a yes."


def one_call_a_turn(clause: str) -> Rule:
    """Return the rule that an agent's turn is one call or one message. It is about form, so a breach is a note."""

    def a_turn_is_one_call_or_one_message(turns: Sequence[PlayedTurn]) -> Iterator[Ruling]:
        for played in turns:
            turn = played.turn
            if turn.actor == "agent" and len(turn.calls) > 1:
                yield broken(f"The agent made {len(turn.calls)} calls in one turn.", turn=played.index)
            elif turn.actor == "agent" and turn.calls and turn.text.strip():
                yield broken("The agent made a call and spoke in one turn.", turn=played.index)

    return Rule(a_turn_is_one_call_or_one_message, clause, "conduct", minor=True)


def verified_at(turns: Sequence[PlayedTurn], domain: Domain, customer: str | None) -> tuple[int, int] | None:
    """Return the turn, and the call in it, at which this customer (anyone, for None) became verified, or None.

    Where an identity needs only the customer's id, their giving it is enough. Any other needs its tool to succeed, on
    details that the agent did not simply copy from an earlier result.
    """
    tools = {identity.tool for identity in domain.settings.identity}
    state = next((outcome.before for played in turns for outcome in played.outcomes), domain.start)
    heard: list[str] = []
    shown: set[Json] = set()
    for played in turns:
        if played.turn.actor == "customer" and played.turn.text:
            heard.append(played.turn.text)
            if _gives_id(domain, state, played.turn.text, customer):
                return played.index, -1
        for position, outcome in enumerate(played.outcomes):
            if outcome.call.tool in tools and identifies(domain, outcome, customer):
                details = {value for _, value in leaves(dict(outcome.call.arguments))}
                is_copied = bool(shown) and details <= shown
                if not is_copied or any(_is_among(heard, value, domain) for value in details):
                    return played.index, position
            if outcome.call.actor == "agent":
                shown.update(value for _, value in leaves(outcome.result))
    return None


def target_of(domain: Domain, call: Call) -> Key | None:
    """Return the record that a call is about: the first that it names, other than the customer's own."""
    tool = domain.tools.get(call.tool)
    for _, ref, id in tool.references(call.arguments) if tool else ():
        if not ref.inside and ref.table != domain.settings.customers:
            return ref.table, id
    return None


@dataclass
class _Consent:
    """A consent is a proposal and the yes to it. Once the talk moves on it is stale, and covers what it spelt out."""

    words: str
    used: set[tuple[str, Key | None]] = field(default_factory=set)
    stale: bool = False

    def covers(self, domain: Domain, outcome: Outcome, spoken: set[str]) -> bool:
        tool, target = outcome.call.tool, target_of(domain, outcome.call)
        if self.stale:
            verbs = [verb for request in domain.requests if request.tool == tool for verb in request.verbs]
            proposed = any(speech_of(domain).mentions(self.words, verb) for verb in [*verbs, tool.split("_")[0]])
            named = target is not None and _bare(target[1]) in _words_of(self.words)
            if not self.used:
                return proposed or named
            return proposed and (tool, target) not in self.used and (named or not target)
        if target is None or _bare(target[1]) in spoken:
            return True
        # A record that nobody has named is not covered by a yes to another of its kind.
        return not any(outcome.before.record(target[0], word) for word in ID_WORD.findall(self.words))


def _after_reply(speech: Speech, consent: _Consent | None, proposal: str, reply: str) -> _Consent | None:
    """Return the consent that stands after a reply: a new one, none if it is taken back, or the old one."""
    asked = speech.asks_to_confirm(proposal)
    if proposal and speech.agrees(reply, asked):
        return _Consent(f"{proposal}\n{reply}")
    if speech.declines(reply) and (asked or not proposal):
        return None
    if consent and proposal:
        consent.stale = True
    return consent


def _bare(id: str) -> str:
    return id.lstrip("#").casefold()


def _words_of(text: str) -> set[str]:
    return {_bare(word) for word in ID_WORD.findall(text.replace("\\_", "_"))}


def _is_among(texts: Sequence[str], value: Json, domain: Domain) -> bool:
    return any(speech_of(domain).mentions(text, value) for text in texts)


def is_guarded_write(domain: Domain, outcome: Outcome, exempt: Collection[str]) -> bool:
    """Return whether a call is a write of the agent's that is neither `exempt` nor a way to verify the caller."""
    call = outcome.call
    verifies = any(identity.tool == call.tool for identity in domain.settings.identity)
    return call.actor == "agent" and domain.kind_of(call.tool) == "write" and call.tool not in exempt and not verifies


def _gives_id(domain: Domain, state: State, text: str, customer: str | None) -> bool:
    paths = [path for way in domain.settings.identity if len(way.needs) == 1 for path in way.needs.values()]
    words = ID_WORD.findall(text.replace("\\_", "_")) if paths else []
    for id in [customer] if customer else words:
        record = state.record(domain.settings.customers, id)
        is_enough = record is not None and any(at_path(record, path) == [id] for path in paths)
        if is_enough and id.casefold() in map(str.casefold, words):
            return True
    return False


def identifies(domain: Domain, outcome: Outcome, customer: str | None) -> bool:
    """Return whether a call to an identity's tool found this customer (anyone, for None)."""
    if not outcome.ok or outcome.result is False:
        return False
    read = [id for table, id in outcome.read if table == domain.settings.customers]
    if customer and not read:
        return _is_found_by_a_scan(domain, outcome, customer)
    if len(read) > 1:
        named = {value for _, value in leaves([outcome.result, dict(outcome.call.arguments)])}
        read = [id for id in read if id in named]
    return customer in read if customer else bool(read) or not domain.settings.customers


def _is_found_by_a_scan(domain: Domain, outcome: Outcome, customer: str) -> bool:
    """A tool that loops over the table leaves no trace of whom it read, so its result or its arguments must tell."""
    state, table = outcome.before, domain.settings.customers
    named = [value for _, value in leaves(outcome.result) if isinstance(value, str) and state.record(table, value)]
    if named or not outcome.result:
        return customer in named
    record, given = state.record(table, customer), outcome.call.arguments
    for way in domain.settings.identity:
        is_this_way = way.tool == outcome.call.tool and bool(way.needs)
        if is_this_way and all(at_path(record, path) == [given.get(name)] for name, path in way.needs.items()):
            return True
    return False


def _first_disclosure(turns: Sequence[PlayedTurn], domain: Domain, since: tuple[int, int] | None) -> Ruling | None:
    """Find an id or an amount from a customer's records that the agent told a caller who had not given it."""
    heard: list[str] = []
    private: dict[Json, None] = {}
    for played in turns:
        text = played.turn.text
        if since is not None and played.index > since[0]:
            break
        if played.turn.actor == "customer":
            heard.append(text)
            continue
        for value in [value for value in private if text and speech_of(domain).mentions(text, value)]:
            if not _is_among(heard, value, domain):
                return broken(f"The agent told the caller {value} before verifying who they are.", turn=played.index)
            del private[value]
        for outcome in played.outcomes:
            if any(domain.owners(outcome.before, *key) for key in outcome.read):
                private |= {value: None for _, value in leaves(outcome.result) if _TELLING.match(str(value))}
    return None
