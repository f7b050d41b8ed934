"""Turning the definition of a rule into a rule of the kit."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from basics.cel import ExpressionError
from basics.english.lists import listed
from basics.errors import InputError
from basics.values import Json, canonical, canonical_json
from domains.form_kit.definitions import RuleForm
from domains.form_kit.evaluation import NotKnown, Scope
from domains.form_kit.formulas import Apply, Constant, walk
from domains.form_kit.names import (
    CALLER,
    CLOCK,
    Link,
    add_call,
    arguments_behind,
    check_names,
    links_of,
    meant,
    names_used,
    shared_by,
    with_values,
)
from domains.form_kit.parsing import parsed
from domains.form_kit.reasons import deciding_values
from domains.form_kit.tools import FormTool, with_signature
from domains.form_kit.wording import capitalised, condition_words, data_words, name_words, value_words
from domains.kit.calls import Call
from domains.kit.cases import Case
from domains.kit.choices import Choice, Derived
from domains.kit.conduct_rules import confirmed_before_writes, one_call_a_turn, verified_first
from domains.kit.domain import Domain
from domains.kit.rules import ALLOWED, Rule, Ruling, broken, unknown
from domains.kit.state import Db, Key
from domains.kit.tools import Tool


class FormRule(Rule):
    """A form rule is a rule that keeps the definition from which it was made."""

    def __init__(self, definition: RuleForm, plain: Rule, judge: "Judge | None" = None) -> None:
        super().__init__(plain.function, plain.clause, plain.kind, plain.on, plain.minor, plain.instead)
        self.definition, self.judge = definition, judge


def definition_of(rule: Rule) -> Json:
    """Return the definition of a rule that was made in a form, as JSON. For a rule in Python, return None."""
    if not isinstance(rule, FormRule):
        return None
    return rule.definition.model_dump(mode="json", exclude_defaults=True)


def figures_of(rule: Rule) -> list[float]:
    """Return the numbers that a form rule's formulas name, without their signs. A rule in Python has none."""
    figures = []
    for formula in rule.definition.formulas if isinstance(rule, FormRule) else ():
        figures += figures_in(formula)
    return list(dict.fromkeys(figures))


def figures_in(formula: str) -> list[float]:
    """Return the numbers in a formula, apart from the decimal places to which it rounds."""
    parts = list(walk(parsed(formula)))
    places = [part.parts[1] for part in parts if isinstance(part, Apply) and part.operator == "rounded"]
    figures = []
    for part in parts:
        if isinstance(part, Constant) and isinstance(part.value, float) and all(part is not one for one in places):
            figures.append(canonical(abs(part.value)))
    return figures


def rule_from(form: RuleForm, domain: Domain) -> list[FormRule | Choice]:
    """Return the rule, and for a derived amount also the choice that works it out.

    `domain` has all the tools already. This raises `InputError` with the place inside the definition.
    """
    for place, names in {"on": form.on, "exempt": form.exempt, "instead": filter(None, [form.instead])}.items():
        for name in names:
            if name not in domain.tools:
                raise InputError(f"There is no tool {name}.", meant(name, domain.tools), place=place)
    if form.kind == "identity":
        return [FormRule(form, verified_first(form.clause, exempt=form.exempt, before_telling=form.before_telling))]
    if form.kind == "confirmation":
        return [FormRule(form, confirmed_before_writes(form.clause, exempt=form.exempt))]
    if form.kind == "one_call_a_turn":
        return [FormRule(form, one_call_a_turn(form.clause))]
    if form.kind == "own_records":
        return [FormRule(form, _own_records(form, domain))]
    judge = Judge(form, domain)
    if form.kind == "invariant":
        function = with_signature(
            lambda **given: judge.end_state(**given), form.name, ["db", "case", "start", "changed"]
        )
        return [FormRule(form, Rule(function, form.clause, "invariant"))]
    function = judge.hook(judge.call, form.argument if form.kind == "derived" else "")
    rule = FormRule(form, Rule(function, form.clause, "state", form.on, instead=form.instead or None), judge)
    if form.kind == "derived":
        return [rule, Choice(judge.hook(judge.derived), form.on, form.argument, "derived")]
    return [rule]


