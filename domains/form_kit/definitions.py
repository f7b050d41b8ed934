"""What `tools_and_rules.json` holds. The descriptions of the fields are also what a drafting model is told."""

import keyword
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from basics.cel import ExpressionError
from domains.form_kit.evaluation import compiled

FORMAT = 1
MAX_DEFINITIONS = 500
"""A file may have this many tools, and as many rules, facts and labels."""
MAX_PARTS = 50
"""A tool or a rule may have this many arguments, refusals, effects or worked-out values."""
MAX_OPTIONS = 200
_LONGEST_NAME = 64
_LONGEST_WORDS = 2000
RESERVED = ("db", "case", "call", "entry", "today", "now", "caller", "caller_id", "facts", "it", "before", "found")
"""These names mean something already, to formulas or to the kit."""


def _checked_name(name: str) -> str:
    if not (name.isascii() and name.isidentifier()) or name.startswith("_") or len(name) > _LONGEST_NAME:
        raise ValueError(f"A name has up to {_LONGEST_NAME} letters, digits and _, and starts with a letter")
    return name


def _checked_variable(name: str) -> str:
    if name in (*RESERVED, "true", "false", "null") or keyword.iskeyword(name):
        raise ValueError(f"The name {name} means something already. Use another, such as {name}_value")
    return _checked_name(name)


def _checked_formula(text: str) -> str:
    try:
        compiled(text)
    except ExpressionError as error:
        raise ValueError(f"This formula can't be read. {error}".removesuffix(".")) from None
    return text


def _checked_if_given(text: str) -> str:
    return _checked_formula(text) if text else text


Name: TypeAlias = Annotated[str, AfterValidator(_checked_name)]
Variable: TypeAlias = Annotated[str, AfterValidator(_checked_variable)]
Cel: TypeAlias = Annotated[str, AfterValidator(_checked_formula)]
OptionalCel: TypeAlias = Annotated[str, AfterValidator(_checked_if_given)]
Words: TypeAlias = Annotated[str, Field(max_length=_LONGEST_WORDS)]
Phrases: TypeAlias = Annotated[tuple[Words, ...], Field(max_length=MAX_OPTIONS)]
Values: TypeAlias = Annotated[dict[Variable, Cel], Field(max_length=MAX_PARTS)]
Fields: TypeAlias = Annotated[dict[Annotated[str, Field(min_length=1)], Cel], Field(max_length=MAX_OPTIONS)]
Scalar: TypeAlias = bool | int | float | str
ArgumentType: TypeAlias = Literal["record", "entry", "one_of", "amount", "whole", "number", "date", "text", "yes_no"]
Action: TypeAlias = Literal["set", "add", "append", "remove", "create", "add_entry", "delete"]
RuleKind: TypeAlias = Literal[
    "condition", "derived", "invariant", "own_records", "identity", "confirmation", "one_call_a_turn"
]
StandardTool: TypeAlias = Literal["calculate", "transfer_to_human_agents"]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    def _check_keys(self, what: str, needs: tuple[str, ...], may_have: tuple[str, ...]) -> None:
        """Refuse a key that is missing, and one that would be passed over."""
        for key in needs:
            if not getattr(self, key):
                raise ValueError(f"{what} needs `{key}`")
        for key, field in type(self).model_fields.items():
            if key not in (*needs, *may_have) and not field.is_required() and getattr(self, key) != field.default:
                raise ValueError(f"{what} has no use for `{key}`. Remove it")


class Answer(_Part):
    """An answer is one value of an argument or a fact, with the words by which a prompt gives it."""

    value: Scalar
    words: Phrases = ()


class Suggestion(_Part):
    """A suggestion is an amount that a customer may ask for without a figure, such as the whole balance."""

    label: Words
    value: Cel
    words: Phrases = ()


