"""The look-ups of a golden path: those that show the records on which a request turns.

Every read that could be about a wanted record is tried. The one that shows the most wanted records is taken, then the
next, until none helps. A read is only put on the path once its ids are known, from the prompt or an earlier result.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from authoring.composing.references import references_in, unmarked_ids
from basics.values import Json, canonical_json
from domains.kit import Call, Domain, Outcome, Ref, State, Tool
from domains.kit.state import Key
from validation.agent_knowledge.lookups import lookups_of
from validation.intents import Moment, Trial

_MOST_WANTED = 40
_LONGEST_CHAIN = 3
"""An id is looked for through at most this many reads, such as the customer, an order and a product."""


@dataclass(frozen=True)
class _Read:
    outcome: Outcome
    texts: frozenset[str]
    """All the texts and keys in its result."""
    needs: tuple[str, ...]
    """The ids that an agent must know to make it."""

    def shows(self, key: Key) -> bool:
        return key in self.outcome.read and (key[1] in self.texts or key[1] in self.needs)


def _read_of(outcome: Outcome) -> _Read:
    return _Read(outcome, frozenset(texts_in(outcome.result)), tuple(texts_in(list(outcome.call.arguments.values()))))


@dataclass
class LookUps:
    """LookUps plans the reads of one conversation, and remembers what the agent has seen."""

    domain: Domain
    customer: str | None
    known: set[str]
    shown: set[Key] = field(default_factory=set)
    made: set[str] = field(default_factory=set)

    def saw(self, outcome: Outcome) -> None:
        """Take note of a call that is on the path."""
        read = _read_of(outcome)
        self.known |= read.texts
        self.shown |= {key for key in outcome.read if read.shows(key) and isinstance(outcome.result, dict | list)}
        self.made.add(_name_of(outcome.call))

    def before(self, trial: Trial) -> list[Call]:
        """Return the reads to make before a request is done or refused."""
        state = trial.before.state
        ids, wanted = self._wanted(trial)
        reads = list(self._reads(state, wanted, trial.call))
        path: list[Call] = []
        for id in ids:
            self._learn(id, reads, path, _LONGEST_CHAIN)
        while True:
            gains = [sum(key not in self.shown and read.shows(key) for key in wanted) for read in reads]
            if not any(gains):
                return path
            # A read by one id is what an agent would reach for, so a listing only wins if it shows more.
            best = reads.pop(gains.index(max(gains)))
            self._take(best, reads, path, _LONGEST_CHAIN)

    def results_about(self, key: Key, id: str, moment: Moment, call: Call) -> list[Json]:
        """Return the results that an agent could get of a record, or none if it could not find `id` by itself."""
        wanted = [key]
        if self.customer:
            wanted.append((self.domain.settings.customers, self.customer))
        reads = [*self._reads(moment.state, wanted, call), *map(_read_of, moment.case.history)]
        if not any(id in read.texts and id not in read.needs for read in reads):
            return []
        return [read.outcome.result for read in reads if key in read.outcome.read]

    def _wanted(self, trial: Trial) -> tuple[list[str], list[Key]]:
        ids = []
        keys: list[Key] = []
        if self.customer:
            keys.append((self.domain.settings.customers, self.customer))
        for outcome in trial.steps or (trial.outcome,):
            for _, ref, id in references_in(self.domain, outcome.call):
                ids.append(id)
                keys += self.domain.resolve(trial.before.state, ref, id)[:1]
        for ruling in trial.rulings:
            keys += sorted(ruling.read)
        return ids, list(dict.fromkeys(keys))[:_MOST_WANTED]

    def _learn(self, id: str, reads: list[_Read], path: list[Call], depth: int) -> bool:
        if id in self.known:
            return True
        showing = [read for read in reads if id in read.texts and id not in read.needs]
        showing.sort(key=lambda read: not self.known.issuperset(read.needs))
        return depth > 0 and any(self._take(read, reads, path, depth - 1) for read in showing)

    def _take(self, read: _Read, reads: list[_Read], path: list[Call], depth: int) -> bool:
        if not all(self._learn(id, reads, path, depth) for id in read.needs):
            return False
        if _name_of(read.outcome.call) not in self.made:
            path.append(read.outcome.call)
        self.saw(read.outcome)
        return True

    def _reads(self, state: State, wanted: list[Key], call: Call) -> Iterator[_Read]:
        lookups = lookups_of(self.domain)
        records = [record for key in wanted if (record := state.record(*key))]
        # A record may only be reachable through one that it points to, as a lot is through its release.
        ids = [id for _, id in wanted]
        ids += [value for record in records for value in record.values() if isinstance(value, str)]
        calls = []
        for tool, argument, ref in _reads_by_id(self.domain):
            for id in dict.fromkeys(ids):
                if not ref.inside and state.record(ref.table, id) and self._may_read(state, ref.table, id, call):
                    calls.append(Call(tool, {argument: id}))
        identifying = {way.tool for way in self.domain.settings.identity}
        for search in lookups.searches:
            if search.name not in identifying:
                calls += self._searches(search, state, call)
        calls += [Call(tool) for tool in lookups.listings]
        for each in calls:
            outcome = self.domain.apply(state, each)
            if outcome.ok:
                needs = tuple(id for _, _, id in references_in(self.domain, each))
                yield _Read(outcome, frozenset(texts_in(outcome.result)), needs)

    def _may_read(self, state: State, table: str, id: str, call: Call) -> bool:
        """Return whether a record is the customer's or nobody's, or is the one of another's that they asked about."""
        owners = self.domain.owners(state, table, id)
        return not owners or self.customer in owners or id in call.arguments.values()

    def _searches(self, tool: Tool, state: State, call: Call) -> Iterator[Call]:
        """Yield the searches whose arguments stand, under the same names, in the call or in its records."""
        required = tool.schema["required"]
        records: dict[str, Json] = {
            id: state.record(ref.table, id) or {} for _, ref, id in references_in(self.domain, call)
        }
        parts = [dict(call.arguments)]
        for value in [*call.arguments.values(), *next(iter(records.values()), {}).values()]:
            if isinstance(value, list):
                parts += [entry for entry in value if isinstance(entry, dict)]
        for part in parts:
            values: dict[str, Json] = {}
            for id in part.values():
                if isinstance(id, str):
                    values |= records.get(id, {})
            values |= part
            if required and all(isinstance(values.get(name), str | int) for name in required):
                yield Call(tool.name, {name: values[name] for name in required})


@lru_cache(maxsize=32)
def _reads_by_id(domain: Domain) -> list[tuple[str, str, Ref]]:
    """Return the reads that need just one id, as (tool, argument, what it refers to)."""
    lookups = lookups_of(domain)
    reads = list(lookups.by_id)
    identifying = {way.tool for way in domain.settings.identity}
    for tool in lookups.searches:
        for name, table in unmarked_ids(domain, tool).items():
            if tool.schema["required"] == [name] and tool.name not in identifying:
                reads.append((tool.name, name, Ref(table)))
    return reads


def texts_in(value: Json) -> Iterable[str]:
    """Return every text inside a value, with the keys of its maps."""
    texts = []
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            texts.append(part)
        elif isinstance(part, dict):
            texts += part
            waiting += part.values()
        elif isinstance(part, list | tuple):
            waiting += part
    return texts


def _name_of(call: Call) -> str:
    return canonical_json([call.tool, dict(call.arguments)])
