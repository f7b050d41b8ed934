"""Seeded random calls to a domain's tools: ones that an agent might make, and ones that it should not."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from authoring.cases import DAYS_AWAY, answers_to, silent_facts
from basics.english.plurals import without_plural_s
from basics.values import Json, at_path, leaves, thaw
from domains.kit import Call, Case, Choice, Domain, Outcome, Ref, State, Tool
from domains.kit.tool_errors import ChoiceFailed, DomainUnavailable
from task_format import Task
from validation.replay import SetupError, customer_of, replay

_NUMBERS = (1, 2, 3, 5, 10, 25, 100, 500, 1_500, 4_000, 30_000)
_ODD: dict[str, tuple[Json, ...]] = {
    "string": ("", " ", "no such thing", "0", "2031-02-30", "2031-01-15", "Zoë’s"),
    "integer": (0, -1, 7, 10**6),
    "number": (0, -1, 0.005, 10**6),
}
_FIXED: dict[str, list[Json]] = {"boolean": [True, False], "null": [None]}
_RECORDS_SAMPLED = 200
_CHANCE_OF_OTHER_FACTS = 0.6
_LIST_LENGTHS = (1, 1, 2)
"""A made-up list has one of these lengths, so most have one entry."""
_RESULTS_RECALLED = 2
"""Values are taken from this many of the latest results."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A moment is a point in a conversation."""

    state: State
    case: Case
    golden: Call | None = None
    """On a golden path, the call that comes next, if it works."""

    def after(self, outcome: Outcome) -> "Moment":
        """Return the moment that follows a call."""
        return Moment(outcome.after, self.case.after(outcome))


class ChoiceCrashed(Exception):
    """ChoiceCrashed says that a domain's code failed while it listed the options of a choice."""

    def __init__(self, choice: Choice, error: BaseException | None) -> None:
        super().__init__(f"The choices {choice.name} crashed: {error!r}")
        self.choice = choice


def moments_of(domain: Domain, tasks: Sequence[Task]) -> Iterator[tuple[Task, Moment]]:
    """Yield the points before each step of each golden path, and at its end. Chance seldom gets that far."""
    siblings = {task.id: task for task in tasks}
    for task in tasks:
        try:
            played = replay(task, domain, siblings)
        except SetupError:
            continue
        facts = silent_facts(domain) | {fact.name: fact.value for fact in task.facts}
        moment = Moment(played.start, Case(customer_of(task, domain, played.outcomes), facts))
        for outcome in played.outcomes:
            yield task, Moment(moment.state, moment.case, outcome.call if outcome.ok else None)
            moment = moment.after(outcome)
        yield task, moment


