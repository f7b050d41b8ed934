"""The registry of finding codes: every code that Goldsmith reports, with its explanation.

To add a code, put a `Code` in the file of its subject. A new subject is a new file, listed here.
`python -m support.release.findings_page` then writes docs/findings.md.
"""

from basics.finding_codes import (
    answers_and_agents,
    domain_check,
    domain_faults,
    end_state,
    golden_path,
    grade_policy,
    grade_resolution,
    intents,
    policy,
    prompt,
    readings,
    requests,
    task_and_setup,
)
from basics.finding_codes.entries import Code, Section

SECTIONS: tuple[Section, ...] = (
    task_and_setup.SECTION,
    golden_path.SECTION,
    policy.SECTION,
    prompt.SECTION,
    requests.SECTION,
    end_state.SECTION,
    answers_and_agents.SECTION,
    readings.SECTION,
    intents.SECTION,
    domain_faults.SECTION,
    domain_check.SECTION,
    grade_resolution.SECTION,
    grade_policy.SECTION,
)
"""The subjects, in the manual's order."""

CODES: dict[str, Code] = {code.name: code for section in SECTIONS for code in section.codes}
"""Every code, by its name."""
