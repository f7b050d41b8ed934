"""A prompt that gives away what the agent should find out, or how."""

import re
from collections.abc import Iterator

from basics.findings import Finding, Location
from validation.agent_knowledge.given import sentence
from validation.agent_knowledge.nearby import nearby
from validation.subject import Subject


def leaks(subject: Subject) -> Iterator[Finding]:
    prompt = subject.prompt
    for answer in subject.task.must_say:
        # An id is no secret: the customer could have it from a receipt.
        if (spans := prompt.find(answer.value)) and not nearby(subject).holders(str(answer.value)):
            message = f"The prompt holds {answer.value}, which the agent must say: it could just repeat the customer."
            evidence = {"quote": sentence(prompt, spans[0].start)}
            location = Location("prompt", values=(str(answer.value),))
            yield Finding(
                "leaked-answer",
                "note",
                message,
                "Leave it out of the prompt.",
                "prompt",
                evidence=evidence,
                location=location,
            )
    for name in dict.fromkeys(word for word in re.findall(r"\w+", prompt.text) if "_" in word):
        if name in subject.domain.tools and subject.domain.tools[name].actor == "agent":
            message = f"The prompt names the tool {name}, which a customer would not know."
            yield Finding(
                "leaked-tool",
                "note",
                message,
                "Say what the customer wants instead.",
                "prompt",
                tool=name,
                location=Location("prompt"),
            )
