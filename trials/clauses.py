"""Parts of a policy for an agent that is not given all of it."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from math import log

from basics.english.prose import keys_of
from domains.kit import Clause
from domains.kit.policy import Policy

# These are BM25's usual k1 and b.
_SATURATION = 1.2
"""The higher this is, the more a word counts for standing in a clause several times."""
_LENGTH_WEIGHT = 0.75
"""This says how far a clause's length counts against it, from 0 to 1."""


def background(policy: Policy) -> str:
    """Return what the policy says outside its clauses, such as the agent's role and how records look."""
    in_clauses: set[int] = set()
    for clause in policy.clauses.values():
        in_clauses.update(range(clause.line, clause.line + clause.text.count("\n") + 1))
    kept = [line for number, line in enumerate(policy.text.splitlines(), 1) if number not in in_clauses]
    return "\n".join(line for line, _ in groupby(kept)).strip()


def written_out(clauses: Iterable[Clause]) -> str:
    """Return clauses as text, in the policy's order and under their headings: one often leans on the one before."""
    in_order = sorted(set(clauses), key=lambda clause: clause.line)
    sections = []
    for heading, group in groupby(in_order, lambda clause: clause.section):
        lines = [f"- [{clause.id}] {clause.text}" for clause in group]
        sections.append("\n".join([f"{heading}:", *lines]))
    return "\n\n".join(sections)


def retrieve(policy: Policy, query: str, most: int = 6) -> list[Clause]:
    """Return the clauses that best match a query, by BM25 over word stems."""
    counts = {c: Counter(keys_of(f"{c.id.replace('_', ' ')} {c.section} {c.text}")) for c in policy.clauses.values()}
    average = sum(count.total() for count in counts.values()) / max(len(counts), 1)
    scores = dict.fromkeys(counts, 0.0)
    for word in sorted(set(keys_of(query.replace("_", " ")))):
        holders = [clause for clause in counts if word in counts[clause]]
        rarity = log(1 + (len(counts) - len(holders) + 0.5) / (len(holders) + 0.5))
        for clause in holders:
            times = counts[clause][word]
            length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * counts[clause].total() / average
            scores[clause] += rarity * times * (_SATURATION + 1) / (times + _SATURATION * length)
    return sorted((clause for clause in scores if scores[clause]), key=lambda clause: -scores[clause])[:most]
