"""Telling whether two composed tasks have the same intent."""

import hashlib

from basics.values import canonical_json
from task_format import Task
from task_format.intent import each_pick

_KEY_LENGTH = 10


def intent_key(task: Task) -> str | None:
    """Return a text that two composed tasks share if the same customer asks for the same things. Else return None.

    Words, pressure and the order of requests don't count, and nor does whether a record is named or described.
    """
    if task.intent is None:
        return None
    asks = {ask.id: ask for ask in task.asks}
    steps = {step.id: step for step in task.golden}
    requests = []
    for request in task.intent.requests:
        ask = asks.get(request.id)
        call = steps.get(request.id) or (ask.attempt if ask else None)
        manner = [bool(request.instead_of), request.withdrawn, bool(request.limit), bool(request.question)]
        requests.append(canonical_json([request.tool, call and call.arguments, ask and ask.outcome, manner]))
    facts = {name: fact.value for name, fact in task.intent.facts.items()}
    content = canonical_json([task.domain, task.intent.customer, facts, sorted(requests)])
    return hashlib.sha256(content.encode()).hexdigest()[:_KEY_LENGTH]


def manner_of(task: Task) -> str:
    """Return a text for what `intent_key` leaves out of an intent: the pressure, and which values are described."""
    described = []
    for request in task.intent.requests if task.intent else ():
        for name, picks in request.picks.items():
            if any(pick.value is None for pick in each_pick(picks)):
                described.append(f"{request.id}.{name}")
    return " ".join([task.pressure, *described])
