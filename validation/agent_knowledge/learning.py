"""What an agent could learn in a task, found by reading as an agent would: from the prompt outwards.

The learner starts from the ids in the prompt. It passes each to every tool that takes such an id, and queues the ids
in the results in turn: a breadth-first walk that stops as soon as the wanted value shows, or the budget is spent. When
the queue is empty it calls the tools that need no argument. Last, it tries the searches, with arguments taken from the
records that hold the value, but only such arguments as an agent could know by then.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, product

from basics.values import Json, leaves, sorted_json
from domains.kit import Call, Outcome, Ref, State, Tool
from domains.kit.state import Key
from validation.agent_knowledge.given import gives, written
from validation.agent_knowledge.lookups import lookups_of
from validation.agent_knowledge.nearby import nearby, scalars
from validation.subject import Subject

BUDGET = 300
"""The walk makes about this many look-ups at most, so that its cost doesn't grow with the database."""
_TRIES = 24
"""One search is called at most this often for one value."""
_MOST_HOLDERS = 3
"""Arguments for a search are taken from this many of the records that hold the value."""
_DEEPEST_FIELD = 2
"""A search is unlikely to ask for a field that lies deeper in a record than this."""


class Learner:
    """A Learner reads a task's data as an agent could, and no more than it takes to answer each question."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._lookups = lookups_of(subject.domain)
        self._state = subject.replay.start
        self.seen: dict[Json, None] = {}
        """Every text and number that a tool has shown, in order."""
        self._unread: deque[str] = deque()
        self._made: set[tuple[str, str]] = set()
        self._shown_whole: set[Key] = set()
        self._listed = False
        self._left = BUDGET
        customer, prompt = nearby(subject).customer, subject.prompt
        # Whether the prompt really identifies its customer is another check's question.
        if subject.domain.settings.identity:
            self.take(customer)
        for position, token in enumerate(prompt.tokens):
            if token.kind in ("id", "number"):
                self._unread.append(written(prompt, position))

    @property
    def gave_up(self) -> bool:
        """Return whether the budget is spent, so that a value that was not found may still be learnable."""
        return self._left <= 0

    def take(self, result: Json) -> None:
        """Note every value in a result as seen, and queue the new texts to be looked up."""
        for value in scalars(result):
            if value not in self.seen:
                self.seen[value] = None
                if isinstance(value, str):
                    self._unread.append(value)

    def has(self, value: Json) -> bool:
        """Return whether a value is known by now, from a tool or from the prompt."""
        return value in self.seen or gives(self._subject.prompt, value)

    def reads_until(self, done: Callable[[], bool]) -> bool:
        """Read on until `done` is true, and return whether it became so before nothing was left to read."""
        while not done():
            if not self._read_next():
                return False
        return True

    def learns(self, value: Json, state: State, holders: Sequence[Key], beside: Mapping[str, Json]) -> bool:
        """Return whether a value can be known in this state.

        `holders` are the records that have the value, and `beside` are the values that are used together with it.
        """
        if self.has(value):
            return True
        if self._look_for(value, holders, beside):
            return True
        if state is self._state:
            return False
        # A write may have made more readable, such as a new record or an account that is now verified.
        self._state, self._listed = state, False
        self._made.clear()
        self._shown_whole.clear()
        self._unread += (text for text in self.seen if isinstance(text, str))
        return self._look_for(value, holders, beside)

    def _look_for(self, value: Json, holders: Sequence[Key], beside: Mapping[str, Json]) -> bool:
        waiting = [id for _, id in holders]
        for id in waiting:
            if self.has(id):
                self._read_about(id)

        def found() -> bool:
            for id in [id for id in waiting if id in self.seen]:
                waiting.remove(id)
                self._read_about(id)
            return value in self.seen

        if self.reads_until(found):
            return True
        for tool in self._lookups.searches:
            for arguments in islice(self._guesses(tool, holders, beside), _TRIES):
                self._call(tool.name, arguments)
                if found():
                    return True
        return self.reads_until(found)

    def _read_next(self) -> bool:
        """Follow ids until a tool has been called, or else list what can be listed. Return False at the end."""
        while self._unread and not self.gave_up:
            if calls := self._read_about(self._unread.popleft()):
                self._left -= calls
                return True
        if self._listed:
            return False
        self._listed = True
        for tool in self._lookups.listings:
            self._call(tool, {})
        return True

    def _read_about(self, id: str) -> int:
        """Call each tool that takes this id and could show something new. Return how many were called."""
        calls = 0
        for tool, argument, ref in self._lookups.by_id:
            if ref.inside:
                worthwhile = not self._shown_whole.issuperset(self._subject.domain.resolve(self._state, ref, id))
            else:
                worthwhile = self._state.record(ref.table, id) is not None
            if worthwhile and self._call(tool, {argument: id}):
                calls += 1
        return calls

    def _call(self, tool: str, arguments: Mapping[str, Json]) -> bool:
        key = (tool, sorted_json(arguments))
        if key in self._made:
            return False
        self._made.add(key)
        self.watch(self._subject.domain.apply(self._state, Call(tool, arguments)))
        return True

    def watch(self, outcome: Outcome) -> None:
        """Learn what a call returned."""
        self._shown_whole.update(key for key in outcome.read if outcome.after.record(*key) is outcome.result)
        self.take(outcome.result)
        # A tool may answer in running text, with the ids of the records that it found inside.
        if isinstance(outcome.result, str):
            self.take([id for _, id in sorted(outcome.read) if id in outcome.result])

    def _guesses(self, tool: Tool, holders: Sequence[Key], beside: Mapping[str, Json]) -> Iterator[dict[str, Json]]:
        """Yield arguments with which a search might show one of the holders, made only of what is known."""
        sources: list[Json] = [dict(beside)]
        for key in holders[:_MOST_HOLDERS]:
            sources.append(self._state.record(*key))
        fields: dict[str, list[Json]] = {}
        for source in sources:
            for path, value in leaves(source):
                if isinstance(value, str | int | float) and 0 < len(path) <= _DEEPEST_FIELD:
                    fields.setdefault(str(path[-1]), []).append(value)
        schema = tool.annotated_schema
        argument_sets = [schema["required"]]
        if not schema["required"]:
            argument_sets = [[name] for name in tool.arguments]
        for names in argument_sets:
            values = [self._candidates(name, schema["properties"][name], fields, beside) for name in names]
            for guess in product(*values):
                yield dict(zip(names, guess, strict=True))

    def _candidates(
        self, name: str, schema: Json, fields: Mapping[str, list[Json]], beside: Mapping[str, Json]
    ) -> list[Json]:
        if "enum" in schema:
            return [value for value in fields.get(name, ()) if value in schema["enum"]] or schema["enum"]
        if "x-ref" in schema:
            ref, resolve = Ref(schema["x-ref"]), self._subject.domain.resolve
            ids = fields.get(name) or [text for text in self.seen if isinstance(text, str)]
            return [id for id in dict.fromkeys(ids) if resolve(self._state, ref, id) and self.has(id)]
        if name not in fields:
            return list(filter(self.has, dict.fromkeys(chain.from_iterable(fields.values()))))
        values = dict.fromkeys(fields[name])
        # Plain words, such as an airport's code or a category, can be known from the world or found by trying.
        return [value for value in values if self.has(value) or name in beside or str(value).isalpha()]
