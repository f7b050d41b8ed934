"""What a domain says of amounts: their currency, which arguments are money, and the figures that bound them."""

import re
from collections import Counter
from functools import lru_cache

from authoring.composing.phrasebook import phrasebook_of
from basics.english.dates import is_time_unit
from basics.english.descriptions import is_name_of_money, spaced
from basics.english.money import SIGN_PATTERN, is_money
from basics.english.prose import Prose
from domains.form_kit.tools import FormTool
from domains.kit import Domain

_IN_A_MINOR_UNIT = re.compile(r"\bin (cents|pence)\b", re.IGNORECASE)


@lru_cache(maxsize=32)
def currency_of(domain: Domain) -> str:
    """Return the currency sign that the domain's texts use most, or nothing if they have none."""
    texts = [domain.policy.text, *(tool.says for tool in domain.tools.values())]
    texts += [phrasing.words for phrasings in phrasebook_of(domain).arguments.values() for phrasing in phrasings]
    signs = Counter(re.findall(SIGN_PATTERN, " ".join(texts)))
    return max(signs, key=signs.__getitem__, default="")


@lru_cache(maxsize=1024)
def minor_unit_of(domain: Domain, tool_name: str) -> str:
    """Return "cents" or "pence" if the tool or the policy says that amounts are in those, and otherwise nothing."""
    tool = domain.tools[tool_name]
    match = _IN_A_MINOR_UNIT.search(f"{tool.description} {tool.schema} {domain.policy.text}")
    return match[1].lower() if match else ""


@lru_cache(maxsize=1024)
def is_money_argument(domain: Domain, tool_name: str, argument: str) -> bool:
    """Return whether a number is money: by its type, a sign before its slot, its name, or the clauses that name it."""
    tool = domain.tools[tool_name]
    if isinstance(tool, FormTool):
        kind = next(each.type for each in tool.definition.arguments if each.name == argument)
        if kind == "amount":
            return True
    if re.search(rf"{SIGN_PATTERN}\{{{argument}\}}", tool.says) or argument == "amount" or is_name_of_money(argument):
        return True
    noun = spaced(argument).removeprefix("new ")
    naming = [prose for prose in _clauses_on(domain, tool_name) if prose.find(noun)]
    kinds = {is_money(prose, position) for prose in naming for position in _figures_in(prose, argument)}
    return kinds == {True}


@lru_cache(maxsize=1024)
def policy_figures(domain: Domain, tool: str, argument: str) -> tuple[float, ...]:
    """Return the figures that could bound a number, from the clauses whose rules judge its tool."""
    wants_money = is_money_argument(domain, tool, argument)
    figures = []
    for prose in _clauses_on(domain, tool):
        if not wants_money and not prose.find(spaced(argument).removeprefix("new ")):
            continue
        for position in _figures_in(prose, argument):
            if is_money(prose, position) == wants_money or not currency_of(domain):
                figures.append(float(prose.tokens[position].key))
    return tuple(figure for figure in figures if figure > 0)


def _clauses_on(domain: Domain, tool: str) -> list[Prose]:
    ids = dict.fromkeys(rule.clause for rule in domain.rules if tool in rule.on)
    return [Prose(domain.policy.clauses[id].text) for id in ids if id in domain.policy.clauses]


def _figures_in(prose: Prose, argument: str) -> list[int]:
    """Return the positions of the numerals, but for percentages, and for lengths of time unless the argument is one."""
    positions = []
    for position, token in enumerate(prose.tokens):
        if token.kind != "number" or token.word.isalpha() or prose.text[token.end :].startswith("%"):
            continue
        unit = "".join(following.word for following in prose.tokens[position + 1 : position + 2])
        if not is_time_unit(unit) or unit.removesuffix("s") in argument:
            positions.append(position)
    return positions
