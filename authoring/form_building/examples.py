"""Live examples: customers on each side of a rule, and calls that a tool takes or refuses.

They are found by trying seeded calls, customer by customer, until each side has enough. Numbers and dates come from
around the figures that the definition names, since that is where a wrong comparison shows. Some cases arise only after
another call, as with "one refund in a conversation". So once first calls have had their chance, every other try follows
an earlier change that the rules allow. A side with no example is evidence, and not proof, that the data has none.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import cycle, islice

from authoring.cases import answers_to, silent_facts
from authoring.random_calls import Caller, Moment
from authoring.wording import call_words
from basics.values import Json, at_path, canonical, canonical_json
from domains.form_kit import RuleForm, ToolForm, figures_of
from domains.form_kit.formulas import FACTS
from domains.form_kit.names import names_used
from domains.form_kit.rules import FormRule, figures_in
from domains.kit import Call, Case, Db, Domain, Outcome, Ruling, Tool

SHOWN = 3
"""Each side has up to this many examples."""
_MOST_CALLS = 2_500
_MOST_TOOL_CALLS = 200
_FIRST_CALLS_ONLY = 100
"""This many tries are the first call of their conversation, as those make the plainest examples."""
_TRIES_FOR_AN_EARLIER_CALL = 3
_MOST_CPU_SECONDS = 2
"""Someone is waiting at a form, and each call costs more in a large table."""
_MOST_REPEATS = 100
"""After this many calls in a row that were tried before, a small domain has no others."""
_LONGEST_SPAN = 36_500
"""A figure over this is not tried as a number of days."""


@dataclass(frozen=True)
class Example:
    """An example is one customer's call, with why it is on its side."""

    customer: str
    call: str
    why: str
    outcome: Outcome
    earlier: str = ""
    """The call that came before it, if one did."""


@dataclass
class Examples:
    """These are the examples of one definition, and how hard they were looked for."""

    allowed: list[Example] = field(default_factory=list)
    forbidden: list[Example] = field(default_factory=list)
    """The calls that the rule forbids, or that the tool refuses."""
    faulty: list[Example] = field(default_factory=list)
    """The calls on which a formula can't be worked out."""
    calls_tried: int = 0


def rule_examples(domain: Domain, form: RuleForm, most_calls: int = _MOST_CALLS) -> Examples | None:
    """Return calls that a rule allows and forbids, or None for a rule about conversations. The domain has the rule."""
    rule = next(rule for rule in domain.rules if isinstance(rule, FormRule) and rule.definition.name == form.name)
    if rule.kind == "conduct":
        return None
    writes = [tool for tool in domain.tools.values() if tool.kind == "write"]
    tools = [domain.tools[name] for name in rule.on] or writes
    examples, beside_the_rule = Examples(), list[Example]()
    for outcome, case in _tries(domain, tools, figures_of(rule), form, most_calls):
        examples.calls_tried += 1
        if outcome.ok and (ruling := _ruling(domain, rule, outcome, case)):
            side = {"broken": examples.forbidden, "unknown": examples.faulty}.get(ruling.answer, examples.allowed)
            why = ruling.reason
            if ruling.answer == "allowed" and rule.judge:
                arguments = {**domain.tools[outcome.call.tool].defaults, **outcome.call.arguments}
                applies, why = rule.judge.why_allowed(Db(outcome.before), case, arguments)
                side = side if applies else beside_the_rule
            _add(side, domain, outcome, case, why)
        if min(len(examples.allowed), len(examples.forbidden)) == SHOWN:
            break
    examples.allowed = [*examples.allowed, *beside_the_rule][:SHOWN]
    return examples


def tool_examples(domain: Domain, form: ToolForm, most_calls: int = _MOST_TOOL_CALLS) -> Examples:
    """Return calls that a tool takes and refuses. The domain has the tool."""
    figures = [figure for refusal in form.refusals for figure in figures_in(refusal.when)]
    examples = Examples()
    for outcome, case in _tries(domain, [domain.tools[form.name]], figures, form, most_calls):
        examples.calls_tried += 1
        if outcome.failure is None:
            _add(examples.allowed, domain, outcome, case, "")
        else:
            side = examples.faulty if outcome.failure.kind == "crash" else examples.forbidden
            if all(one.why != outcome.failure.message for one in side):
                _add(side, domain, outcome, case, outcome.failure.message)
    return examples


def _ruling(domain: Domain, rule: FormRule, outcome: Outcome, case: Case) -> Ruling | None:
    """Return the rule's answer on a call that worked, or None if the call is nothing to do with it."""
    if rule.kind == "state":
        return next((one for one in domain.judge(outcome.before, outcome.call, case) if one.rule == rule.name), None)
    if all(table != rule.definition.table for table, _ in outcome.after.overlay):
        return None
    breaches = [one for one in domain.judge_end(domain.start, outcome.after, case) if one.rule == rule.name]
    return breaches[0] if breaches else Ruling("allowed")


