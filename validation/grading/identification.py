"""Holding the agent to a customer's own request to be identified, in a domain whose rules do not demand it."""

from collections.abc import Iterator

from basics.findings import Finding
from domains.kit.conduct_rules import verified_at
from validation.grading.expectations import Expectations
from validation.grading.playing import Conversation, finding_at


def unidentified_writes(expected: Expectations, conversation: Conversation) -> Iterator[Finding]:
    """Report the first change that the agent made before it looked up a customer who asked to be looked up first."""
    intent, domain = expected.task.intent, expected.domain
    if intent is None or not intent.asks_to_be_identified:
        return
    verified = verified_at(conversation.turns, domain, expected.subject.customer)
    for played in conversation.turns:
        for position, outcome in enumerate(played.outcomes):
            if verified is not None and (played.index, position) >= verified:
                return
            call = outcome.call
            if outcome.ok and call.actor == "agent" and expected.is_for_the_customer(call.tool):
                message = f"The agent called {call.tool} before it looked the customer up, as they had asked it to."
                yield finding_at(played.index, "conduct-broken", message, tool=call.tool)
                return
