"""A prompt that gives away what the agent should find out, or how."""

import re
from collections.abc import Iterator
from functools import partial

from basics.findings import Finding, Location
from validation.agent_knowledge.nearby import nearby
from validation.subject import Subject


def leaks(subject: Subject) -> Iterator[Finding]:
    """Note each must-say value and each of the agent's tools that the prompt names."""
    prompt = subject.prompt
    finding = partial(Finding, severity="note", place="prompt")
    for answer in subject.task.must_say:
        spans = prompt.find(answer.value)
        # An id is no secret: the customer could have it from a receipt.
        if spans and not nearby(subject).holders(str(answer.value)):
            message = f"The prompt holds {answer.value}, which the agent must say: it could just repeat the customer."
            yield finding(
                "leaked-answer",
                message=message,
                fix="Leave it out of the prompt.",
                evidence={"quote": prompt.sentence_text(spans[0].start)},
                location=Location("prompt", values=(str(answer.value),)),
            )
    for name in dict.fromkeys(re.findall(r"\w+", prompt.text)):
        tool = subject.domain.tools.get(name)
        # A name of one word, such as "refund", is plain English too.
        if tool and tool.actor == "agent" and "_" in name:
            yield finding(
                "leaked-tool",
                message=f"The prompt names the tool {name}, which a customer would not know.",
                fix="Say what the customer wants instead.",
                tool=name,
                location=Location("prompt"),
            )
