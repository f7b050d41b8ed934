"""Splitting, joining, naming and rewording the clauses of a policy. Each function returns the policy's new text."""

import re
from collections import Counter

from authoring.policies.clauses import marker_length, new_clause_id
from basics.errors import InputError
from domains.kit.policy import Clause, Policy, parse_policy

_LONGEST_ID = 80
_ID = re.compile(r"[a-z0-9][a-z0-9_.-]+")
_WORD = re.compile(r"(?:- )?\S+")
"""The dash of a list's item goes with its first word, so that no cut falls between them."""


def places_to_split(words: str) -> list[int]:
    """Return where a second clause could start. A clause's own number stays with its first word."""
    return [word.start() for word in _WORD.finditer(words, marker_length(words))][1:]


def likely_split(words: str) -> int | None:
    """Return where a clause's second sentence starts, if it has one."""
    return next((start for start in places_to_split(words) if words[:start].rstrip().endswith((".", ";", ":"))), None)


def split_clause(text: str, id: str, position: int, new_id: str = "") -> str:
    """Split a clause before this character of its text. The first part keeps the id, and no word changes."""
    policy = parse_policy(text)
    clause = _clause(policy, id)
    before, after = clause.text[:position], clause.text[position:]
    if not before.strip() or not after.strip():
        raise InputError("One of the two parts would be empty.", "Split the clause between two of its words.")
    if not before[-1].isspace() and not after[0].isspace():
        raise InputError("That would cut a word in two.", "Split the clause between two of its words.")
    if new_id:
        _check_new_id(policy, new_id)
    else:
        new_id = new_clause_id(id.partition(".")[0], after, Counter(list(policy.clauses)))
    second = after.strip().removeprefix("- ")  # An item of the clause's list becomes the new clause.
    return _replaced(text, [clause], [*clause_lines(id, before), *clause_lines(new_id, second)])


def join_clauses(text: str, id: str) -> str:
    """Join a clause with the one that comes after it. The first keeps its id, and no word changes."""
    policy = parse_policy(text)
    clause = _clause(policy, id)
    following = next((other for other in policy.clauses.values() if other.line > clause.line), None)
    if following is None:
        raise InputError(f"No clause comes after {id}.", "Join the one before it instead.")
    between = text.splitlines()[line_range(clause).stop : line_range(following).start]
    if "".join(between).strip():
        raise InputError(f"A heading or other text stands between {id} and {following.id}.", "Keep them apart.")
    # After a list or a table, the words need a line of their own.
    joint = "\n" if "\n" in clause.text else " "
    return _replaced(text, [clause, following], clause_lines(id, clause.text + joint + following.text))


def rename_clause(text: str, id: str, new_id: str) -> str:
    """Give a clause another id. The rules and tasks that cite it need the new one too."""
    policy = parse_policy(text)
    clause = _clause(policy, id)
    if new_id == id:
        return text
    _check_new_id(policy, new_id)
    return _replaced(text, [clause], clause_lines(new_id, clause.text))


def reword_clause(text: str, id: str, words: str) -> str:
    """Give a clause other words, and keep its id."""
    policy = parse_policy(text)
    if not words.strip():
        raise InputError("A clause can't be empty.", "Write what the agent must do.")
    reworded = _replaced(text, [_clause(policy, id)], clause_lines(id, words))
    if parse_policy(reworded).clauses.keys() != policy.clauses.keys():
        raise InputError("A line of these words starts with an id in brackets.", "Split the clause instead.")
    return reworded


def add_clause(text: str, words: str, after: str = "") -> str:
    """Add a clause after the one with this id, or at the end. Its id is made from its words."""
    policy = parse_policy(text)
    section = after.partition(".")[0] or "general"
    id = new_clause_id(section, words, Counter(list(policy.clauses)))
    lines = text.splitlines()
    position = line_range(_clause(policy, after)).stop if after else len(lines)
    lines.insert(position, f"- [{id}] …")
    return reword_clause("\n".join(lines), id, words)


def remove_clause(text: str, id: str) -> str:
    """Take a clause out of the policy."""
    return _replaced(text, [_clause(parse_policy(text), id)], [])


def clause_lines(id: str, words: str) -> list[str]:
    """Return a clause as lines of a policy. A blank or unindented line would end it, so it has none."""
    first, *rest = [line.rstrip() for line in words.strip().splitlines() if line.strip()]
    lines = [f"- [{id}] {first}"]
    for line in rest:
        lines.append(line if line.startswith(" ") else f"  {line}")
    return lines


def line_range(clause: Clause) -> range:
    """Return the positions, from 0, of the policy's lines that a clause takes up."""
    return range(clause.line - 1, clause.line + clause.text.count("\n"))


def _replaced(text: str, clauses: list[Clause], new_lines: list[str]) -> str:
    lines = text.splitlines()
    lines[line_range(clauses[0]).start : line_range(clauses[-1]).stop] = new_lines
    return "\n".join(lines) + "\n"


def _clause(policy: Policy, id: str) -> Clause:
    if id not in policy.clauses:
        raise InputError(f"The policy has no clause {id}.", "Pick one of its clauses.")
    return policy.clauses[id]


def _check_new_id(policy: Policy, id: str) -> None:
    if not _ID.fullmatch(id) or len(id) > _LONGEST_ID:
        fix = f"Use 2 to {_LONGEST_ID} small letters, digits, dots and hyphens, as in cancel.pending-only."
        raise InputError(f"“{id[:_LONGEST_ID]}” can't be a clause's id.", fix)
    if id in policy.clauses:
        raise InputError(f"Another clause already has the id {id}.", "Give each clause its own.")