class Argument(_Part):
    """An argument is one thing that a tool is told."""

    name: Variable
    type: ArgumentType
    """`record` is the id of a record of `table`. `entry` is an id inside the record of the argument `of`, in its list
    `field`. `amount` is money above zero, `whole` a count, and `date` YYYY-MM-DD."""
    description: Words = ""
    table: str = ""
    of: str = ""
    field: str = ""
    options: Annotated[tuple[Answer, ...], Field(max_length=MAX_OPTIONS)] = ()
    usual: Scalar | None = None
    """The option to take when the customer says nothing."""
    several: bool = False
    optional: bool = False
    """An optional argument that is left out is null."""
    only: OptionalCel = ""
    """A condition on `it`, for the records or entries that are offered as choices."""
    suggestions: Annotated[tuple[Suggestion, ...], Field(max_length=MAX_PARTS)] = ()

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        needs = {"record": ("table",), "entry": ("of", "field"), "one_of": ("options",)}.get(self.type, ())
        may_have = {
            "record": ("several", "only"),
            "entry": ("several", "only"),
            "one_of": ("several", "usual"),
            "amount": ("suggestions",),
            "whole": ("suggestions",),
            "number": ("suggestions",),
        }.get(self.type, ())
        self._check_keys(f"An argument of the type {self.type}", needs, (*may_have, "description", "optional"))
        if self.usual is not None and self.usual not in [option.value for option in self.options]:
            raise ValueError("`usual` must be one of the options")
        return self


class Search(_Part):
    """A search finds the one record of a table that has the given details. Formulas call it `found`."""

    table: str
    by: Annotated[dict[str, str], Field(min_length=1, max_length=MAX_PARTS)]
    """For each argument, the field that must match it, such as name.first_name."""
    verifies: bool = False
    """Whether finding a customer in this way proves who is calling."""


class Refusal(_Part):
    """A refusal is a case in which a call is impossible. What the policy forbids is a rule, and not a refusal."""

    when: Cel
    message: Words = ""
    """It may name arguments and worked-out values in braces: "Only {balance} is left"."""


class NewId(_Part):
    """A new id is the text of `prefix`, and then the first free number from `first`, with at least `digits` digits."""

    prefix: Cel
    first: Annotated[int, Field(ge=0, le=10**15)] = 1
    digits: Annotated[int, Field(ge=1, le=15)] = 1
    field: str = ""
    """The field of the new record that also holds its id."""


class Effect(_Part):
    """An effect is one change that a tool makes. Its formulas see the records as they were before the call."""

    do: Action
    """`set` sets fields, `add` adds to amounts, `append` and `remove` change lists, `create` makes a record in `table`,
    and `add_entry` makes an entry in the list `field`."""
    on: OptionalCel = ""
    """The record to change, or a list of them. In `fields`, each is `it`."""
    when: OptionalCel = ""
    fields: Fields = {}
    """A formula for each field. A text needs its quotes: "'cancelled'"."""
    table: str = ""
    field: str = ""
    id: NewId | None = None
    called: Variable | None = None
    """The name by which later effects and the result know what is made."""

    @model_validator(mode="after")
    def _fits_its_action(self) -> Self:
        needs = {"create": ("table", "id"), "add_entry": ("on", "field"), "delete": ("on",)}
        may_have = {"create": ("fields", "called"), "add_entry": ("fields", "called", "id")}.get(self.do, ())
        self._check_keys(f"The effect {self.do}", needs.get(self.do, ("on", "fields")), (*may_have, "when"))
        return self


class Result(_Part):
    """The result is what a tool answers. Its formulas see the records as they are after the call."""

    value: OptionalCel = ""
    """With neither this nor `extra`, the answer is the record that was found, or else the first that changed."""
    hide: Phrases = ()
    extra: Fields = {}


class ToolForm(_Part):
    """This is the definition of a tool."""

    name: Name
    description: Annotated[Words, Field(min_length=1)]
    kind: Literal["read", "write", "handoff", "setup"] = "write"
    actor: Literal["agent", "customer"] = "agent"
    says: Words = ""
    """The call in plain words, with arguments in braces: "Cancel {order_id}"."""
    asked_with: Phrases = ()
    """The verbs by which a prompt asks for the tool."""
    about: Phrases = ()
    """Nouns, one of which must stand near such a verb."""
    reasons: Phrases = ()
    """Why a customer might ask for it, for generated prompts: "Your trip is off." None may bear on the policy."""
    arguments: Annotated[tuple[Argument, ...], Field(max_length=MAX_PARTS)] = ()
    finds: Search | None = None
    values: Values = {}
    """Worked-out values by name. Each may use those before it."""
    refusals: Annotated[tuple[Refusal, ...], Field(max_length=MAX_PARTS)] = ()
    effects: Annotated[tuple[Effect, ...], Field(max_length=MAX_PARTS)] = ()
    result: Result = Result()

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "read" and self.effects:
            raise ValueError("A tool that only looks things up can't change them. Make its kind write")
        if self.kind == "read" and not (self.finds or self.result.value or self.result.extra):
            raise ValueError("A tool that looks things up needs a result")
        if self.kind in ("write", "setup") and not self.effects:
            raise ValueError("A tool that changes records needs an effect")
        return self


