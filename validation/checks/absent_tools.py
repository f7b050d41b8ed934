"""A policy that tells the agent to use a tool which it doesn't have."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from basics.findings import Finding
from domains.kit import Domain
from validation.agent_knowledge.nearby import scalars
from validation.subject import Subject

_NAME = re.compile(
    r"(?P<before>\b(?:call(?:s|ing)?|invoke|tool)\s+(?:to\s+|the\s+)?)?[`*\"']*"
    r"(?<![\w.@/-])(?P<name>[a-z]+(?:_[a-z]+)+)(?![\w@/]|\.\w)[`*\"']*(?P<after>\(|\s+tool\b)?",
    re.IGNORECASE,
)


def absent_tools(subject: Subject) -> Iterator[Finding]:
    yield from tools_named_but_absent(subject.domain)


@lru_cache(maxsize=32)
def tools_named_but_absent(domain: Domain) -> tuple[Finding, ...]:
    """A name counts as a tool's if the policy calls it one, or it starts like the domain's tools and is no field."""
    verbs = {name.split("_")[0] for name in domain.tools}
    tables = domain.start.base.tables if domain.data_path else {}
    fields = set(scalars([[name, *islice(rows.values(), 50)] for name, rows in tables.items()]))
    fields |= {*scalars([tool.annotated_schema for tool in domain.tools.values()]), *domain.facts}
    if schema := domain.path_of("schema.json"):
        fields |= set(re.findall(r"\w+", schema.read_text(encoding="utf-8", errors="replace")))
    findings = {}
    for number, line in enumerate(domain.policy.text.splitlines(), 1):
        for match in _NAME.finditer(line):
            name, tool = match["name"], domain.tools.get(match["name"])
            called = match["before"] or match["after"] or name.split("_")[0] in verbs
            # The agent may well be told to have the customer use one of theirs.
            if name not in findings and (tool.kind == "setup" if tool else called and name not in fields):
                findings[name] = Finding(
                    "policy-names-absent-tool",
                    "question",
                    f"Line {number} of the policy names {name}, and the agent has no such tool.",
                    "Ask the domain's owner to correct the policy or add the tool.",
                    f"policy, line {number}",
                    evidence={"quote": line.strip()},
                    of_domain=True,
                )
    return tuple(findings.values())
