"""Noticing that a clause and its rules have drifted apart.

Code can't tell whether a rule does what its clause says, but it can tell when to ask. `confirmed_rules.json`, in the
domain's folder, holds for each clause a hash of its words and one of its rules, from when they were last known to
agree. Words that have changed since, beside rules that have not, are a question. So is a clause that names a figure
which its rules lack, while they have one which it lacks. Either stands until someone confirms the pair.
"""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from authoring.policies.merging import without_any_numbering, without_numbering
from authoring.policies.rule_sources import RuleSource, rule_sources
from basics.english.dates import is_time_unit
from basics.english.lists import listed
from basics.english.prose import Prose
from basics.errors import InputError
from basics.findings import Finding, Location, digest_of
from basics.json_text import parse_json
from basics.text_files import decode
from domains.form_kit import RuleForm
from domains.form_kit.rules import figures_in
from domains.kit import Domain

CONFIRMED_FILE = "confirmed_rules.json"
_UNITS = (1, 7, 12, 24, 60, 100, 1000, 1024, 3600)
"""A rule may count in another unit than its clause: days for weeks, cents, or a share for a percentage."""
_CONFIRM = "If they still agree, say so beside the clause in the domain's draft, or with `goldsmith domain confirm`."


@dataclass(frozen=True)
class _Pair:
    words: str
    rules: str
    confirmed: bool = False
    """A person has looked at this very pair. Otherwise it is only kept to compare with."""


def drifted_clauses(domain: Domain, earlier: str = "") -> Iterator[Finding]:
    """Report each clause whose words changed without its rules, or whose figures are not theirs.

    `earlier` is what `remembering` gave for the version before, whose folder may never have had the file.
    """
    recorded = _recorded_since(domain, earlier)
    for id, source in rule_sources(domain).items():
        if id not in domain.policy.clauses:
            continue
        words = domain.policy.clauses[id].text
        now, then = _pair(words, source), recorded.get(id)
        if then and then.confirmed and (then.words, then.rules) == (now.words, now.rules):
            continue
        location = Location(content=now.words)
        only_in_clause, only_in_rules = _unshared_figures(words, source.figures)
        if only_in_clause and only_in_rules:
            message = (
                f"The clause {id} names {_shown(only_in_clause)}, but its rule works with {_shown(only_in_rules)}."
            )
            fix = f"Correct the rule or the clause. {_CONFIRM}"
            yield Finding("figures-differ", "question", message, fix, clause=id, location=location)
        elif then and then.words != now.words and then.rules == now.rules:
            message = f"The words of the clause {id} have changed, and its rule has not."
            fix = f"Change the rule to match. {_CONFIRM}"
            yield Finding("clause-changed", "question", message, fix, clause=id, location=location)


def outdated_message(rule: RuleForm) -> str:
    """Return a warning if a rule's message names a figure in place of the one that it works with, or else nothing."""
    figures = [figure for formula in rule.formulas for figure in figures_in(formula) if figure != 0]
    only_in_message, only_in_rule = _unshared_figures(rule.message, figures)
    if only_in_message and only_in_rule:
        return f"The rule works with {_shown(only_in_rule)}, but what a finding says names {_shown(only_in_message)}."
    return ""


def confirming(domain: Domain, clauses: Collection[str]) -> str:
    """Return the content of `CONFIRMED_FILE` once someone has confirmed that these clauses agree with their rules."""
    present = _present(domain)
    pairs = _brought_up_to_date(_recorded(domain), present)
    for id in clauses:
        if id not in present:
            raise InputError(f"The domain has no clause {id} with a rule.", "Check the clause's id.")
        pairs[id] = _Pair(present[id].words, present[id].rules, confirmed=True)
    return _written(pairs)


def remembering(domain: Domain, earlier: str = "") -> str:
    """Return the content of `CONFIRMED_FILE` that lets later changes to this domain be noticed. It confirms nothing."""
    return _written(_brought_up_to_date(_recorded_since(domain, earlier), _present(domain)))