class RuleForm(_Part):
    """This is the definition of a rule."""

    name: Name
    clause: Annotated[Words, Field(min_length=1)]
    kind: RuleKind = "condition"
    """`condition` allows a call to a tool in `on` only if `require` holds. `derived` says that `argument` must equal
    `value`. `invariant` says that `require` holds of each changed record `it` of `table`, which was `before` at the
    start. `own_records` allows only the caller's records. `identity` and `confirmation` come before each change."""
    on: Annotated[tuple[str, ...], Field(max_length=MAX_DEFINITIONS)] = ()
    values: Values = {}
    when: OptionalCel = ""
    """The rule applies only where this holds."""
    require: OptionalCel = ""
    message: Words = ""
    argument: str = ""
    """For a condition, the argument to blame."""
    value: OptionalCel = ""
    instead: str = ""
    """A tool, such as a transfer, that the agent must call where the rule forbids a request."""
    table: str = ""
    exempt: Annotated[tuple[str, ...], Field(max_length=MAX_DEFINITIONS)] = ()
    before_telling: bool = False

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        keys: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
            "condition": (("on", "require"), ("values", "when", "message", "argument", "instead")),
            "derived": (("on", "argument", "value"), ("values", "when")),
            "invariant": (("table", "require"), ("values", "when", "message")),
            "own_records": ((), ("exempt",)),
            "identity": ((), ("exempt", "before_telling")),
            "confirmation": ((), ("exempt",)),
            "one_call_a_turn": ((), ()),
        }
        needs, may_have = keys[self.kind]
        self._check_keys(f"A rule of the kind {self.kind}", needs, (*may_have, "kind"))
        return self

    @property
    def formulas(self) -> list[str]:
        """Return all of the rule's formulas."""
        return [*self.values.values(), *filter(None, [self.when, self.require, self.value])]


class FactForm(_Part):
    """This is the definition of a fact that only the customer knows. Formulas call it `facts.NAME`."""

    name: Name
    question: Annotated[Words, Field(min_length=1)]
    answers: Annotated[tuple[Answer, ...], Field(min_length=1, max_length=MAX_OPTIONS)]
    silent: Scalar | None = None
    """The answer to assume when a prompt says nothing of it."""


class LabelForm(_Part):
    """This says what customers call the records of a table, or the entries of a list such as accounts.*.payments."""

    name: Annotated[str, Field(min_length=1)]
    """The table, or the list."""
    text: Annotated[Words, Field(min_length=1)]
    """Words with fields in braces: "card ending {last_four}"."""


Definition: TypeAlias = ToolForm | RuleForm | FactForm | LabelForm
_LIST_OF = {ToolForm: "tools", RuleForm: "rules", FactForm: "facts", LabelForm: "labels"}


class Forms(_Part):
    """These are all the definitions in one domain's file."""

    format: Literal[1] = 1
    standard_tools: tuple[StandardTool, ...] = ()
    tools: Annotated[tuple[ToolForm, ...], Field(max_length=MAX_DEFINITIONS)] = ()
    rules: Annotated[tuple[RuleForm, ...], Field(max_length=MAX_DEFINITIONS)] = ()
    facts: Annotated[tuple[FactForm, ...], Field(max_length=MAX_DEFINITIONS)] = ()
    labels: Annotated[tuple[LabelForm, ...], Field(max_length=MAX_DEFINITIONS)] = ()

    @property
    def definitions(self) -> list[Definition]:
        """Return every definition, each after those that it may need."""
        return [*self.labels, *self.facts, *self.tools, *self.rules]

    def with_definition(self, new: Definition, replacing: Definition | None = None) -> "Forms":
        """Return these forms with a definition added, or put in the place of the one named like `replacing`."""
        key = _LIST_OF[type(new)]
        present = list(getattr(self, key))
        names = [one.name for one in present]
        if replacing and replacing.name in names:
            present[names.index(replacing.name)] = new
        else:
            present.append(new)
        return self.model_copy(update={key: tuple(present)})

    def without(self, old: Definition) -> "Forms":
        """Return these forms without the definition of this kind and name."""
        key = _LIST_OF[type(old)]
        return self.model_copy(update={key: tuple(one for one in getattr(self, key) if one.name != old.name)})
