"""Making the task of one case: filling its blanks, and working out its golden path step by step."""

from collections.abc import Iterator, Mapping

from authoring.templates.blanks import Blanks, TemplateError
from authoring.templates.code_names import names_of_codes
from authoring.templates.model import DERIVED, Ids, Template
from authoring.templates.records import RoleFiller
from basics.values import Json, at_path, canonical
from domains.kit import Call, Case, Domain, State
from task_format import Task
from task_format.documents import Document, KeyPath
from task_format.native import native_task
from validation.expressions import ExpressionError, evaluate
from validation.replay import SetupError, start_state

_DERIVED = f"<{DERIVED}>"
_BEFORE_THE_PATH = ("customer", "setup")


def task_of(template: Template, domain: Domain, number: int, ids: Ids, document: Document | None = None) -> Task:
    """Return the task that one case of a template makes.

    Raises `TemplateError`, or an `InputError` that is placed in `document` where what comes out is not a task.
    """
    return _Filling(template, domain, number, ids, document or Document({})).task()


class _Filling:
    def __init__(self, template: Template, domain: Domain, number: int, ids: Ids, document: Document) -> None:
        self.template, self.domain, self.document = template, domain, document
        self.head = {"id": template.task_id(number), "domain": template.domain}
        self.blanks = Blanks(template.wording_of(number), self._name_of)
        self.blanks.known |= RoleFiller(template, domain, number).records_of(ids)
        for name, expression in template.values.items():
            variables = {**template.wording_of(number), **self.blanks.known}
            self.blanks.known[name] = _worked_out(expression, variables, ("values", name))
        self.results: dict[str, Json] = {}

    def task(self) -> Task:
        written = self.template.task
        value = {key: self.blanks.fill(written[key], ("task", key)) for key in _BEFORE_THE_PATH if key in written}
        # A fact's quote may cite a step, which has not run yet.
        facts = [self.blanks.fill({**fact, "quote": ""}, path) for path, fact in self._entries("facts")]
        opening = self._as_task({**value, "facts": facts})
        if opening.after:
            raise TemplateError("A template can't start after a task.", "Write the set-up out.", ("task", "setup"))
        try:
            start = start_state(opening, self.domain)
        except SetupError as error:
            raise TemplateError(str(error), "Correct the set-up.", ("task", "setup")) from None
        case = Case(opening.customer, {fact.name: fact.value for fact in opening.facts})
        golden, end = self._golden(start, case)
        lists = {
            "golden": golden,
            "asks": [self._ask(ask, path, start, case) for path, ask in self._entries("asks")],
            "must_say": [self._answer(answer, path) for path, answer in self._entries("must_say")],
            "assertions": [self._assertion(entry, path, end) for path, entry in self._entries("assertions")],
        }
        for key in written:
            if key not in value:
                value[key] = lists[key] if key in lists else self.blanks.fill(written[key], ("task", key))
        task = self._as_task(value)
        metadata = task.metadata.model_copy(update={"family": task.metadata.family or self.template.template})
        source = task.provenance.source or f"template {self.template.template}"
        provenance = task.provenance.model_copy(update={"source": source})
        return task.model_copy(update={"metadata": metadata, "provenance": provenance})

    def _name_of(self, code: str) -> str:
        return names_of_codes(self.domain).get(code, (code,))[0]

    def _entries(self, key: str) -> Iterator[tuple[KeyPath, dict[str, Json]]]:
        entries = self.template.task.get(key) or []
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise TemplateError("This must be a list of keys and values.", "Start each with a dash.", ("task", key))
        return ((("task", key, n), entry) for n, entry in enumerate(entries))

    def _as_task(self, value: Json) -> Task:
        whole = self.document
        places, bare = _inside_task(whole.places), _inside_task(whole.bare)
        return native_task(Document({**self.head, **value}, whole.file, places.get((), ""), places, bare))

    def _golden(self, state: State, case: Case) -> tuple[list[Json], State]:
        steps = []
        for number, (path, written) in enumerate(self._entries("golden"), 1):
            step, call = self._call(written, path, state, case)
            outcome = self.domain.apply(state, call)
            id = str(step.get("id") or f"step{number}")
            if any(id in names for names in (self.template.records, self.template.values, self.template.wording)):
                raise TemplateError(f"The name “{id}” is taken.", "Give the step another id.", (*path, "id"))
            if outcome.failure and not step.get("fails") and f"<{id}." in str(self.template.task):
                raise TemplateError(f"Step {number} fails. {outcome.failure.message}", "Correct it, or the case.", path)
            self.results[id] = self.blanks.known[id] = outcome.result
            state, case = outcome.after, case.after(outcome)
            steps.append(step)
        return steps, state

    def _call(self, written: Json, path: KeyPath, state: State, case: Case) -> tuple[Json, Call]:
        arguments = written.get("arguments") or {}
        if not isinstance(arguments, dict):
            raise TemplateError("This must be keys and values.", "Correct it there.", (*path, "arguments"))
        waiting = [name for name, value in arguments.items() if value == _DERIVED]
        filled = self.blanks.fill({**written, "arguments": {**arguments, **dict.fromkeys(waiting)}}, path)
        tool, actor = str(filled.get("tool")), filled.get("actor", "agent")
        for choice in self.domain.choices.get(tool, ()):
            if (name := choice.arguments[0]) in waiting:
                given = {key: value for key, value in filled["arguments"].items() if key not in waiting}
                if derived := self.domain.derive(choice, state, Call(tool, given, actor), case):
                    filled["arguments"][name] = canonical(derived.value)
                    waiting.remove(name)
        if waiting:
            problem = f"The domain can't work out the {waiting[0]} of {tool} here."
            raise TemplateError(problem, "Check the other arguments, or give this one.", (*path, "arguments"))
        return filled, Call(tool, filled["arguments"], actor)

    def _ask(self, ask: Json, path: KeyPath, start: State, case: Case) -> Json:
        if not isinstance(ask.get("attempt"), dict):
            return self.blanks.fill(ask, path)
        attempt, _ = self._call(ask["attempt"], (*path, "attempt"), start, case)
        return {**self.blanks.fill({**ask, "attempt": None}, path), "attempt": attempt}

    def _answer(self, answer: Json, path: KeyPath) -> Json:
        if answer.get("value") != _DERIVED or not isinstance(answer.get("from"), str):
            return self.blanks.fill(answer, path)
        filled = self.blanks.fill({**answer, "value": None}, path)
        return {**filled, "value": _worked_out(str(filled["from"]), self.results, (*path, "from"))}

    def _assertion(self, assertion: Json, path: KeyPath, end: State) -> Json:
        if assertion.get("equals") != _DERIVED:
            return self.blanks.fill(assertion, path)
        filled = self.blanks.fill({**assertion, "equals": None}, path)
        found = at_path(end.record(str(filled.get("table")), str(filled.get("id"))), str(filled.get("field")))
        if len(found) != 1:
            raise TemplateError("The golden path leaves no one value here.", "Name a table, an id and a field.", path)
        return {**filled, "equals": canonical(found[0])}


def _inside_task(by_path: Mapping[KeyPath, Json]) -> dict[KeyPath, Json]:
    """Return the entries under the template's `task` key, with paths that start from there."""
    return {path[1:]: value for path, value in by_path.items() if path and path[0] == "task"}


def _worked_out(expression: str, variables: Mapping[str, Json], path: KeyPath) -> Json:
    try:
        value = evaluate(expression, variables)
    except ExpressionError as error:
        raise TemplateError(str(error), "Correct it there.", path) from None
    return canonical(round(value, 6) if isinstance(value, float) else value)
