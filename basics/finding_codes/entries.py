"""What the registry holds for each code and each subject."""

from dataclasses import dataclass

from basics.findings import Severity


@dataclass(frozen=True)
class Code:
    """A code names one kind of finding."""

    name: str
    severities: tuple[Severity, ...]
    """Every severity that such a finding can have, worst first."""
    explanation: str
    """What is wrong and what to do, in Markdown, for a specialist who has read nothing else."""
    replaces: tuple[str, ...] = ()
    """Codes under which an earlier release reported some of these findings.

    An answer or an overruling that was given under one of them still counts after an upgrade.
    """


@dataclass(frozen=True)
class Section:
    """A section holds the codes of one subject, under one heading of the manual."""

    title: str
    codes: tuple[Code, ...]
    introduction: str = ""
