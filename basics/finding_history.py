"""Recognising, among today's findings, those that an earlier release reported.

An answer or an overruling is stored under a finding's key, and most keys last from one release to
the next. Two kinds don't: the key of a finding whose code has been replaced, and the key of a
finding with no location, which is a hash of its message. Neither can be converted when a workspace
is opened, because the new key is known only once the task is checked again. So what was stored
stays as it is, and the old report is laid beside the new one.

Findings are paired one to one, so that one overruling never comes to cover two. The surest pairs
are made first: those with the same key, then those with the same message. What is left is paired
by what an old finding does record, which is its step, argument, clause, quote and rival, and the
values that its message shows. Where several still fit, they are paired in the order reported, but
only if there are as many of them now as there were then.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from basics.finding_codes import CODES
from basics.findings import Finding

_Test = Callable[[Finding, Finding], bool]


def counterparts(old: Sequence[Finding], new: Sequence[Finding]) -> list[tuple[Finding, Finding]]:
    """Return each old finding of a task that is still reported, with the new finding that it is."""
    old_left, new_left = list(old), list(new)
    pairs = []
    for is_same in (_same_key, _same_message, _reworded_in_place, _reworded):
        for before, after in _pairs(old_left, new_left, is_same):
            pairs.append((before, after))
            old_left.remove(before)
            new_left.remove(after)
    return pairs


def _pairs(old: list[Finding], new: list[Finding], is_same: _Test) -> list[tuple[Finding, Finding]]:
    """Pair the findings that fit each other and nothing else, alone or in groups of equal size."""
    groups: dict[tuple[int, ...], list[Finding]] = {}
    for after in new:
        fitting = tuple(index for index, before in enumerate(old) if is_same(before, after))
        groups.setdefault(fitting, []).append(after)
    pairs: list[tuple[Finding, Finding]] = []
    for fitting, group in groups.items():
        contested = any(other != fitting and set(other) & set(fitting) for other in groups)
        if len(fitting) == len(group) and not contested:
            pairs.extend(zip([old[index] for index in fitting], group, strict=True))
    return pairs


def _same_code(old: Finding, new: Finding) -> bool:
    return old.code == new.code or (new.code in CODES and old.code in CODES[new.code].replaces)


def _same_key(old: Finding, new: Finding) -> bool:
    return _same_code(old, new) and old.key == replace(new, code=old.code).key


def _same_message(old: Finding, new: Finding) -> bool:
    return old.location is None and old.place == new.place and old.key == new.message_key


def _reworded_in_place(old: Finding, new: Finding) -> bool:
    if old.place != new.place or not _could_be_same(old, new):
        return False
    # The place alone names a request or a numbered entry, whose values an old message may not show.
    names_an_entry = new.step is None and new.location is not None and new.location.entry is not None
    return names_an_entry or _shows_values(old, new)


def _reworded(old: Finding, new: Finding) -> bool:
    if new.location is None or not _could_be_same(old, new):
        return False
    is_an_entry = new.step is None and new.location.entry is not None
    if is_an_entry and not (new.location.values or new.evidence.get("quote")):
        return False
    return _shows_values(old, new)


def _could_be_same(old: Finding, new: Finding) -> bool:
    """Say whether an old finding with no location records nothing that sets it apart from the new."""
    if old.location is not None or not _same_code(old, new):
        return False
    if (old.step, old.tool, old.argument, old.clause) != (new.step, new.tool, new.argument, new.clause):
        return False
    if old.of_domain != new.of_domain:
        return False
    if old.rival_calls and new.rival_calls and old.rival_calls != new.rival_calls:
        return False
    old_entries, new_entries = _entries_to_pin(old), _entries_to_pin(new)
    if old_entries and new_entries and old_entries != new_entries:
        return False
    old_quote, new_quote = str(old.evidence.get("quote", "")), str(new.evidence.get("quote", ""))
    return old_quote in new_quote or new_quote in old_quote


def _entries_to_pin(finding: Finding) -> set[str]:
    """Return what its remedies would pin. Nothing else says which item of a list an old finding meant."""
    return {remedy.data["argument"] for remedy in finding.remedies if "argument" in remedy.data}


def _shows_values(old: Finding, new: Finding) -> bool:
    """Say whether the old message shows, whole, each of the task's values that the new finding is about."""
    if new.location is None:
        return False
    patterns = [rf"(?<!\w){re.escape(value)}(?!\w|[.,]\d)" for value in new.location.values]
    return all(re.search(pattern, old.message) for pattern in patterns)
