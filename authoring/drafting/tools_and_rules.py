"""Tools, rules and facts that a model drafts from the policy, for a specialist to confirm one by one."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, SkipValidation

from authoring.drafting.asking import ask
from authoring.form_building.examples import rule_examples, tool_examples
from authoring.form_building.faults import faults_in
from authoring.form_building.places import base_vocabulary
from authoring.form_building.shapes import Shape
from basics.errors import InputError
from basics.values import Json
from domains.form_kit import Definition, FactForm, RuleForm, ToolForm, forms_of, forms_text, with_forms
from domains.form_kit.functions import FUNCTIONS
from domains.form_kit.loading import validated
from domains.kit import Domain
from trials.chat import as_text
from trials.models import Model

_ROLE = """\
You help a specialist to turn a customer service policy into tools and rules for a benchmark. A tool is what the agent \
can do to the records. It refuses only what is impossible, and leaves the policy to the agent. A rule checks one \
clause, whose id stands in brackets in the policy below."""

_HOW = """\
Draft the tools that an agent needs to serve this policy and that the domain lacks, with tools to find a customer and \
to look records up. Draft rules for each clause that has none and that calls and records can show to be broken, and \
the facts that those rules need. Take every figure from the clause, exactly. Leave out a clause about manner.
To correct something that is defined already, give it again under its name: a look-up that shows what the policy keeps \
secret, say, or a search that lets a caller in on less than the policy asks.
Only a rule of the kind condition or invariant has a `message`. Give each tool that changes records a few `reasons`.

Conditions and values are formulas in CEL. They may use:
- each argument by name, and its record without the _id: `order_id` gives `order.status`. A missing field is null.
- `today` and `now`. Dates are ISO texts. In rules also `caller`, `caller_id`, `facts.NAME` and `times_done('tool')`.
- `record('table', id)`, `records('table', 'field', id)` for the records with an id in a field, and `records('table')`.
- `entries(x)` for a list that is kept by id, `size(list)`, `list.filter(each_x, ...)` and `list.map(each_x, ...)`.
- + - * /, comparisons, `in`, && || !, `a ? b : c`, `contains` and `startsWith`. There are no map literals.
- these functions:"""

_CALLS_TRIED = 60
"""This is enough to tell a formula that never works. The specialist sees examples from many more calls."""


@dataclass(frozen=True)
class FormDrafts:
    """These are a model's drafts, each after those that it needs."""

    model: str
    definitions: tuple[Definition, ...]
    unusable: tuple[str, ...]
    """A sentence for each draft that was left out, saying why."""


class _Answer(BaseModel):
    """Each draft is checked by itself, so that one faulty draft doesn't cost the others."""

    model_config = ConfigDict(extra="forbid")

    facts: list[SkipValidation[FactForm]] = []
    tools: list[SkipValidation[ToolForm]] = []
    rules: list[SkipValidation[RuleForm]] = []


def draft_tools_and_rules(model: Model, domain: Domain) -> FormDrafts:
    """Return the drafts that load and run in this domain. Faulty ones go back to the model first. Nothing is saved.

    The model is shown the policy, the tables' fields with their recurring values, and what is defined already.
    """
    checked: list[FormDrafts] = []

    def objections(answer: _Answer) -> tuple[str, ...]:
        checked.append(_checked(model.settings.name, domain, answer))
        return checked[-1].unusable

    ask(model, domain, _question(domain), _Answer, objections, role=_ROLE)
    return checked[-1]


def _question(domain: Domain) -> str:
    tables = {name: _described(shape) for name, shape in base_vocabulary(domain).tables.items()}
    functions = []
    for name, function in FUNCTIONS.items():
        letters = "abc"[: len(function.takes)]
        functions.append(f"  {name}({', '.join(letters)}): {function.words.format(*letters)}")
    tools = {name: tool.annotated_schema["properties"] for name, tool in domain.tools.items()}
    return "\n".join(
        [
            f"# The tables\nThe customers are in: {domain.settings.customers or 'no table'}\n{as_text(tables)}",
            f"\n# The tools that exist, with their arguments\n{as_text(tools)}",
            f"\n# What is defined already\n{forms_text(forms_of(domain))}",
            f"# The clauses that have no rule\n{', '.join(clause.id for clause in domain.clauses_for_people)}\n",
            _HOW,
            *functions,
        ]
    )


def _described(shape: Shape) -> Json:
    if shape.kind == "group":
        return {name: _described(part) for name, part in shape.fields.items()}
    if shape.kind == "list":
        return {"list kept by id" if shape.by_id else "list": _described(shape.entry or Shape())}
    if shape.ref:
        return f"id of {shape.ref}"
    return {"values": shape.options} if shape.options else shape.kind


def _checked(model: str, domain: Domain, answer: _Answer) -> FormDrafts:
    definitions, unusable = [], []
    kinds: list[tuple[type[Definition], list[Json]]] = [
        (FactForm, answer.facts),
        (ToolForm, answer.tools),
        (RuleForm, answer.rules),
    ]
    for kind, drafts in kinds:
        for draft in drafts:
            try:
                definition = validated(kind, draft)
                if definition not in forms_of(domain).definitions:
                    domain = _with_draft(domain, definition)
                    definitions.append(definition)
            except InputError as error:
                name = draft.get("name") if isinstance(draft, dict) else None
                place = f" ({error.place})" if error.place else ""
                unusable.append(f"{name or 'A draft with no name'}{place}: {error.problem} {error.fix}".strip())
    return FormDrafts(model, tuple(definitions), tuple(unusable))


def _with_draft(domain: Domain, definition: Definition) -> Domain:
    """Return the domain with one more draft, or raise `InputError` if that can't be used."""
    if isinstance(definition, RuleForm) and definition.clause not in domain.policy.clauses:
        raise InputError(f"The policy has no clause {definition.clause}.", "Use an id in brackets.")
    tried = with_forms(domain, forms_of(domain).with_definition(definition, replacing=definition))
    for fault in faults_in(tried, definition):
        raise InputError(fault.problem, fault.fix, place=fault.place)
    examples = None
    if isinstance(definition, ToolForm):
        examples = tool_examples(tried, definition, _CALLS_TRIED)
    elif isinstance(definition, RuleForm):
        examples = rule_examples(tried, definition, _CALLS_TRIED)
    if examples and examples.faulty and not examples.allowed:
        raise InputError(examples.faulty[0].why, "Correct its formulas.")
    return tried
