"""The codes of findings about the steps of a golden path."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="The golden path",
    codes=(
        Code(
            "unknown-tool",
            ("error",),
            "A step uses a tool that doesn't exist, or that belongs to someone else, such as the "
            "customer. Pick the right tool.",
        ),
        Code(
            "bad-arguments",
            ("error",),
            "A step lacks a value that its tool needs, has one too many, or has the wrong kind. Correct the step.",
        ),
        Code(
            "missing-record",
            ("error", "question", "note"),
            "A step uses an id that is not in the data. Pick one that exists. It is a note for a "
            "look-up of an id that the prompt gives, and a question for one that looks for the customer.",
        ),
        Code(
            "failed-write",
            ("error",),
            "The tool refuses a step, so it changes nothing. Correct the step or the data. If the "
            "agent should say no, remove the step and mark the request refused.",
        ),
        Code(
            "failed-read",
            ("error", "question", "note"),
            "A look-up fails. Correct it, or mark it as meant to fail. It is a note when it is so "
            "marked or the prompt sets it up, and a question when it looks for the customer.",
        ),
        Code(
            "does-not-fail",
            ("error",),
            "A step is marked as meant to fail, but succeeds. Remove the mark, or correct the step.",
        ),
        Code(
            "idle-write",
            ("error", "question"),
            "A step that should change the data sets it to what it already is. Correct or remove "
            "the step. It is an error when no other step changes anything.",
        ),
        Code(
            "other-customer",
            ("error", "question", "note"),
            "A step uses someone else's record. Pick one of the customer's own. It is an error to "
            "change that record alone, or to identify one person and then act for another. It is a "
            "note for a look-up that the prompt asks for.",
        ),
        Code(
            "unlearnable-value",
            ("question",),
            "A step uses a value that Goldsmith finds in neither the prompt nor anything that an "
            "agent can look up. Give it in the prompt.",
        ),
        Code(
            "stale-value",
            ("question",),
            "A step changes a record so that more is owed on it, such as bags that are no longer "
            "free, and no step settles that. An agent that does would fail. Add the step, or pick a "
            "case in which nothing more is owed.",
        ),
        Code(
            "wrong-derived-value",
            ("error", "question"),
            "An amount in a step can be worked out from the data, and the step has a different one. "
            "Correct it, or the earlier step that it follows from. The steps that build on it are "
            "checked after that. It is only a question when it turns on a fact that the task doesn't "
            "state.",
        ),
    ),
)
