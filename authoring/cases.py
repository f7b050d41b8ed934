"""Find me a case: the customers for whom a clause allows, or forbids, an action.

For each customer, calls are built from the domain's choices, one argument after another, and put to the rules. The
first choice usually picks the record, and each record gets an equal share of the calls. The search for a customer ends
at the first call that no other clause forbids, since that one shows the clause most clearly.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import islice
from typing import Literal, TypeAlias

from authoring.wording import call_words, name_words, options_of, value_words
from basics.english.lists import listed
from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Call, Case, Choice, Domain, FactKind
from parallel import Crash, run_one
from task_format.documents import closest

Answer: TypeAlias = Literal["allows", "forbids"]
MOST_CALLS = 400
"""About this many calls are tried for one customer."""
_FEWEST_CALLS = 20
"""This many may be tried for each record, however many records the customer has."""
_NUMBERS = (1, 2, 10, 100, 1_000, 2_500, 10_000, 100_000)
DAYS_AWAY = (-1, 1, 0, -10, 10, -45, 45, -400, 400)
"""A made-up date is one of these numbers of days from the domain's clock."""


@dataclass(frozen=True)
class Wanted:
    """This says which cases are wanted, as the arguments of `find_cases` do."""

    clause: str
    tool: str
    answer: Answer
    facts: dict[str, Json]
    arguments: dict[str, Json] = field(default_factory=dict)


@dataclass(frozen=True)
class FoundCase:
    """A found case is a customer and a call that a clause allows or forbids."""

    customer: str | None
    call: Call
    words: str
    reason: str
    """Why the clause forbids the call; nothing where it allows it."""
    also_forbidden_by: tuple[str, ...]
    """Other clauses that the call breaks. With none, the clause alone decides."""
    refused_by_tool: bool

    @property
    def remarks(self) -> list[str]:
        """Return a sentence for each thing that stands in the call's way."""
        remarks = []
        if self.reason:
            remarks.append(self.reason)
        if self.also_forbidden_by:
            ending = " too." if self.reason else "."
            remarks.append(f"It breaks {listed(self.also_forbidden_by)}{ending}")
        if self.refused_by_tool:
            remarks.append("The tool itself refuses it.")
        return remarks


def actions_under(domain: Domain) -> dict[str, list[str]]:
    """Return the tools that each clause binds, for the clauses that judge single calls, in the policy's order."""
    actions = {}
    for clause in domain.policy.clauses:
        tools: list[str] = []
        for rule in domain.rules:
            if rule.clause == clause:
                tools += rule.on
        if tools:
            actions[clause] = list(dict.fromkeys(tools))
    return actions


def find_cases(
    domain: Domain,
    clause: str,
    tool: str,
    answer: Answer,
    facts: Mapping[str, Json] | None = None,
    arguments: Mapping[str, Json] | None = None,
) -> list[FoundCase]:
    """Return one case for each customer who has any. Those that the clause alone decides come first.

    Arguments range over the domain's choices, unless `arguments` fixes them. A fact that is not given is taken as a
    silent prompt would leave it. In a domain without customers, each call is a case.
    """
    _check(domain, clause, tool, facts or {}, arguments or {})
    wanted = Wanted(clause, tool, answer, dict(facts or {}), dict(arguments or {}))
    found: list[FoundCase] = []
    for customer in customers_to_try(domain):
        found += _cases_of(domain, (wanted, customer))
    return sorted(found, key=other_obstacles)


def customers_to_try(domain: Domain) -> list[str | None]:
    """Return every customer, or just None in a domain that has none."""
    return list(domain.start.base.tables.get(domain.settings.customers) or [None])


def cases_of(domain: Domain, wanted: Wanted, customer: str | None) -> list[FoundCase]:
    """Return what `find_cases` finds for one customer. The domain's code runs under the time limit."""
    found = run_one(_cases_of, domain, (wanted, customer))
    if isinstance(found, Crash):
        raise GoldsmithError(f"The domain's code did not finish. {found.reason}")
    return found


def _cases_of(domain: Domain, item: tuple[Wanted, str | None]) -> list[FoundCase]:
    wanted, customer = item
    first = Call(wanted.tool, wanted.arguments, domain.tools[wanted.tool].actor)
    case = Case(customer, silent_facts(domain) | wanted.facts)
    best = sorted(_search(domain, wanted.clause, wanted.answer, first, case), key=other_obstacles)
    if customer:
        best = best[:1]
    return [replace(one, words=call_words(domain, domain.start, one.call, case)) for one in best]


def from_words(
    domain: Domain, tool: str, facts: Mapping[str, str], arguments: Mapping[str, str]
) -> tuple[dict[str, Json], dict[str, Json]]:
    """Return the facts and arguments that someone typed. What takes text stays text, so that a PIN is no number."""
    read_facts: dict[str, Json] = dict(facts)
    for name, text in facts.items():
        if name not in domain.facts or text not in domain.facts[name].values:
            read_facts[name] = _typed_value(text)
    schemas = domain.tools[tool].schema["properties"] if tool in domain.tools else {}
    read_arguments: dict[str, Json] = dict(arguments)
    for name, text in arguments.items():
        if schemas.get(name, {}).get("type") != "string":
            read_arguments[name] = _typed_value(text)
    return read_facts, read_arguments


def _typed_value(text: str) -> Json:
    if text.lower() in ("yes", "no"):
        return text.lower() == "yes"
    try:
        # JSON knows true, false and null only in lower case.
        return json.loads(text.lower() if text.isalpha() else text)
    except (ValueError, RecursionError):
        return text


