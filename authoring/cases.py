"""Find me a case: the customers for whom a clause allows, or forbids, an action."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, TypeAlias

from authoring.customers import with_customer
from authoring.edits import add_step, edited, tool_call
from authoring.wording import call_words, listed, name_words, options_of, value_words
from basics.errors import GoldsmithError
from basics.values import Json
from domains.kit import Call, Case, Choice, Domain, FactKind
from task_format import Ask, Fact, Task
from task_format.documents import closest

Answer: TypeAlias = Literal["allows", "forbids"]
MOST_CALLS, _FEWEST_CALLS = 400, 20
"""Tried for one customer; and for one record, however many they have."""
_NUMBERS = (1, 2, 10, 100, 1_000, 2_500, 10_000, 100_000)


@dataclass(frozen=True)
class FoundCase:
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
        others = self.also_forbidden_by and f"It breaks {listed(self.also_forbidden_by)}{' too' * bool(self.reason)}."
        return [line for line in (self.reason, others, "The tool itself refuses it." * self.refused_by_tool) if line]


def actions_under(domain: Domain) -> dict[str, list[str]]:
    """For each clause that judges single calls, in the policy's order, the tools that it binds."""
    found = {id: [t for rule in domain.rules if rule.clause == id for t in rule.on] for id in domain.policy.clauses}
    return {id: list(dict.fromkeys(tools)) for id, tools in found.items() if tools}


def find_cases(
    domain: Domain,
    clause: str,
    tool: str,
    answer: Answer,
    facts: Mapping[str, Json] | None = None,
    arguments: Mapping[str, Json] | None = None,
) -> list[FoundCase]:
    """One case for each customer who has any, those that the clause alone decides first.

    Arguments range over the domain's choices, unless `arguments` fixes them. A fact that is not given is taken as a
    silent prompt would leave it. In a domain without customers, each call is a case.
    """
    _check(domain, clause, tool, facts or {}, arguments or {})
    known = {name: kind.silent for name, kind in domain.facts.items() if kind.silent is not None} | dict(facts or {})
    first = Call(tool, dict(arguments or {}), domain.tools[tool].actor)
    customers = domain.start.base.tables.get(domain.settings.customers)
    found: list[FoundCase] = []
    for customer in customers or [None]:
        case = Case(customer, known)
        best = sorted(_search(domain, clause, answer, first, case), key=_muddle)[: 1 if customer else None]
        found += [replace(one, words=call_words(domain, domain.start, one.call, case)) for one in best]
    return sorted(found, key=_muddle)


def from_words(
    domain: Domain, tool: str, facts: Mapping[str, str], arguments: Mapping[str, str]
) -> tuple[dict[str, Json], dict[str, Json]]:
    """Facts and arguments as typed. An argument that takes text stays text, so that a PIN is no number."""

    def value(text: str) -> Json:
        try:
            return json.loads(
                {"yes": "true", "no": "false"}.get(text.lower(), text.lower() if text.isalpha() else text)
            )
        except (ValueError, RecursionError):
            return text

    takes = domain.tools[tool].schema["properties"] if tool in domain.tools else {}
    named = {name: kind.values for name, kind in domain.facts.items()}
    return (
        {name: text if text in named.get(name, ()) else value(text) for name, text in facts.items()},
        {
            name: text if takes.get(name, {}).get("type") == "string" else value(text)
            for name, text in arguments.items()
        },
    )


def answers_to(fact: FactKind) -> list[Json]:
    """The values that a fact can have, the one for a silent prompt first."""
    values = [fact.silent] * (fact.silent is not None) + list(fact.values)
    return list(dict.fromkeys(values + [True, False] * any(isinstance(value, bool) for value in values)))


def draft_for(domain: Domain, id: str, clause: str, found: FoundCase, facts: Mapping[str, Json]) -> Task:
    """The start of a task about a case: its customer, and the call as a golden step or as a refused request."""
    request = f"You want the agent to {found.words[0].lower()}{found.words[1:].replace(chr(10), '; ')}."
    stated = tuple(Fact(name=name, value=value) for name, value in facts.items())
    task = Task(id=id, domain=domain.name, tests=clause, facts=stated)
    task = with_customer(task, domain, found.customer) if found.customer else task
    ask = Ask(id="request", quote=request.removesuffix("."))
    task = edited(task, prompt=edited(task.prompt, request=request))
    if found.reason:
        return edited(task, asks=(edited(ask, outcome="refused", clause=clause, attempt=tool_call(found.call)),))
    return add_step(edited(task, asks=(ask,)), found.call, ask=ask.id)


def _muddle(found: FoundCase) -> tuple[int, bool]:
    return len(found.also_forbidden_by), found.refused_by_tool


def _search(domain: Domain, clause: str, answer: Answer, first: Call, case: Case) -> Iterator[FoundCase]:
    """For one customer, until the clause alone decides. Each of their records gets its share of the calls."""
    choices = domain.choices[first.tool]
    starts = list(_calls(domain, first, choices[:1], case))
    for start in starts:
        for call in islice(_calls(domain, start, choices[1:], case), max(MOST_CALLS // len(starts), _FEWEST_CALLS)):
            rulings = domain.judge(domain.start, call, case)
            own = [ruling for ruling in rulings if ruling.clause == clause]
            reason = next((ruling.reason for ruling in own if ruling.answer == "broken"), None)
            allowed = bool(own) and all(ruling.answer == "allowed" for ruling in own)
            if not (allowed if answer == "allows" else reason is not None):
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
    state = domain.start
    if derived := domain.derive(choice, state, call, case):
        return [derived.value]
    if choice.kind == "each":
        columns = [options_of(domain, choice, state, call, case, entry) for entry in call.arguments.get(choice.of, ())]
        return [[option.value for option in row] for row in zip(*columns, strict=False)]
    values = [[o.value] if choice.kind == "some" else o.value for o in options_of(domain, choice, state, call, case)]
    if choice.kind in ("stated", "derived") or (choice.open and len(choice.arguments) == 1):
        made_up = _made_up(domain, call.tool, choice.arguments[0])
        values += made_up if not values or made_up is _NUMBERS else ()
    return values


def _made_up(domain: Domain, tool: str, argument: str) -> tuple[Json, ...]:
    """For a value that only a prompt could give: numbers of every size, or a text that stands for any."""
    if argument in domain.tools[tool].defaults:
        return (domain.tools[tool].defaults[argument],)
    kind = domain.tools[tool].schema["properties"][argument].get("type")
    if kind in ("integer", "number"):
        return _NUMBERS
    seen = (record.get(argument) for rows in domain.start.base.tables.values() for record in rows.values())
    text = next((value for value in seen if isinstance(value, str)), f"(any {name_words(argument)})")
    return ([],) if kind == "array" else (text,)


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
    if name not in known:
        meant = closest(name, known)
        fix = f"Did you mean {meant}?" if meant else f"Use {listed(known, 'or')}." if known else "It has none."
        raise GoldsmithError(f"{problem} “{name}”. {fix}")
