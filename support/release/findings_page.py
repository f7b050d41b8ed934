"""Writes docs/findings.md from the registry of finding codes: python -m support.release.findings_page"""

from basics.finding_codes import SECTIONS
from support.paths import ROOT

PAGE = ROOT / "docs/findings.md"
COMMAND = "python -m support.release.findings_page"

_OPENING = """\
# Findings

A finding is one thing that Goldsmith reports about a task, a domain or a graded conversation. Each has a code, such as
`open-choice`. Look it up here.

| Severity | Meaning | Effect on a task |
|---|---|---|
| error | The task is wrong. | Invalid |
| question | Something looks wrong or open. | Undecided until it is fixed or answered |
| confirm | The task looks right, but a person must say so. | Undecided until someone confirms |
| note | Worth knowing. | None |

In a [grade](grading.md), an error fails the conversation and a note fails nothing.

The *agent* is the model under test. The *prompt* tells a simulated customer who they are and what they want. The
*golden path* is the list of *steps*, each a call of one tool, that a perfect agent makes, and the *end state* is the
data as those steps leave it. A *clause* is one passage of the policy. The [glossary](glossary.md) has the other words.

A reviewer can answer a question, and a lead can overrule a finding that is wrong. Either applies to that one finding:
its code, its place in the task, and the values and words that it is about. It still applies when an upgrade of
Goldsmith rewords the message or makes the finding milder. It ends when the step, request or value in question is
changed."""


def page_text():
    """Return the whole page as Markdown."""
    blocks = [_OPENING]
    for section in SECTIONS:
        blocks.append(f"## {section.title}")
        if section.introduction:
            blocks.append(section.introduction)
        for code in section.codes:
            blocks.append(f"### {code.name}\n**{_either(code.severities).capitalize()}.** {code.explanation}")
    return "\n\n".join(blocks) + "\n"


def _either(words):
    *others, last = words
    if not others:
        return last
    return f"{', '.join(others)} or {last}"


if __name__ == "__main__":
    PAGE.write_text(page_text(), encoding="utf-8", newline="\n")
