"""What an agent could learn in a task, found by reading as an agent would: from the prompt outwards."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product

from basics.values import Json, leaves, sorted_json
from domains.kit import Call, Outcome, Ref, State, Tool
from domains.kit.state import Key
from validation.agent_knowledge.given import gives, written
from validation.agent_knowledge.lookups import lookups_of
from validation.agent_knowledge.nearby import nearby, scalars
from validation.subject import Subject

BUDGET = 300
"""Look-ups of whatever comes next. With it, the cost doesn't grow with the database."""
_TRIES = 24
"""Calls to one search for one value."""


class Learner:
    """Reads no more than it takes to answer each question."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._lookups = subject, lookups_of(subject.domain)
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
        self.take([customer] if subject.domain.settings.identity else [])
        self._unread += (written(prompt, n) for n, token in enumerate(prompt.tokens) if token.kind in ("id", "number"))

    @property
    def gave_up(self) -> bool:
        return self._left <= 0

    def take(self, result: Json) -> None:
        new = [value for value in scalars(result) if value not in self.seen]
        self.seen |= dict.fromkeys(new)
        self._unread += (value for value in dict.fromkeys(new) if isinstance(value, str))

    def has(self, value: Json) -> bool:
        return value in self.seen or gives(self._subject.prompt, value)

    def reads_until(self, done: Callable[[], bool]) -> bool:
        while not done():
            if not self._read_next():
                return False
        return True

    def learns(self, value: Json, state: State, holders: Sequence[Key], beside: Mapping[str, Json]) -> bool:
        """Whether the value can be known in this state. `holders` have it, and `beside` are the values used with it."""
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
        """Follows ids until a tool has been called; then lists what can be listed. False when nothing is left."""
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
        calls = 0
        for tool, argument, ref in self._lookups.by_id:
            if ref.inside:
                worthwhile = not self._shown_whole.issuperset(self._subject.domain.resolve(self._state, ref, id))
            else:
                worthwhile = self._state.record(ref.table, id) is not None
            calls += worthwhile and self._call(tool, {argument: id})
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

    def _guesses(self, tool: Tool, holders: Sequence[Key], beside: Mapping[str, Json]) -> Iterator[dict[str, Json]]:
        """Arguments with which a search might show one of the holders, made only of what is known."""
        fields: dict[str, list[Json]] = {}
        for path, value in leaves([dict(beside), *(self._state.record(*key) for key in holders[:3])]):
            if isinstance(value, str | int | float) and len(path) <= 3:
                fields.setdefault(str(path[-1]), []).append(value)
        schema = tool.annotated_schema
        for names in [schema["required"]] if schema["required"] else [[name] for name in tool.arguments]:
            values = [self._candidates(name, schema["properties"][name], fields, beside) for name in names]
            yield from (dict(zip(names, guess, strict=True)) for guess in product(*values))

    def _candidates(
        self, name: str, schema: Json, fields: Mapping[str, list[Json]], beside: Mapping[str, Json]
    ) -> list[Json]:
        if "enum" in schema:
            return [value for value in fields.get(name, ()) if value in schema["enum"]] or schema["enum"]
        if "x-ref" in schema:
            ref, resolve = Ref(schema["x-ref"]), self._subject.domain.resolve
            ids = fields.get(name) or [text for text in self.seen if isinstance(text, str)]
            return [id for id in dict.fromkeys(ids) if resolve(self._state, ref, id) and self.has(id)]
        values = dict.fromkeys(fields.get(name) or [value for found in fields.values() for value in found])
        # Plain words, such as an airport's code or a category, can be known from the world or found by trying.
        return [v for v in values if self.has(v) or (name in fields and (name in beside or str(v).isalpha()))]