def _add(side: list[Example], domain: Domain, outcome: Outcome, case: Case, why: str) -> None:
    if len(side) == SHOWN:
        return
    customer = domain.label(domain.start, domain.settings.customers, case.customer) if case.customer else ""
    words = _in_words(domain, outcome, case)
    if all((one.customer or one.call) != (customer or words) for one in side):
        earlier = [_in_words(domain, one, Case(case.customer, case.facts)) for one in case.history]
        side.append(Example(customer, words, why, outcome, "; ".join(earlier)))


def _in_words(domain: Domain, outcome: Outcome, case: Case) -> str:
    return call_words(domain, outcome.before, outcome.call, case).replace("\n", "; ")


def _tries(
    domain: Domain, tools: list[Tool], figures: list[float], form: RuleForm | ToolForm, most: int
) -> Iterator[tuple[Outcome, Case]]:
    """Yield up to `most` different calls, going round the customers, each with what came of it."""
    if not tools:
        return
    caller = Caller(domain, seed=0)
    customers = list(domain.start.base.tables.get(domain.settings.customers, ()))
    uses_facts = isinstance(form, RuleForm) and FACTS in names_used(form.formulas, {})
    seen: set[str] = set()
    repeats, deadline = 0, time.thread_time() + _MOST_CPU_SECONDS
    for number, customer in enumerate(islice(cycle(customers or [""]), most)):
        facts = {name: caller.random.choice(answers_to(fact) or [None]) for name, fact in domain.facts.items()}
        case = Case(customer or None, facts if caller.random.random() < 0.5 else facts | silent_facts(domain))
        tool = caller.random.choice(tools)
        moment = Moment(domain.start, case)
        if number >= _FIRST_CALLS_ONLY and caller.random.random() < 0.5:
            moment = _after_a_change(caller, tool, moment)
        case = moment.case
        arguments = dict(caller.likely(tool, moment).arguments)
        if caller.random.random() < 0.5:
            if isinstance(form, RuleForm) and form.kind == "own_records":
                moment = caller.opening()
                case = moment.case
            elif isinstance(form, ToolForm) and form.finds:
                arguments |= _details_of_a_record(caller, form, customer)
            else:
                arguments |= _near_figures(caller, tool, figures)
        earlier = [[one.call.tool, dict(one.call.arguments)] for one in case.history]
        key = canonical_json([tool.name, arguments, case.customer, case.facts if uses_facts else None, earlier])
        repeats = repeats + 1 if key in seen and number >= _FIRST_CALLS_ONLY else 0
        if repeats == _MOST_REPEATS or time.thread_time() > deadline:
            return
        if key not in seen:
            seen.add(key)
            yield domain.apply(moment.state, Call(tool.name, arguments, tool.actor), setup=True), case


def _after_a_change(caller: Caller, next_tool: Tool, moment: Moment) -> Moment:
    """Return the moment after one change that works and breaks no rule, or the same moment if none is found."""
    domain = caller.domain
    writes = [tool for tool in domain.tools.values() if tool.kind == "write"]
    if not writes:
        return moment
    for _ in range(_TRIES_FOR_AN_EARLIER_CALL):
        # Doing the same thing twice is what rules most often limit.
        is_repeated = next_tool in writes and caller.random.random() < 0.5
        call = caller.likely(next_tool if is_repeated else caller.random.choice(writes), moment)
        outcome = domain.apply(moment.state, call)
        if outcome.ok and not domain.breaches(moment.state, call, moment.case):
            return moment.after(outcome)
    return moment


def _near_figures(caller: Caller, tool: Tool, figures: list[float]) -> dict[str, Json]:
    """Return numbers and dates for a tool's arguments that are at a figure, or just beside it."""
    arguments: dict[str, Json] = {}
    for name, schema in tool.schema["properties"].items():
        figure = caller.random.choice(figures or [1]) + caller.random.choice((-1, 0, 1))
        if schema.get("type") in ("number", "integer"):
            arguments[name] = canonical(figure)
        elif schema.get("format") == "date" and figure < _LONGEST_SPAN:
            day = caller.domain.settings.clock + timedelta(days=figure * caller.random.choice((-1, 1)))
            arguments[name] = day.date().isoformat()
    return arguments


def _details_of_a_record(caller: Caller, form: ToolForm, customer: str) -> dict[str, Json]:
    """Return the details of one record, the customer's own if it can be. At times the last is another record's."""
    assert form.finds
    table = caller.domain.start.base.tables.get(form.finds.table, {})
    records: list[Json] = list(table.values()) or [{}]
    is_own = form.finds.table == caller.domain.settings.customers and customer in table
    sources = [table[customer] if is_own else caller.random.choice(records)] * len(form.finds.by)
    if len(sources) > 1 and caller.random.random() < 0.5:
        sources[-1] = caller.random.choice(records)
    details = {}
    for (name, path), record in zip(form.finds.by.items(), sources, strict=True):
        if values := at_path(record, path):
            details[name] = values[0]
    return details