def silent_facts(domain: Domain) -> dict[str, Json]:
    """Return the facts that have a value even where the prompt says nothing of them."""
    return {name: kind.silent for name, kind in domain.facts.items() if kind.silent is not None}


def answers_to(fact: FactKind) -> list[Json]:
    """Return the values that a fact can have. The one for a silent prompt comes first."""
    values: list[Json] = list(fact.values)
    if fact.silent is not None:
        values.insert(0, fact.silent)
    if any(isinstance(value, bool) for value in values):
        values += [True, False]
    return list(dict.fromkeys(values))


def other_obstacles(found: FoundCase) -> tuple[int, bool]:
    """Return what else stands in a case's way, by which the clearest cases sort first."""
    return len(found.also_forbidden_by), found.refused_by_tool


def _search(domain: Domain, clause: str, answer: Answer, first: Call, case: Case) -> Iterator[FoundCase]:
    """Yield one customer's cases, up to the first that the clause alone decides."""
    choices = domain.choices[first.tool]
    starts = list(_calls(domain, first, choices[:1], case))
    for start in starts:
        for call in islice(_calls(domain, start, choices[1:], case), max(MOST_CALLS // len(starts), _FEWEST_CALLS)):
            rulings = domain.judge(domain.start, call, case)
            own = [ruling for ruling in rulings if ruling.clause == clause]
            reason = next((ruling.reason for ruling in own if ruling.answer == "broken"), None)
            allowed = bool(own) and all(ruling.answer == "allowed" for ruling in own)
            if (answer == "allows" and not allowed) or (answer != "allows" and reason is None):
                continue
            works = domain.apply(domain.start, call).ok
            others = [ruling for ruling in rulings if ruling.answer == "broken" and ruling.clause != clause]
            if works or not allowed:
                clauses = tuple(dict.fromkeys(ruling.clause for ruling in others))
                yield FoundCase(case.customer, call, "", reason or "", clauses, not works)
                if case.customer and not others:
                    return
            # Another clause objects to the record itself, so no other argument would help.
            if any(ruling.argument in start.arguments for ruling in others):
                break


def _calls(domain: Domain, call: Call, choices: list[Choice], case: Case) -> Iterator[Call]:
    if not choices:
        yield call
    elif all(name in call.arguments for name in choices[0].arguments):
        yield from _calls(domain, call, choices[1:], case)
    else:
        for value in _values(domain, choices[0], call, case):
            longer = Call(call.tool, {**choices[0].as_arguments(value), **call.arguments}, call.actor)
            yield from _calls(domain, longer, choices[1:], case)


def _values(domain: Domain, choice: Choice, call: Call, case: Case) -> list[Json]:
    """Return the values to try for one choice, given the arguments that the call has so far."""
    state = domain.start
    if derived := domain.derive(choice, state, call, case):
        return [derived.value]
    values: list[Json] = []
    if choice.kind == "each":
        columns = [options_of(domain, choice, state, call, case, entry) for entry in call.arguments.get(choice.of, ())]
        for row in zip(*columns, strict=False):
            values.append([option.value for option in row])
        return values
    for option in options_of(domain, choice, state, call, case):
        values.append([option.value] if choice.kind == "some" else option.value)
    if choice.kind in ("stated", "derived") or (choice.open and len(choice.arguments) == 1):
        made_up = _made_up(domain, call.tool, choice.arguments[0])
        # Numbers are tried even beside options, because a rule may turn on their size.
        if not values or made_up is _NUMBERS:
            values += made_up
    return values


def _made_up(domain: Domain, tool: str, argument: str) -> tuple[Json, ...]:
    """Return stand-ins for a value that only a prompt could give: numbers of every size, or one text."""
    if argument in domain.tools[tool].defaults:
        return (domain.tools[tool].defaults[argument],)
    schema = domain.tools[tool].schema["properties"][argument]
    if schema.get("format") == "date":
        return tuple((domain.settings.clock + timedelta(days=days)).date().isoformat() for days in DAYS_AWAY)
    kind = schema.get("type")
    if kind in ("integer", "number"):
        return _NUMBERS
    if kind == "array":
        return ([],)
    for rows in domain.start.base.tables.values():
        for record in rows.values():
            if isinstance(record.get(argument), str):
                return (record[argument],)
    return (f"(any {name_words(argument)})",)


def _check(domain: Domain, clause: str, tool: str, facts: Mapping[str, Json], arguments: Mapping[str, Json]) -> None:
    bound = actions_under(domain)
    _require(clause, list(domain.policy.clauses), f"The {domain.name} policy has no clause")
    if clause not in bound:
        raise GoldsmithError(f"No rule judges a single action by {clause}, so there are no cases of it to find.")
    _require(tool, bound[clause], f"The clause {clause} does not bind the action")
    for name, value in facts.items():
        _require(name, list(domain.facts), f"The {domain.name} domain has no fact")
        if domain.facts[name].values and value not in (answers := answers_to(domain.facts[name])):
            _require(value_words(value), list(map(value_words, answers)), f"The fact {name} is never")
    schema = domain.tools[tool]
    for name in arguments:
        _require(name, list(schema.arguments), f"The action {tool} has no argument")
        # The first argument that does not fit is the one reported, so this one goes first.
        failure = schema.misfit({name: arguments[name], **dict.fromkeys(set(schema.arguments) - {name})})
        if failure and failure.argument == name:
            raise GoldsmithError(failure.message)


def _require(name: str, known: list[str], problem: str) -> None:
    if name in known:
        return
    if meant := closest(name, known):
        fix = f"Did you mean {meant}?"
    elif known:
        fix = f"Use {listed(known, 'or')}."
    else:
        fix = "It has none."
    raise GoldsmithError(f"{problem} “{name}”. {fix}")
