"""What becomes of each request that word matching finds in a prompt: done, refused, set aside, or left unanswered.

A request is done if a golden step calls its tool and its words name no further record. Otherwise its tool is tried on
the records that its words fit best. If the rules forbid every try, it is refused. If not, it is set aside where a
condition in the prompt could explain that, and else unanswered.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from basics.english import asking
from basics.english.limits import LIMITS
from domains.kit import Option
from validation.agent_knowledge.nearby import nearby
from validation.search.feasibility import Feasibility, feasibility, record_choice, records_for
from validation.search.runner import Runner
from validation.search.scopes import Scopes
from validation.subject import PlayedStep
from validation.word_matching.passage import Mention, features
from validation.word_matching.requests import RequestPhrase


@dataclass(frozen=True)
class RequestOutcome:
    """A request outcome is a guess at what the golden path does about one request."""

    request: RequestPhrase
    outcome: Literal["done", "refused", "set aside", "unanswered"]
    steps: tuple[PlayedStep, ...] = ()
    record: Option | None = None
    """This is the record that was tried, if the prompt's words single it out."""
    feasibility: Feasibility = field(default_factory=Feasibility)

    @property
    def as_marked(self) -> str:
        """Return the outcome as an author would mark it."""
        if self.outcome != "set aside":
            return self.outcome
        return "untriggered" if self.request.conditional else "withdrawn"


class _Target(NamedTuple):
    tool: str
    record: Option | None
    is_named: bool


class _Fit(NamedTuple):
    """A fit says how well some words name a record. A greater one is better."""

    by_id: bool
    by_whole_name: bool
    by_name: bool
    details: int


def request_outcomes(runner: Runner, scopes: Scopes) -> list[RequestOutcome]:
    """Return the outcome of each request, but for those that the author has marked as not done."""
    finder = _OutcomeFinder(runner, scopes)
    for request in scopes.requests:
        if not finder.is_marked_as_not_done(request):
            finder.outcomes.append(finder.outcome_of(request))
    return finder.outcomes