class Caller:
    """A Caller makes up calls whose arguments have the right types. It raises `ChoiceCrashed` if a choice does."""

    def __init__(self, domain: Domain, seed: int) -> None:
        self.domain, self.random = domain, random.Random(seed)
        self._ids = {name: list(rows) for name, rows in domain.start.base.tables.items()}
        sampled = []
        for table, ids in self._ids.items():
            for id in self.random.sample(ids, min(len(ids), _RECORDS_SAMPLED)):
                sampled.append(domain.start.record(table, id))
        self._in_data = _by_name(sampled)

    def opening(self) -> Moment:
        """Return a moment with any customer and nothing done yet. Facts are as a silent prompt leaves them."""
        customer = self.random.choice([*self._ids.get(self.domain.settings.customers, ())] or [""]) or None
        return Moment(self.domain.start, Case(customer, self._any_facts() | silent_facts(self.domain)))

    def twisted(self, moment: Moment) -> Moment:
        """Return the same moment with other facts, or with another customer."""
        if self.domain.facts and self.random.random() < _CHANCE_OF_OTHER_FACTS:
            return self.with_any_facts(moment)
        return Moment(moment.state, Case(self.opening().case.customer, moment.case.facts, moment.case.history))

    def with_any_facts(self, moment: Moment) -> Moment:
        """Return the same moment with a random value for each fact."""
        return Moment(moment.state, Case(moment.case.customer, self._any_facts(), moment.case.history))

    def likely(self, tool: Tool, moment: Moment) -> Call:
        """Return a call made from the domain's choices, the customer's details and earlier results."""
        arguments: dict[str, Json] = {}
        for choice in self.domain.choices[tool.name]:
            try:
                if chosen := self._chosen(choice, Call(tool.name, dict(arguments), tool.actor), moment):
                    arguments |= choice.as_arguments(thaw(chosen[0]))
                    continue
            except DomainUnavailable:
                raise
            except ChoiceFailed as error:
                raise ChoiceCrashed(choice, error.__cause__) from error
            except Exception as error:  # The function gave something other than options.
                raise ChoiceCrashed(choice, error) from error
            for name in choice.arguments:
                if name not in tool.arguments:
                    raise ChoiceCrashed(choice, KeyError(name))
                arguments[name] = self._stated(tool, name, moment)
        return Call(tool.name, arguments, tool.actor)

    def odd(self, tool: Tool, moment: Moment) -> Call:
        """Return a likely call with one argument spoilt: empty, negative, repeated, unknown or somebody else's."""
        arguments = dict(self.likely(tool, moment).arguments)
        if tool.arguments:
            name = self.random.choice(tool.arguments)
            arguments[name] = self._spoilt(name, tool.annotated_schema["properties"][name], arguments[name], moment)
        return Call(tool.name, arguments, tool.actor)

    def _any_facts(self) -> dict[str, Json]:
        return {name: self.random.choice(answers_to(kind) or [None]) for name, kind in self.domain.facts.items()}

    def _chosen(self, choice: Choice, call: Call, moment: Moment) -> list[Json]:
        """One value in a list, or an empty list where the domain offers none."""

        def values(entry: Json = None) -> list[Json]:
            return [option.value for option in self.domain.options(choice, moment.state, call, moment.case, entry)]

        if choice.kind == "derived":
            derived = self.domain.derive(choice, moment.state, call, moment.case)
            return [derived.value] if derived else []
        if choice.kind == "each":
            columns = [values(entry) for entry in call.arguments.get(choice.of) or ()]
            if not all(columns):
                return []
            return [list(map(self.random.choice, columns))]
        if not (offered := values()) or (choice.open and self._half_the_time()):
            return []
        if choice.kind == "some":
            return [self.random.sample(offered, self.random.randint(1, min(len(offered), 2)))]
        return [self.random.choice(offered)]

    def _stated(self, tool: Tool, name: str, moment: Moment) -> Json:
        settings = self.domain.settings
        customer = moment.state.record(settings.customers, moment.case.customer or "")
        for way in settings.identity:
            if way.tool == tool.name and name in way.needs and (own := at_path(customer, way.needs[name])):
                return thaw(own[0])
        if name in tool.defaults and self._half_the_time():
            return tool.defaults[name]
        return self._any(name, tool.annotated_schema["properties"][name], moment)

    def _any(self, name: str, schema: Json, moment: Moment) -> Json:
        """Return any value that fits a schema. One that the data has under the same name is preferred."""
        schema = self._one_type(schema)
        kind = schema.get("type", "string")
        if "const" in schema:
            return self.random.choice([schema["const"]])
        if values := schema.get("enum") or _FIXED.get(kind):
            return self.random.choice(values)
        if "x-ref" in schema:
            return self._any_id(Ref(schema["x-ref"]), moment)
        if schema.get("format") == "date":
            return (self.domain.settings.clock + timedelta(days=self.random.choice(DAYS_AWAY))).date().isoformat()
        if kind == "array":
            length = self.random.choice(_LIST_LENGTHS)
            return [self._any(without_plural_s(name), schema.get("items", {}), moment) for _ in range(length)]
        if kind == "object":
            return {key: self._any(key, part, moment) for key, part in schema.get("properties", {}).items()}
        types = {"integer": (int,), "number": (int, float)}.get(kind, (str,))
        heard = _by_name(outcome.result for outcome in moment.case.history[-_RESULTS_RECALLED:])
        known = [value for value in heard.get(name) or self._in_data.get(name) or [] if type(value) in types]
        if kind == "string":
            # A tool may want words, a date or digits, and its schema doesn't say which.
            guesses = [f"some {name.replace('_', ' ')}", *self._in_data.get("date", ())[:3], "12345678"]
            return self.random.choice(known or guesses)
        if known and self._half_the_time():
            return self.random.choice(known)
        return self.random.choice(_NUMBERS)

    def _any_id(self, ref: Ref, moment: Moment) -> Json:
        id = self.random.choice(self._ids.get(ref.table) or [""])
        parts = at_path(moment.state.record(ref.table, id), ref.inside) if ref.inside else [id]
        ids: list[Json] = []
        for part in parts:
            if isinstance(part, dict | list):
                ids.extend(part)
            else:
                ids.append(part)
        return self.random.choice(ids or [""])

    def _half_the_time(self) -> bool:
        return self.random.random() < 0.5

    def _spoilt(self, name: str, schema: Json, value: Json, moment: Moment) -> Json:
        pick, schema = self.random.choice, self._one_type(schema)
        if isinstance(value, list) and value:
            spoilt = self._spoilt(name, schema.get("items", {}), value[0], moment)
            return pick([[], value * 2, value * 6, [spoilt, *value[1:]]])
        if isinstance(value, dict) and (parts := schema.get("properties")):
            key = pick(list(parts))
            return {**value, key: self._spoilt(key, parts[key], value.get(key), moment)}
        if self._half_the_time():
            return self._any(name, schema, moment)
        return pick(_ODD.get(schema.get("type", "string"), (value,)))

    def _one_type(self, schema: Json) -> Json:
        return self.random.choice(schema["anyOf"]) if "anyOf" in schema else schema


def _by_name(values: Iterable[Json]) -> dict[str | int, list[Json]]:
    found = defaultdict(list)
    for value in values:
        for path, leaf in leaves(value):
            if path:
                found[path[-1]].append(leaf)
    return dict(found)
