"""How the time to grade and triage a conversation grows with its length.

uv run python -m benchmarks.long_conversations

Each kind of conversation repeats one round of turns, with other words each time so that no cache helps. The time is
CPU time, the least of three runs. Ten times the turns should take at most twelve times as long.
"""

import time
from collections.abc import Callable
from itertools import count

from domains.kit import Call, Turn
from support.trials.chess import CUSTOMER, FIND, HELLO, LOOK, RETAIL, TASK
from trials.conversation import Conversation
from trials.judging import judged
from validation.subject import Subject

SHORT, LONG = 200, 2000
_numbers = count(100_000)


def chatting(number: int) -> list[Turn]:
    """Return a round in which the agent looks something up and claims success."""
    claim = Turn("agent", f"I have cancelled it, for ${number}. Shall I go ahead?")
    return [Turn("agent", calls=(Call(*LOOK),)), claim, Turn("customer", f"Yes, ticket {number}.")]


def writing(number: int) -> list[Turn]:
    """Return a round in which the agent proposes a change, gets a yes, makes it and reports it."""
    address = {**RETAIL.start.record("users", CUSTOMER).address, "address1": f"{number} Elm Street"}
    return [
        Turn("agent", f"I will change your address to {address['address1']}. Shall I go ahead?"),
        Turn("customer", "Yes."),
        Turn("agent", calls=(Call("modify_user_address", {"user_id": CUSTOMER, **address}),)),
        Turn("agent", f"Your address has been changed to {address['address1']}."),
    ]


def seconds(subject: Subject, one_round: Callable[[int], list[Turn]], length: int, verified: bool) -> float:
    """Return the CPU time of grading one conversation of this many turns."""
    turns = [Turn("customer", HELLO)]
    if verified:
        turns.append(Turn("agent", calls=(Call(*FIND),)))
    while len(turns) < length:
        turns += one_round(next(_numbers))
    start = time.process_time()
    judged(Conversation.of(subject, turns), ended="finished", id="long")
    return time.process_time() - start


def main() -> None:
    """Print both times and their ratio for each kind of conversation."""
    subject = Subject(TASK, RETAIL)
    for one_round in (chatting, writing):
        for verified in (True, False):
            short, long = (min(seconds(subject, one_round, n, verified) for _ in range(3)) for n in (SHORT, LONG))
            name = f"{one_round.__name__}, {'verified' if verified else 'never verified'}"
            print(f"{name:<26}{SHORT} turns {short:.3f} s, {LONG} turns {long:.3f} s: {long / short:.1f} times")


if __name__ == "__main__":
    main()
