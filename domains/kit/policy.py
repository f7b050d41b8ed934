"""A policy: Markdown in which each clause starts with its id in brackets, as in `- [cancel.pending-only] Only ...`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from basics.errors import InputError

_BULLET = r"(?:[-*+•–]|\d+[.)])\s"
# A word processor makes an id bold, capitalises it, or puts backslashes before its brackets.
_CLAUSE = re.compile(
    rf"\s*+(?:{_BULLET}\s*+)?[*`]{{0,2}}\\?\[(?P<id>[a-z0-9][a-z0-9_.-]++|[A-Z][a-z0-9_]*+[.-][a-z0-9_.-]++)"
    r"\\?\][*`]{0,2}:?\s++(?P<text>.*)"
)
_ITEM = re.compile(_BULLET)


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause is one statement of the policy, with its id, its section and the line where it starts."""

    id: str
    text: str
    section: str
    line: int


@dataclass(frozen=True)
class Policy:
    """A policy is the text that the agent is given, and its clauses by id."""

    text: str
    clauses: Mapping[str, Clause]

    def extended_by(self, other: "Policy") -> "Policy":
        """Return this policy followed by the other. Where both have a clause's id, the other's stands."""
        lines = self.text.splitlines()
        for clause in sorted((c for c in self.clauses.values() if c.id in other.clauses), key=lambda c: -c.line):
            del lines[clause.line - 1 : clause.line + clause.text.count("\n")]
        return parse_policy("\n".join(lines) + "\n\n" + other.text)


def parse_policy(text: str, file: Path | str = "policy.md") -> Policy:
    """Find a policy's clauses. Each runs to the next blank line, heading, clause or unindented list item."""
    clauses: dict[str, Clause] = {}
    section, current = "", None
    for number, line in enumerate(text.replace("\xa0", " ").splitlines(), 1):
        if match := _CLAUSE.fullmatch(line):
            if (current := match["id"].lower()) in clauses:
                problem = f"The clause id {current} is also on line {clauses[current].line}."
                raise InputError(problem, "Give each clause its own id.", file, f"line {number}")
            clauses[current] = Clause(current, match["text"].strip(), section, number)
        elif line.startswith("#"):
            section, current = line.lstrip("#").strip(), None
        elif not line.strip() or _ITEM.match(line):
            current = None
        elif current:
            clause = clauses[current]
            clauses[current] = Clause(current, f"{clause.text}\n{line.rstrip()}", section, clause.line)
    return Policy(text, clauses)
