"""The codes of findings about a task as a whole and its set-up."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="The task and its set-up",
    codes=(
        Code(
            "no-prompt",
            ("error",),
            "The task has no prompt, so the simulated customer is told nothing. Write who they are and what they want.",
        ),
        Code(
            "no-request",
            ("question",),
            "The prompt says who the customer is, but not what they want. Write the request.",
        ),
        Code(
            "duplicate-id",
            ("error",),
            "Two tasks of one domain have the same id. Give each its own.",
        ),
        Code(
            "near-duplicate",
            ("note",),
            "The prompt is nearly the same as another task's. Keep both only if each tests something of its own.",
        ),
        Code(
            "setup-fails",
            ("error",),
            "The data that the task starts from can't be built: a step of its set-up fails, or it "
            "follows another task that is missing. Correct the set-up.",
        ),
        Code(
            "unknown-customer",
            ("error",),
            "The task's customer is not in the data. Pick one who is, or add them in the set-up.",
        ),
        Code(
            "unknown-clause",
            ("error",),
            "The task cites a clause (one passage of the policy) that the policy doesn't "
            "have. Pick one from the policy.",
        ),
        Code(
            "unknown-fact",
            ("error",),
            "A fact is something that only the customer knows, such as why they cancel. This one "
            "has a name or a value that the domain doesn't know, or is given two values. Pick "
            "from those offered.",
        ),
        Code(
            "unknown-record",
            ("error",),
            "The set-up changes a record that doesn't exist, which would add a half-empty one. "
            "Correct the id, or give the new record all its fields.",
        ),
        Code(
            "unknown-field",
            ("question",),
            "The set-up gives a record a field that looks like a misspelling of another. Correct the name.",
        ),
        Code(
            "ignored-key",
            ("question", "note"),
            "The task came from τ²-bench with a key that τ²-bench does not know, so what it holds has no effect "
            "there or here. Correct the key in the τ² file and import it again, or put its content in the task. "
            "It is a question when the key looks like a misspelling of one that the task lacks.",
        ),
        Code(
            "check-crashed",
            ("question",),
            "Goldsmith could not finish checking this task. Pass the message on to whoever looks "
            "after the domain or Goldsmith.",
        ),
    ),
)
