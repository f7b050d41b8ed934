"""A policy that tells the agent to use a tool which it doesn't have."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from basics.findings import Finding, Location
from domains.kit import Domain
from validation.agent_knowledge.nearby import scalars
from validation.subject import Subject

_NAME = re.compile(
    r"(?P<before>\b(?:call(?:s|ing)?|invoke|tool)\s+(?:to\s+|the\s+)?)?[`*\"']*"
    r"(?<![\w.@/-])(?P<name>[a-z]+(?:_[a-z]+)+)(?![\w@/]|\.\w)[`*\"']*(?P<after>\(|\s+tool\b)?",
    re.IGNORECASE,
)
"""This matches a name with underscores, and any words around it that call it a tool."""
_SAMPLE_RECORDS = 50
"""This many records of each table show which names are fields or values."""


def absent_tools(subject: Subject) -> Iterator[Finding]:
    """Report each tool that the policy names and the agent doesn't have."""
    yield from tools_named_but_absent(subject.domain)


@lru_cache(maxsize=32)
def tools_named_but_absent(domain: Domain) -> tuple[Finding, ...]:
    """Return a finding for the first line of the policy that names each absent tool.

    A name counts as a tool's if the policy calls it one or it starts like one of the domain's tools,
    unless the data or a schema has it as a field or a value.
    """
    verbs = {name.split("_")[0] for name in domain.tools}
    other_names = _names_in_data(domain)
    findings = {}
    for number, line in enumerate(domain.policy.text.splitlines(), 1):
        for match in _NAME.finditer(line):
            name = match["name"]
            if name in domain.tools:
                # The agent may well be told to have the customer use one of theirs.
                is_absent = domain.tools[name].kind == "setup"
            else:
                like_a_tool = bool(match["before"] or match["after"]) or name.split("_")[0] in verbs
                is_absent = like_a_tool and name not in other_names
            if is_absent and name not in findings:
                findings[name] = Finding(
                    "policy-names-absent-tool",
                    "question",
                    f"Line {number} of the policy names {name}, and the agent has no such tool.",
                    "Ask the domain's owner to correct the policy or add the tool.",
                    f"policy, line {number}",
                    evidence={"quote": line.strip()},
                    of_domain=True,
                    location=Location(values=(name,)),
                )
    return tuple(findings.values())


def _names_in_data(domain: Domain) -> set[object]:
    names: set[object] = set(domain.facts)
    names.update(scalars([tool.annotated_schema for tool in domain.tools.values()]))
    if domain.data_path:
        for table, records in domain.start.base.tables.items():
            names.update(scalars([table, *islice(records.values(), _SAMPLE_RECORDS)]))
    if schema := domain.path_of("schema.json"):
        names.update(re.findall(r"\w+", schema.read_text(encoding="utf-8", errors="replace")))
    return names
