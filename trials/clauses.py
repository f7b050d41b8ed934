"""Parts of a policy for an agent that is not given all of it."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from math import log

from basics.english.prose import keys_of
from domains.kit import Clause
from domains.kit.policy import Policy


def background(policy: Policy) -> str:
    """What the policy says outside its clauses, such as the agent's role and how records look."""
    taken = {n for c in policy.clauses.values() for n in range(c.line, c.line + c.text.count("\n") + 1)}
    kept = [line for n, line in enumerate(policy.text.splitlines(), 1) if n not in taken]
    return "\n".join(line for line, _ in groupby(kept)).strip()


def written_out(clauses: Iterable[Clause]) -> str:
    """In the policy's order, under their headings: one clause often leans on the one before."""
    sections = groupby(sorted(set(clauses), key=lambda clause: clause.line), lambda clause: clause.section)
    return "\n\n".join("\n".join([f"{name}:", *(f"- [{c.id}] {c.text}" for c in group)]) for name, group in sections)


def retrieve(policy: Policy, query: str, most: int = 6) -> list[Clause]:
    """The best matches by BM25 over word stems."""
    counts = {c: Counter(keys_of(f"{c.id.replace('_', ' ')} {c.section} {c.text}")) for c in policy.clauses.values()}
    average = sum(count.total() for count in counts.values()) / max(len(counts), 1)
    scores = dict.fromkeys(counts, 0.0)
    for word in sorted(set(keys_of(query.replace("_", " ")))):
        holders = [clause for clause in counts if word in counts[clause]]
        rarity = log(1 + (len(counts) - len(holders) + 0.5) / (len(holders) + 0.5))
        for clause in holders:
            times = counts[clause][word]
            scores[clause] += rarity * times * 2.2 / (times + 0.3 + 0.9 * counts[clause].total() / average)
    return sorted((clause for clause in scores if scores[clause]), key=lambda clause: -scores[clause])[:most]
