"""A loaded domain: the one place where its tools, rules and choices are run."""

import hashlib
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from basics.errors import InputError
from basics.text_files import read_json
from basics.values import Json, Record, at_path, canonical, freeze, leaves
from domains.kit.calls import Actor, Call, Failure, Outcome, PlayedTurn
from domains.kit.cases import Case, FactKind
from domains.kit.choices import Choice, Derived, Label, Option, Request, in_deciding_order
from domains.kit.data_schema import add_missing_ids
from domains.kit.default_choices import default_choice
from domains.kit.diffs import changed_keys
from domains.kit.guarding import place_in
from domains.kit.policy import Clause, Policy
from domains.kit.rules import Rule, Ruling
from domains.kit.settings import Settings
from domains.kit.state import Base, Db, Key, State
from domains.kit.tool_errors import ChoiceFailed, CodeStopped, DomainUnavailable, NotFound, ToolError
from domains.kit.tools import Ref, Tool

T = TypeVar("T")
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class Domain:
    """A domain is a policy, its data, and the tools, rules and choices that go with them. `load_domain` makes one."""

    folder: Path
    settings: Settings
    policy: Policy
    declared: Mapping[str, object]
    """The public top-level names of its Python files, over those of the domain that it extends."""
    files: Mapping[str, bytes]
    """Its own files as they were when it was loaded, by their path inside the folder."""
    parent: "Domain | None" = None
    data_file: Path | None = None
    """Data to use instead of its own."""

    @property
    def name(self) -> str:
        """Return the name by which tasks refer to this domain."""
        return self.settings.name

    def __repr__(self) -> str:
        return f"<Domain {self.name}>"

    @cached_property
    def version(self) -> str:
        """Return a hash of all its files, its parent's version and any data swapped in."""
        digest = hashlib.sha256((self.parent.version if self.parent else "").encode())
        swapped = {"db.json": self.data_file.read_bytes()} if self.data_file else {}
        for name, content in sorted({**self.files, **swapped}.items()):
            digest.update(name.encode() + hashlib.sha256(content.replace(b"\r\n", b"\n")).digest())
        return digest.hexdigest()[:16]

    @property
    def folders(self) -> list[Path]:
        """Return its own folder, and then those of the domains that it extends."""
        return [self.folder, *self.parent.folders] if self.parent else [self.folder]

    def path_of(self, name: str) -> Path | None:
        """Return where one of its files is: in its own folder or else in its parent's."""
        if name in self.files:
            return self.folder / name
        return self.parent.path_of(name) if self.parent else None

    @property
    def data_path(self) -> Path | None:
        """Return the file that its data comes from, or None if it ships none and was given none."""
        return self.data_file or (
            self.path_of("db.json") if self.settings.ships_data or "db.json" in self.files else None
        )

    @cached_property
    def start(self) -> State:
        """Return the database before any task's set-up."""
        if self.data_path is None:
            raise InputError(f"The domain {self.name} has no data of its own.", "Name its db.json with --db.")
        data = read_json(self.data_path)
        fix = "The data must map each table's name to its records by id."
        if not isinstance(data, dict):
            raise InputError("This is not a database.", fix, self.data_path)
        for name in {**dict.fromkeys(self.settings.tables), **data}:
            if not isinstance(data.get(name), dict) or not all(isinstance(r, dict) for r in data[name].values()):
                raise InputError(f"The {self.name} table {name} is missing or malformed.", fix, self.data_path, name)
        nouns = {name: table.noun for name, table in self.settings.tables.items()}
        add_missing_ids(self, data, nouns)
        return State(Base(data, self.settings.clock, nouns))

    def declarations(self, kind: type[T]) -> list[T]:
        """Return everything of one type that the domain's files declare, alone or in a list."""
        found = [item for value in self.declared.values() for item in (value if isinstance(value, list) else [value])]
        return list({id(item): item for item in found if isinstance(item, kind)}.values())

    @cached_property
    def tools(self) -> dict[str, Tool]:
        """Return the tools of both sides, by name. Where both sides have a name, `tool_of` tells them apart."""
        return {tool.name: tool for tool in self.declarations(Tool)}

    @cached_property
    def _tools_by_actor(self) -> dict[tuple[str, Actor], Tool]:
        return {(tool.name, tool.actor): tool for tool in self.declarations(Tool)}

    def tool_of(self, name: str, actor: Actor) -> Tool | None:
        """Return an actor's tool of this name, or else the other side's, or None."""
        return self._tools_by_actor.get((name, actor)) or self.tools.get(name)

    def tools_of(self, actor: Actor) -> list[Tool]:
        """Return the tools that an actor may call in a conversation."""
        return [tool for tool in self._tools_by_actor.values() if tool.actor == actor and tool.kind != "setup"]

    @cached_property
    def rules(self) -> list[Rule]:
        """Return the state rules, conduct rules and invariants."""
        return self.declarations(Rule)

    @cached_property
    def facts(self) -> dict[str, FactKind]:
        """Return the kinds of fact that the rules may need, by name."""
        return {fact.name: fact for fact in self.declarations(FactKind)}

    @cached_property
    def requests(self) -> list[Request]:
        """Return the words that ask for each write and transfer. Undeclared ones come from the tool's name."""
        declared = self.declarations(Request)
        rest = [
            t for t in self.tools.values() if t.kind in ("write", "handoff") and all(r.tool != t.name for r in declared)
        ]
        return declared + [Request(tool.name, tool.name.split("_")[:1]) for tool in rest]

    @property
    def clauses_for_people(self) -> list[Clause]:
        """Return the clauses that no rule checks."""
        checked = {rule.clause for rule in self.rules}
        return [clause for clause in self.policy.clauses.values() if clause.id not in checked]

    def kind_of(self, tool: str) -> str | None:
        """Return the kind of a tool, or None if there is no such tool."""
        return self.tools[tool].kind if tool in self.tools else None

    def fingerprint(self, state: State) -> str:
        """Return a text that two states share exactly when this domain counts them as the same."""
        return self.settings.equivalence.fingerprint(state)

    def same(self, one: State, other: State, fingerprint: Callable[[State], str] | None = None) -> bool:
        """Return whether this domain counts two states as the same. `fingerprint` may be one that remembers.

        Only the records in which they differ are looked at, so the cost does not grow with the tasks that came before.
        But a new record's id may stand in any other record, so where such ids don't count, all are.
        """
        keys = changed_keys(one, other)
        if not keys:
            return True
        if self.settings.equivalence.generated_ids:
            fingerprint = fingerprint or self.fingerprint
            return fingerprint(one) == fingerprint(other)
        ours, theirs = (State(state.base, {key: state.record(*key) for key in keys}) for state in (one, other))
        return self.fingerprint(ours) == self.fingerprint(theirs)

    def apply(self, state: State, call: Call, *, setup: bool = False) -> Outcome:
        """Run one call, raising only `DomainUnavailable`. In a set-up, any actor may use any tool."""
        tool = self.tool_of(call.tool, call.actor)
        if tool is None or not (setup or (tool.kind != "setup" and tool.actor == call.actor)):
            return Outcome(
                call, state, state, failure=Failure("unknown_tool", f"The {call.actor} has no tool {call.tool}.")
            )
        if failure := tool.misfit(call.arguments, self.settings.check_types):
            return Outcome(call, state, state, failure=failure)
        db = Db(state)
        arguments = canonical(call.arguments, keep_nulls=True) if self.settings.check_types else call.arguments
        try:
            result = freeze(tool.run(db, **{name: freeze(value) for name, value in arguments.items()}))
            db.note_listed(result)
            return Outcome(call, state, db.commit(), result, read=frozenset(db.read))
        except ToolError as error:
            failure = Failure(error.kind, str(error), _blamed(error, call), isinstance(error, NotFound))
            return Outcome(call, state, db.commit() if error.keep_changes else state, None, failure, frozenset(db.read))
        except DomainUnavailable:
            raise
        except Exception as error:
            return Outcome(call, state, state, failure=Failure("crash", f"The tool {tool.name} crashed: {error!r}"))

    @cached_property
    def _rules_on(self) -> dict[str, list[Rule]]:
        return {name: [rule for rule in self.rules if name in rule.on] for name in self.tools}

    def judge(self, state: State, call: Call, case: Case) -> list[Ruling]:
        """Return each state rule's answer on a call about to be made, or none if its arguments don't fit the tool."""
        rules = self._rules_on.get(call.tool)
        if not rules or self.tools[call.tool].misfit(call.arguments):
            return []
        offered = self._offered(call)
        return [ruling for rule in rules for ruling in _rulings(rule, state, case, offered)]

    def breaches(self, state: State, call: Call, case: Case) -> list[Ruling]:
        """Return only the broken rulings of `judge`, without what they turn on, which is quicker for many calls."""
        rules = self._rules_on.get(call.tool)
        if not rules or self.tools[call.tool].misfit(call.arguments):
            return []
        offered = {**self._offered(call), "db": Db(state), "case": Case(case.customer, case.facts, case.history)}
        answers = ((rule, answer) for rule in rules for answer in _answers(rule, offered))
        return [replace(a, clause=rule.clause, rule=rule.name) for rule, a in answers if a.answer == "broken"]

    def judge_end(self, start: State, end: State, case: Case) -> list[Ruling]:
        """Return the rulings of the invariants that an end state breaks, or of which they can't tell."""
        invariants = [rule for rule in self.rules if rule.kind == "invariant"]
        if not invariants:
            return []
        offered = {"start": Db(start), "changed": changed_keys(end, start)}
        return [r for rule in invariants for r in _rulings(rule, end, case, offered) if r.answer != "allowed"]

    def judge_conduct(self, turns: Sequence[PlayedTurn], case: Case) -> list[Ruling]:
        """Return the rulings of the conduct rules that a conversation breaks, or of which they can't tell."""
        offered = {"turns": turns, "domain": self}
        rules = [rule for rule in self.rules if rule.kind == "conduct"]
        return [r for rule in rules for r in _rulings(rule, self.start, case, offered) if r.answer != "allowed"]

    @cached_property
    def choices(self) -> dict[str, list[Choice]]:
        """Return each tool's choices: one for every argument, each after those that it depends on."""
        declared = self.declarations(Choice)
        choices = {}
        for tool in self.tools.values():
            own = {name: choice for choice in declared if tool.name in choice.on for name in choice.arguments}
            unordered = [own.get(name) or default_choice(self, tool, name) for name in tool.arguments]
            choices[tool.name] = in_deciding_order(unordered)
        return choices

    def options(self, choice: Choice, state: State, call: Call, case: Case, entry: Json = None) -> list[Option]:
        """Return the options of a choice, or none while an argument that it needs is missing or names no record."""
        return [] if choice.kind == "derived" else self._ask(choice, state, call, case, entry) or []

    def derive(self, choice: Choice, state: State, call: Call, case: Case) -> Derived | None:
        """Return the value that a derived choice works out, or None if it follows from nothing."""
        return self._ask(choice, state, call, case, None) if choice.kind == "derived" else None

    def _ask(self, choice: Choice, state: State, call: Call, case: Case, entry: Json) -> Any:
        tool = self.tools[call.tool]
        given = self._offered(call)
        if any(name in tool.arguments and name not in given and name not in choice.arguments for name in choice.wants):
            return None
        try:
            answer = choice.run(
                {**dict.fromkeys(choice.arguments), **given, "db": Db(state), "case": case, "entry": entry}
            )
            return answer if choice.kind == "derived" else list(answer)
        except ToolError:
            return None
        except DomainUnavailable:
            raise
        except Exception as error:
            problem = f"The domain's code stopped with {error!r}{place_in(self.folders, error)}."
            raise ChoiceFailed(problem, "Pass this on to whoever looks after the domain.") from error

    def _offered(self, call: Call) -> dict[str, Any]:
        return {**self.tools[call.tool].defaults, **freeze(dict(call.arguments)), "call": call}

    def resolve(self, state: State, ref: Ref, id: str) -> list[Key]:
        """Return the records that are, or that hold, the thing with this id."""
        table = Db(state)[ref.table]
        if ref.inside:
            return [(ref.table, holder) for holder in table.holding(ref.inside, id)]
        return [(ref.table, id)] if id in table else []

    def owners(self, state: State, table: str, id: str) -> list[str]:
        """Return the customers whose record this is. A product, say, has none."""
        if table == self.settings.customers:
            return [id]
        field = self.settings.tables[table].owner if table in self.settings.tables else ""
        return [owner for _, owner in leaves(at_path(state.record(table, id), field)) if owner] if field else []

    def records_of(self, state: State, customer: str | None, table: str) -> dict[str, Record]:
        """Return a customer's records in a table, or all records if they have no owners or there is no customer."""
        rows = Db(state)[table]
        field = self.settings.tables[table].owner if table in self.settings.tables else ""
        if customer and table == self.settings.customers:
            return {customer: rows[customer]} if customer in rows else {}
        return rows.holding(field, customer) if customer and field else dict(rows.items())

    @cached_property
    def _labels(self) -> dict[str, Label]:
        return {table: label for label in self.declarations(Label) for table in label.on}

    def label(self, state: State, table: str, id: str) -> str:
        """Return a record's name for people, or a plain one if the domain's function for that fails."""
        record = state.record(table, id)
        if record is None:
            return id
        # A name decides nothing, so a function that fails costs no task. The domain check reports it.
        if own := self._labels.get(table):
            try:
                return own.run({"db": Db(state), "record": record})
            except CodeStopped as error:
                _log.warning("The %s of %s are shown with plain names from now on. %s", table, self.name, error)
                self._labels.pop(table, None)
            except Exception:
                pass
        name = " ".join(str(part) for _, part in leaves(record.get("name") or record.get("title") or []))
        return f"{name} ({id})" if name else f"{state.base.nouns[table]} {id}"


def _blamed(error: ToolError, call: Call) -> str | None:
    if error.argument or not isinstance(error, NotFound):
        return error.argument
    return next((str(path[0]) for path, value in leaves(dict(call.arguments)) if value == error.id), None)


def _answers(rule: Rule, offered: Mapping[str, Any]) -> list[Ruling]:
    try:
        answer = rule.run(offered)
        return [answer] if isinstance(answer, Ruling) else list(answer)
    except ToolError as error:
        return [Ruling("unknown", str(error))]
    except DomainUnavailable:
        raise
    except Exception as error:
        return [Ruling("unknown", f"The rule {rule.name} crashed: {error!r}", crashed=True)]


def _rulings(rule: Rule, state: State, case: Case, offered: Mapping[str, Any]) -> list[Ruling]:
    db, case = Db(state), Case(case.customer, case.facts, case.history)
    answers = _answers(rule, {**offered, "db": db, "case": case})
    read, facts = frozenset(db.read), frozenset(case.facts_read)
    return [
        Ruling(a.answer, a.reason, a.argument, a.turn, rule.clause, rule.name, read, facts, a.crashed) for a in answers
    ]
