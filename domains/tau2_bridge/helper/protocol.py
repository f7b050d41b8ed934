"""What Goldsmith and the helper say to each other: one line of JSON for a request, and one for its answer.

A request has an `action` and that action's arguments. An answer has a `value`, or else a `problem` in words.
"""

ANSWER_MARK = b"goldsmith:"
"""Each answer starts with this, so that what a launcher script prints is not taken for one."""

START_DATA = "initialization_data"
"""This set-up tool takes a τ² task's `agent_data` and `user_data`, and hands them to τ² as they are."""