def remembering_rename(before: Domain, after: Domain, old_id: str, new_id: str) -> str:
    """Return the content of `CONFIRMED_FILE` once a clause is renamed. A new id neither asks nor settles anything."""
    pair = _brought_up_to_date(_recorded(before), _present(before)).get(old_id)
    present = _present(after)
    pairs = _brought_up_to_date(_recorded(after), present)
    if pair and new_id in present:
        pairs[new_id] = replace(pair, rules=present[new_id].rules)
    return _written(pairs)


def _recorded_since(domain: Domain, earlier: str) -> dict[str, _Pair]:
    """Return the domain's own pairs, under those of the version before wherever it has not confirmed a new one."""
    pairs = _recorded(domain)
    if not earlier:
        return pairs
    present = _present(domain)
    for id, then in _parsed(earlier, Path(CONFIRMED_FILE)).items():
        if id in present and then.rules == present[id].rules and pairs.get(id) != replace(present[id], confirmed=True):
            pairs[id] = then
    return pairs


def _brought_up_to_date(recorded: dict[str, _Pair], present: dict[str, _Pair]) -> dict[str, _Pair]:
    """Return the pairs to compare with from now on. One whose rules are unchanged stays, with its question."""
    pairs = {}
    for id, now in present.items():
        then = recorded.get(id)
        pairs[id] = then if then and then.rules == now.rules else now
    return pairs


def _present(domain: Domain) -> dict[str, _Pair]:
    clauses = domain.policy.clauses
    return {id: _pair(clauses[id].text, source) for id, source in rule_sources(domain).items() if id in clauses}


def _pair(words: str, source: RuleSource) -> _Pair:
    return _Pair(digest_of(without_numbering(words).split()), digest_of(source.text))


def _recorded(domain: Domain) -> dict[str, _Pair]:
    pairs = _recorded(domain.parent) if domain.parent else {}
    if CONFIRMED_FILE not in domain.files:
        return pairs
    file = domain.folder / CONFIRMED_FILE
    return pairs | _parsed(decode(domain.files[CONFIRMED_FILE], file), file)


def _parsed(text: str, file: Path) -> dict[str, _Pair]:
    stored = parse_json(text, file)
    pairs = {}
    try:
        if stored["format"] != 1:
            raise InputError("This file is in a newer format.", "Upgrade Goldsmith to use it.", file, "format")
        for id, pair in stored["clauses"].items():
            pairs[id] = _Pair(**pair)
    except (KeyError, TypeError, AttributeError):
        fix = "Restore it, or delete it and run `goldsmith domain confirm`."
        raise InputError("This is not a file that Goldsmith wrote.", fix, file) from None
    return pairs


def _written(pairs: dict[str, _Pair]) -> str:
    clauses = {id: vars(pair) for id, pair in sorted(pairs.items())}
    return json.dumps({"format": 1, "clauses": clauses}, indent=2) + "\n"


def _unshared_figures(words: str, figures: Collection[float]) -> tuple[set[float], set[float]]:
    tokens = Prose(without_any_numbering(words)).tokens
    named, only_in_clause = set(), set()
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.kind != "number":
            continue
        named.add(float(token.key))
        # A number in words mostly counts what the clause goes on to list: "There are two exceptions".
        if not token.word.isalpha() or (following and is_time_unit(following.word)):
            only_in_clause.add(float(token.key))
    only_in_rules = set(figures)
    for figure in named:
        for used in figures:
            if _same_in_some_unit(figure, used):
                only_in_clause.discard(figure)
                only_in_rules.discard(used)
    return only_in_clause, only_in_rules


def _same_in_some_unit(one: float, other: float) -> bool:
    small, large = sorted((abs(one), abs(other)))
    return any(round(small * unit, 6) == large for unit in _UNITS)


def _shown(figures: set[float]) -> str:
    return listed([f"{figure:,.10g}" for figure in sorted(figures)])
