"""The phrasings that a domain's prompts are made from.

They come in layers, each over the one before: those common to all domains, those that Goldsmith has for a built-in
domain or that its forms give, and the `phrasings.toml` in a domain's own folder. An extension has its parent's under
its own. Whatever no layer covers is made from the domain's names.
"""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from basics.english.descriptions import as_a_sentence, spaced, with_article
from basics.english.ids import looks_like_id
from basics.english.tool_sentences import speaks_of_a_transfer
from basics.errors import GoldsmithError, InputError
from basics.text_files import read_toml
from basics.values import Json, patched, thaw
from domains.form_kit.evaluation import Scope
from domains.form_kit.names import CLOCK, add_call, check_names
from domains.form_kit.tools import FormTool
from domains.kit import Call, Db, Domain, State
from domains.kit.loading import is_built_in

FILE_NAME = "phrasings.toml"
_FOLDER = Path(__file__).with_name("phrasings")
Phrasings = tuple[str, ...]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PickPhrasing(_Section):
    """A pick phrasing is one way to single out a value. A slot that names a fact adds that fact to the pick."""

    words: str
    value: Any = None
    """It is for this value only."""
    is_unoffered: bool = False
    """The domain does not offer that value, but a customer might ask for it all the same."""
    called: str = ""
    """It is for an option with a name that this regular expression matches."""
    facts: dict[str, Any] = {}
    """It is for an option with these facts, which the words say in their own way."""
    keeps: bool = False
    usual: bool = False
    lowest: str = ""
    highest: str = ""
    lacks: Phrasings = ()
    """It is only for an option with none of these facts."""
    changes: Phrasings = ()
    """It is only for an option in which these facts differ from the thing that it replaces."""
    whole: Phrasings = ()
    """These facts are lists to say in full. Of any other list, one entry is said."""
    longest: bool = False
    """Of a list, it says the longest entry, and not any one."""
    last_resort: bool = False


class AmountPhrasing(_Section):
    """An amount phrasing names an amount of a call, for a question about it or a limit on it."""

    at: str
    words: str
    is_cost: bool = False
    """The agent can tell it beforehand, and when it is above zero the customer pays it."""


class ToolPhrasings(_Section):
    """These are the ways to ask for one tool."""

    asks: Phrasings = ()
    reasons: Phrasings = ()
    details: dict[str, Phrasings] = {}
    """By argument, sentences for those that an ask has no slot for."""
    unsaid: Phrasings = ()
    """These arguments are left unsaid wherever the request comes out the same without them."""
    facts: dict[str, tuple[Any, ...]] = {}
    """Whoever asks for this tool states each of these facts, with one of these values."""
    amounts: tuple[AmountPhrasing, ...] = ()
    never_asked: bool = False
    asked_only_if: str = ""
    """A formula on the arguments. Where it is false the policy is silent or torn, so nobody makes that request."""
    refused_only_if: str = ""
    """The same, for a request that a rule forbids. Where it is false, a right agent might meet the request anyway."""
    is_urgent: bool = False
    """A generated customer raises this before other matters."""


class Phrasebook(_Section):
    """A phrasebook is all the phrasings for one domain."""

    tools: dict[str, ToolPhrasings] = {}
    arguments: dict[str, tuple[PickPhrasing, ...]] = {}
    """By `argument`, or by `tool.argument`."""
    features: dict[str, str] = {}
    """How the slot `features` says an option's fact, by `fact`, or by `fact.value`."""
    facts: dict[str, dict[str, Phrasings]] = {}
    """By fact, then by value."""
    callers: dict[str, dict[str, Phrasings]] = {}
    """By fact and value, how a caller who is not the customer is introduced. The slot `name` is the customer's."""
    details: dict[str, str] = {}
    """What each detail of an identity is called."""
    never_refused: Phrasings = ()
    """No customer could ask for what these clauses forbid."""
    reasons: dict[str, Phrasings] = {}
    """For tools with none of their own, by the verbs in their names. `new-email` is for a change of email."""
    lines: dict[str, Phrasings] = {}
    """The sentences that hold a prompt together, by their purpose."""

    @field_validator("arguments", mode="before")
    @classmethod
    def _allow_plain_text(cls, arguments: Json) -> Json:
        if not isinstance(arguments, dict):
            return arguments
        full = {}
        for name, entries in arguments.items():
            full[name] = entries
            if isinstance(entries, list):
                full[name] = [{"words": entry} if isinstance(entry, str) else entry for entry in entries]
        return full

    def of_tool(self, tool: str) -> ToolPhrasings:
        """Return a tool's phrasings, which may be none at all."""
        return self.tools.get(tool) or ToolPhrasings()

    def of_argument(self, tool: str, argument: str) -> tuple[PickPhrasing, ...]:
        """Return the ways to single out a value of an argument."""
        return self.arguments.get(f"{tool}.{argument}") or self.arguments.get(argument, ())


