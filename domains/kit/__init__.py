"""The domain kit: what a domain is made of.

The names from `basics` are here because the domains inside released packs import them from the kit.
"""

from basics.errors import GoldsmithError, InputError
from basics.findings import SEVERITIES, Finding, Remedy, Severity
from basics.values import Json, Record
from domains.kit.calls import Actor, Call, Episode, Failure, Outcome, PlayedTurn, Turn
from domains.kit.cases import Case, FactKind
from domains.kit.choices import Choice, Derived, Option, Request, choices, derived, label
from domains.kit.diffs import Change, changed_records, diff
from domains.kit.domain import Domain
from domains.kit.loading import built_in_domains, load_domain
from domains.kit.policy import Clause
from domains.kit.rules import ALLOWED, Rule, Ruling, broken, conduct, invariant, require, rule, unknown
from domains.kit.state import Db, State
from domains.kit.tool_errors import NotFound, ToolError
from domains.kit.tools import Ref, Tool, tool

__all__ = [
    "ALLOWED",
    "SEVERITIES",
    "Actor",
    "Call",
    "Case",
    "Change",
    "Choice",
    "Clause",
    "Db",
    "Derived",
    "Domain",
    "Episode",
    "FactKind",
    "Failure",
    "Finding",
    "GoldsmithError",
    "InputError",
    "Json",
    "NotFound",
    "Option",
    "Outcome",
    "PlayedTurn",
    "Record",
    "Ref",
    "Remedy",
    "Request",
    "Rule",
    "Ruling",
    "Severity",
    "State",
    "Tool",
    "ToolError",
    "Turn",
    "broken",
    "built_in_domains",
    "changed_records",
    "choices",
    "conduct",
    "derived",
    "diff",
    "invariant",
    "label",
    "load_domain",
    "require",
    "rule",
    "tool",
    "unknown",
]