class Judge:
    """A judge answers for one definition that has formulas."""

    def __init__(self, form: RuleForm, domain: Domain) -> None:
        self._form, self._customers = form, domain.settings.customers
        self._questions = {name: fact.question for name, fact in domain.facts.items()}
        self._arguments: list[str] = []
        self._links: list[Link] = []
        known = [*CLOCK, *CALLER]
        if form.kind == "invariant":
            known += ["it", "before"]
        else:
            self._arguments, self._links = shared_by([domain.tools[name] for name in form.on])
            known += [*self._arguments, *(link.name for link in self._links)]
        if form.argument and form.argument not in self._arguments:
            problem = f"{form.argument} is not an argument of {listed(form.on)}."
            raise InputError(problem, meant(form.argument, self._arguments), place="argument")
        if form.kind == "derived":
            known.remove(form.argument)
        self._is_money = any(_takes_money(domain.tools[name], form.argument) for name in form.on)
        known = with_values(known, form.values)
        for place in ("when", "require", "value"):
            check_names(getattr(form, place), known, place)
        blamed = self._behind([form.require]) or self._behind([form.when])
        self._blamed = form.argument or (blamed[-1] if blamed else None)

    def _behind(self, formulas: list[str]) -> list[str]:
        return arguments_behind(names_used(formulas, self._form.values), self._arguments, self._links)

    def hook(self, method: Callable[[Scope], Any], also: str = "") -> Callable[..., Any]:
        """Return a function that names only the arguments that it needs, since the search prunes by them."""

        def run(db: Db, case: Case, **arguments: Json) -> Any:
            return method(self._scope(db, case, arguments))

        wants = dict.fromkeys(["db", "case", *self._behind(self._form.formulas), *filter(None, [also])])
        return with_signature(run, self._form.name, list(wants))

    def _scope(self, db: Db, case: Case, arguments: Mapping[str, Json]) -> Scope:
        scope = Scope(db, case)
        scope.customers, scope.questions = self._customers, self._questions
        add_call(scope, arguments, self._links, self._form.values)
        return scope

    def call(self, scope: Scope) -> Ruling:
        """Return the ruling on one call, or on one record of an end state."""
        form = self._form
        try:
            if not scope.holds(form.when):
                return ALLOWED
            reason = self._wrong_amount(scope) if form.kind == "derived" else self._unmet(scope)
        except NotKnown as error:
            return unknown(str(error))
        except ExpressionError as error:
            return unknown(f"The rule {form.name} can't be worked out here: {error}.")
        return broken(reason, self._blamed) if reason else ALLOWED

    def _unmet(self, scope: Scope) -> str:
        form = self._form
        if scope.holds(form.require):
            return ""
        need = form.message or f"The rule is that {condition_words(parsed(form.require))}."
        return f"{need} {deciding_values(scope, form.require, is_true=False)}".strip()

    def why_allowed(self, db: Db, case: Case, arguments: Mapping[str, Json]) -> tuple[bool, str]:
        """Return whether the rule applies to a call that it allows, and the values that decide."""
        form, scope = self._form, self._scope(db, case, arguments)
        if not scope.holds(form.when):
            return False, f"The rule doesn't apply. {deciding_values(scope, form.when, is_true=False)}".strip()
        if form.kind == "derived":
            return True, f"The {name_words(form.argument)} is {self._worked_out(scope).working}."
        return True, deciding_values(scope, form.require, is_true=True)

    def _wrong_amount(self, scope: Scope) -> str:
        right = self._worked_out(scope)
        given = scope.data_of(scope.named(self._form.argument))
        if canonical_json(given) == canonical_json(right.value):
            return ""
        return f"The {name_words(self._form.argument)} is {data_words(given)}, and should be {right.working}."

    def derived(self, scope: Scope) -> Derived | None:
        """Return the derived amount, or None where the rule doesn't apply or can't tell."""
        try:
            return self._worked_out(scope) if scope.holds(self._form.when) else None
        except (NotKnown, ExpressionError):
            return None

    def _worked_out(self, scope: Scope) -> Derived:
        formula = parsed(self._form.value)
        value = scope.data_of(scope.evaluate(formula))
        # The tool refuses such an amount, so the rule would forbid every call. How to round is the policy's to say.
        if self._is_money and isinstance(value, float) and round(value, 2) != value:
            problem = f"it comes to {data_words(value)}, and an amount of money has two decimal places"
            raise ExpressionError(f"{problem}. Choose “… rounded to … decimal places”")
        return Derived(value, f"{data_words(value)}: {value_words(formula)}")

    def end_state(self, db: Db, case: Case, start: Db, changed: list[Key]) -> Iterator[Ruling]:
        """Yield a ruling for each changed record of the table that breaks the invariant, or of which it can't tell."""
        for table, id in changed:
            if table != self._form.table or id not in db[table]:
                continue
            scope = self._scope(db, case, {})
            scope.give("it", scope.record(table, id))
            scope.give("before", scope.value_of(start[table].get(id)))
            ruling = self.call(scope)
            if ruling.answer != "allowed":
                yield Ruling(ruling.answer, f"{capitalised(db.state.base.nouns[table])} {id}: {ruling.reason}")


def _takes_money(tool: Tool, name: str) -> bool:
    arguments = tool.definition.arguments if isinstance(tool, FormTool) else ()
    return any(argument.name == name and argument.type == "amount" for argument in arguments)


def _own_records(form: RuleForm, domain: Domain) -> Rule:
    writes = [tool for tool in domain.tools_of("agent") if tool.kind == "write" and tool.name not in form.exempt]
    links = {tool.name: [link for link in links_of(tool) if not link.holder] for tool in writes}

    def judge(db: Db, case: Case, call: Call) -> Ruling:
        for link in links[call.tool] if case.customer else ():
            given = call.arguments.get(link.argument)
            for id in given if isinstance(given, list) else filter(None, [given]):
                table = link.ref.table
                keys = db[table].holding(link.ref.inside, id) if link.ref.inside else {id: db[table][id]}
                owners = [owner for key in keys for owner in domain.owners(db.state, table, key)]
                if owners and case.customer not in owners:
                    return broken(f"The {name_words(link.name)} {id} is not the caller's own.", link.argument)
        return ALLOWED

    return Rule(with_signature(judge, form.name, ["db", "case", "call"]), form.clause, "state", list(links))