def value_key(value: Json) -> str:
    """Return the key under which a phrasebook lists a fact's value."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def with_unoffered_named(domain: Domain, call: Call, words: str) -> str:
    """Return a call's words without the made-up ids that stand for something which is not on record."""
    for choice in domain.choices[call.tool]:
        for phrasing in phrasebook_of(domain).of_argument(call.tool, choice.arguments[0]):
            if phrasing.is_unoffered and looks_like_id(str(phrasing.value)):
                noun = spaced(choice.what).removesuffix("s") if choice.kind == "some" else spaced(choice.what)
                words = words.replace(str(phrasing.value), f"{with_article(noun)} that is not on record", 1)
    return words


def would_be_asked(domain: Domain, state: State, call: Call, is_allowed: bool) -> bool:
    """Return whether a call meets its tool's condition for its verdict. Raise `InputError` if the formula fails."""
    key = "asked_only_if" if is_allowed else "refused_only_if"
    formula = getattr(phrasebook_of(domain).of_tool(call.tool), key)
    if not formula:
        return True
    scope, arguments = Scope(Db(state)), domain.tools[call.tool].arguments
    add_call(scope, {name: thaw(call.arguments.get(name)) for name in arguments}, (), {})
    try:
        check_names(formula, [*CLOCK, *arguments], "")
        return scope.holds(formula)
    except GoldsmithError as error:
        file, place = domain.folder / FILE_NAME, f"tools.{call.tool}.{key}"
        raise InputError(f"This can't be worked out: {error}", "Correct the formula.", file, place) from None


@lru_cache(maxsize=32)
def phrasebook_of(domain: Domain) -> Phrasebook:
    """Return a domain's phrasebook. Raise `InputError` if its own file is faulty."""
    layers = _layers(domain)
    if has_several_transfers(domain) or not _foresees_other_transfers(domain):
        for tool in domain.tools_of("agent"):
            if tool.kind == "handoff" and tool.name not in layers["tools"]:
                layers = patched(layers, {"tools": {tool.name: {"never_asked": True}}})
    return Phrasebook.model_validate(layers)


def has_several_transfers(domain: Domain) -> bool:
    """Return whether a call can be transferred in several ways, so that a stock matter would not say which is right."""
    return sum(tool.kind == "handoff" for tool in domain.tools_of("agent")) > 1


def _foresees_other_transfers(domain: Domain) -> bool:
    """Return whether the policy speaks of transfers beyond those that its rules demand.

    If it doesn't, an agent may rightly keep a customer who raises some other matter, so nobody asks for that.
    """
    demanding = {rule.clause for rule in domain.rules if rule.instead}
    others = [clause for clause in domain.policy.clauses.values() if clause.id not in demanding]
    return any(speaks_of_a_transfer(clause.text) for clause in others)


def _layers(domain: Domain | None) -> Json:
    if domain is None:
        return tomllib.loads((_FOLDER / "common.toml").read_text(encoding="utf-8"))
    below = patched(_layers(domain.parent), _layer_from_forms(domain))
    if FILE_NAME in domain.files:
        return patched(below, _own_layer(domain))
    shipped = _FOLDER / f"{domain.name}.toml"
    if is_built_in(domain.folder) and shipped.exists():
        return patched(below, tomllib.loads(shipped.read_text(encoding="utf-8")))
    return below


def _layer_from_forms(domain: Domain) -> Json:
    tools = {}
    for tool in domain.tools.values():
        written = tool.definition.reasons if isinstance(tool, FormTool) else ()
        if reasons := [as_a_sentence(reason) for reason in written if reason.strip("{} ")]:
            tools[tool.name] = {"reasons": reasons}
    return {"tools": tools}


def _own_layer(domain: Domain) -> Json:
    file = domain.folder / FILE_NAME
    layer = read_toml(file)
    try:
        own = Phrasebook.model_validate(layer)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{first['msg']}.", "The manual's page on composing lists the keys.", file, place) from None
    for name in own.tools:
        if name not in domain.tools:
            raise InputError(f"The domain has no tool {name}.", "Correct the name.", file, f"tools.{name}")
    for name, lines in own.lines.items():
        if not lines:
            raise InputError("This list is empty.", "Give one sentence or more, or remove it.", file, f"lines.{name}")
    return layer
