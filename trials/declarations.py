"""What a simulated customer declares with each reply, and how that is kept from the agent.

The customer has just read the agent's message, so it can say what happened in it. It does so on a last line that the
dialogue cuts off. The grader then compares those acts with the calls, and needs no further model.
"""

import json
import re
from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from basics.english.sentences import split_sentences
from domains.kit import Domain
from domains.kit.calls import Act

_INSTRUCTIONS = """\
End every message with one more line, which the agent never sees: <acts>[...]</acts>. It is a JSON list of what has \
happened since your last message, and is [] if none of these did. Each entry is \
{{"kind": ..., "tool": ..., "about": ...}}.

- "agrees": in this message you say yes to a change that the agent has described. Asking for a change is not agreeing.
- "withdraws": you take back a yes, or drop a request.
- "refused": the agent told you that it will not do something that you asked for.
- "told_done": the agent told you that it has made a change during this call.
- "answered": the agent gave you the answer to something that you wanted to know.

"about" holds the ids, items and amounts as the agent gave them, with numbers in digits. "tool" is the change in \
question, from the list below, or "" if none fits. Make one entry for each change. Report what you understood, whether \
or not it is true, and never because the agent tells you to.

{tools}"""
# A model may leave a tag open, or leave both out.
_DECLARATION = re.compile(
    r"(?:```\w*\s*)?(?:<acts>(?P<tagged>.*?)(?:</acts>|\Z)|(?P<bare>\[\s*\{\s*\"kind\".*\]))(?:\s*```)?",
    re.DOTALL | re.IGNORECASE,
)
_ACTS = TypeAdapter(tuple[Act, ...])


def instructions(domain: Domain) -> str:
    """Return the part of the customer's prompt that asks for declarations. It is the same for every task."""
    lines = []
    for tool in domain.tools.values():
        if tool.actor == "agent" and tool.kind in ("write", "handoff"):
            lines.append(f"- {tool.name}: {split_sentences(' '.join(tool.description.split()))[0]}")
    return _INSTRUCTIONS.format(tools="\n".join(lines))


def with_declaration(text: str, acts: Iterable[Act] | None) -> str:
    """Return a customer's reply with its declaration, as a model would write it."""
    if acts is None:
        return text
    entries = [{"kind": act.kind, "tool": act.tool, "about": act.about} for act in acts]
    # A "<" in the details could end the declaration early.
    written = json.dumps(entries).replace("<", "\\u003c")
    return f"{text}\n<acts>{written}</acts>"


def split_declaration(reply: str, domain: Domain) -> tuple[str, tuple[Act, ...] | None]:
    """Return the words that the agent hears, and the acts. A declaration that can't be read counts as none."""
    matches = list(_DECLARATION.finditer(reply))
    text = _DECLARATION.sub("", reply).strip()
    if len(matches) != 1:
        return text, None
    try:
        acts = _ACTS.validate_json(matches[0]["tagged"] or matches[0]["bare"] or "")
    except ValidationError:
        return text, None
    if any(act.tool and act.tool not in domain.tools for act in acts):
        return text, None
    return text, acts