class _OutcomeFinder:
    def __init__(self, runner: Runner, scopes: Scopes) -> None:
        self.runner, self.scopes, self.subject, self.passage = runner, scopes, runner.subject, scopes.passage
        self.outcomes: list[RequestOutcome] = []
        self._acts = [played for played in self.subject.steps if played.kind in ("write", "handoff")]
        self._whole_prompt = range(len(self.passage.tokens))
        self._written: dict[tuple[PlayedStep, ...], tuple[list[Option], set[str]]] = {}
        self._mentions: dict[str, dict[int, list[tuple[Option, Mention]]]] = {}

    def is_marked_as_not_done(self, request: RequestPhrase) -> bool:
        asks = self.subject.task.asks
        for ask in asks:
            span = self.scopes.asks.get(ask.id)
            if span and ask.outcome != "done" and (request.verb.start in span or span.start in request.span):
                return True
        # A request with no step may be a marked one said again, unless it gives the id of another record.
        attempts = [ask.attempt for ask in asks if ask.attempt]
        if not any(attempt.tool in request.tools for attempt in attempts) or self._steps[request]:
            return False
        tried = [value for attempt in attempts for value in attempt.arguments.values()]
        named = [pair for tool in request.tools for pair in self._records_named(tool, request.span)]
        return all(record.value in tried for record, mention in named if mention.is_id)

    def outcome_of(self, request: RequestPhrase) -> RequestOutcome:
        steps = self._steps[request]
        tools = request.tools if steps else request.likeliest
        writing = [tool for tool in tools if self.runner.domain.kind_of(tool) == "write"]
        if steps:
            return self._beyond_its_steps(request, writing, steps)
        if not writing:
            # No rule says when a customer comes to ask for a person, so under a condition only a reader can tell.
            return RequestOutcome(request, "set aside" if request.conditional else "unanswered")
        if self._is_done_in_other_words(request):
            return RequestOutcome(request, "set aside")
        if self._is_about_someone_elses(request, writing):
            return self._not_done(request)
        targets = [target for tool in writing for target in self._targets(request, tool)]
        refused, possible = [], []
        for target in targets:
            found = self._feasibility(request, target)
            record = target.record if target.is_named else None
            if found.refusal:
                refused.append(RequestOutcome(request, "refused", (), record, found))
            elif found.path and record is None:
                return self._not_done(request, None, found)
            elif found.path:
                possible.append((record, found))
        if possible:
            record, found = possible[0]
            # Where the words fit several records on which it can be done, none of them is put forward.
            return self._not_done(request, record if len(possible) == 1 else None, found)
        for other in self.scopes.requests:
            if self._steps[other] and asking.are_alternatives(self.passage, request.verb, other.verb):
                return RequestOutcome(request, "done", self._steps[other])
        if refused and len(refused) == len(targets):
            return refused[0]
        return self._not_done(request)

    def _feasibility(self, request: RequestPhrase, target: _Target) -> Feasibility:
        """Try a request after the golden path, so that a rival keeps its steps, and failing that at the start."""
        runner = self.runner
        at_end = feasibility(runner, runner.end, target.tool, target.record, request.span)
        if at_end.path or not self.subject.writes:
            return at_end
        at_start = feasibility(runner, runner.start, target.tool, target.record, request.span)
        return Feasibility(at_start.path) if at_start.path else at_end

    @cached_property
    def _steps(self) -> dict[RequestPhrase, tuple[PlayedStep, ...]]:
        """Return the golden steps that each request could be asking for."""
        steps = {}
        for request in self.scopes.requests:
            cited = {id for id, span in self.scopes.asks.items() if request.verb.start in span}
            steps[request] = tuple(p for p in self._acts if p.step.ask in cited or self._could_ask_for(request, p))
        return steps

    def _could_ask_for(self, request: RequestPhrase, played: PlayedStep) -> bool:
        if played.step.tool in request.likeliest:
            return True
        if played.step.tool not in request.tools:
            return False
        # "Change the address" asks for a change of items only if it goes on to say what they are to be.
        if any(superlative.span.start in request.span for superlative in self.passage.superlatives):
            return True
        values = [slot.golden for slot in self.scopes.slots_of(played) if not slot.is_record and not slot.is_list]
        for value in values:
            if any(m.feature[1] not in value.was.values() for m in self.scopes.naming(value, request.span)):
                return True
        return not values

    def _records_named(self, tool: str, span: range) -> list[tuple[Option, Mention]]:
        """Return each of a tool's records that a span names something of, once for each mention."""
        if tool not in self._mentions:
            self._mentions[tool] = {}
            for record in records_for(self.runner, tool):
                for mention in self.scopes.naming(record, self._whole_prompt):
                    self._mentions[tool].setdefault(mention.span.start, []).append((record, mention))
        return [pair for position in span for pair in self._mentions[tool].get(position, ())]

    def _beyond_its_steps(
        self, request: RequestPhrase, tools: list[str], steps: tuple[PlayedStep, ...]
    ) -> RequestOutcome:
        """Return the outcome of a request that has steps, but may name more records than they write to."""
        # Like requests have the same steps, and a long task has many of both.
        if steps not in self._written:
            records = [record for played in steps for record in self.scopes.records_of(played)]
            self._written[steps] = (records, {str(record.value) for record in records})
        written, done = self._written[steps]
        for tool in tools:
            named = self._records_named(tool, request.span)
            own = [mention for record, mention in named if str(record.value) in done]
            by_id, own_spans = any(m.is_id for m in own), {m.span for m in own}
            further = []
            for record, mention in named:
                is_spoken_for = mention.span in own_spans or (own and mention.span.start in self.scopes.claims)
                if mention.identifies(record) and not is_spoken_for and (mention.whole or not by_id):
                    further.append(record)
            takes_all = asking.takes_every_one(self.passage, request.after_verb) and not by_id
            if takes_all and any(played.step.tool == tool for played in steps):
                common = {m.feature for m in own if all(m.feature in features(record) for record in written)}
                further += [record for record in records_for(self.runner, tool) if common <= features(record)]
            for record in further:
                if str(record.value) not in done:
                    found = self._feasibility(request, _Target(tool, record, True))
                    if found.path:
                        return self._not_done(request, record, found)
        return RequestOutcome(request, "set aside" if self._is_one_too_many(request, written) else "done", steps)

    def _is_one_too_many(self, request: RequestPhrase, written: list[Option]) -> bool:
        """Return whether "cancel an order" has no step left, once the requests that name their records have theirs."""
        named = self._records_named(request.tools[0], request.span)
        if not written or any(mention.is_id for _, mention in named):
            return False
        others = [o for o in self.scopes.requests if o.span != request.span and set(o.tools) & set(request.tools)]
        if not all(any(self.scopes.naming(record, other.span) for other in others) for record in written):
            return False
        if not named or request.points_back:
            return request.indefinite
        said = {mention.feature for _, mention in named}
        values = [record.value for record in written]
        return any(said <= features(record) and record.value not in values for record, _ in named)

    def _is_done_in_other_words(self, request: RequestPhrase) -> bool:
        """Return whether a write that no verb asks for is on the request's record, as an exchange for "return"."""
        asked_for = {tool for other in self.scopes.requests for tool in other.tools}
        for played in self.subject.writes:
            if played.step.tool not in asked_for:
                for record in self.scopes.records_of(played):
                    if any(mention.identifies(record) for mention in self.scopes.naming(record, request.span)):
                        return True
        return False

    def _is_about_someone_elses(self, request: RequestPhrase, tools: list[str]) -> bool:
        """Return whether the prompt gives the id of another customer's record, and the request gives none."""
        if any(mention.is_id for tool in tools for _, mention in self._records_named(tool, request.span)):
            return False
        domain, near = self.runner.domain, nearby(self.subject)
        for token in self.passage.tokens:
            if token.kind == "id":
                for key in near.holders_of_words(self.passage.text[token.start : token.end]):
                    owners = domain.owners(self.subject.replay.start, *key)
                    if owners and near.customer not in (*owners, None) and key[0] != domain.settings.customers:
                        return True
        return False

    def _targets(self, request: RequestPhrase, tool: str) -> list[_Target]:
        """Return the records that the request's words name, else those just spoken of, else the best fit anywhere."""
        if record_choice(self.runner, tool) is None:
            return [_Target(tool, None, False)]
        records = records_for(self.runner, tool)
        fits = [self._fit(record, request.span) for record in records]
        by_id = [record for record, fit in zip(records, fits, strict=True) if fit.by_id]
        by_name = [record for record, fit in zip(records, fits, strict=True) if fit.by_name]
        just_written = []
        if self.outcomes and request.points_back:
            values = [record.value for played in self.outcomes[-1].steps for record in self.scopes.records_of(played)]
            just_written = [record for record in records if record.value in values]
        if by_id:
            return [_Target(tool, record, True) for record in by_id]
        if by_name:
            return [_Target(tool, record, True) for record in self._best_fitting(by_name, request.span)]
        if just_written:
            return [_Target(tool, record, len(just_written) == 1) for record in just_written]
        best = self._best_fitting(records, request.span)
        if not request.indefinite:
            best = self._best_fitting(best, self._whole_prompt)
        return [_Target(tool, record, len(best) == 1) for record in best]

    def _best_fitting(self, records: list[Option], span: range) -> list[Option]:
        fits = [self._fit(record, span) for record in records]
        best = max(fits, default=None)
        return [record for record, fit in zip(records, fits, strict=True) if fit == best or fit.by_id]

    def _fit(self, record: Option, span: range) -> _Fit:
        named = self.scopes.naming(record, span)
        names = [mention for mention in named if mention.identifies(record)]
        return _Fit(
            by_id=any(mention.is_id for mention in names),
            by_whole_name=any(mention.whole for mention in names),
            by_name=bool(names),
            details=len({mention.feature for mention in named}),
        )

    def _not_done(
        self, request: RequestPhrase, record: Option | None = None, found: Feasibility | None = None
    ) -> RequestOutcome:
        """Return the outcome of a request that no step carries out and no rule forbids."""
        passage = self.passage
        done_later = [o.verb for o in self.scopes.requests if o.verb.start > request.verb.start and self._steps[o]]
        turns = [span for span in passage.backing_out if span.start > request.verb.start]
        turns += [span for span in passage.spans(LIMITS) if span.start >= request.span.start]
        may_be_withdrawn = any(span.start in passage.conditional for span in (*turns, *done_later))
        # A fallback is not called for when another request was done.
        another_is_done = bool(done_later) or any(earlier.outcome == "done" for earlier in self.outcomes)
        has_an_exception = bool(self._steps[request]) and not passage.negated.isdisjoint(request.span)
        is_set_aside = may_be_withdrawn or (request.conditional and another_is_done) or has_an_exception
        outcome: Literal["set aside", "unanswered"] = "set aside" if is_set_aside else "unanswered"
        return RequestOutcome(request, outcome, (), record, found or Feasibility())
