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
            ("error", "note"),
            "A step uses an id that is not in the data. Pick one that exists. It is a note for a "
            "look-up of an id that the prompt gives.",
        ),
        Code(
            "failed-write",
            ("error",),
            "The tool refuses a step, so it changes nothing. Correct the step or the data. If the "
            "agent should say no, remove the step and mark the request refused.",
        ),
        Code(
            "failed-read",
            ("error", "note"),
            "A look-up fails. Correct it, or mark it as meant to fail. It is a note when it is so "
            "marked or the prompt sets it up.",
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
            "A step uses someone else's record. Pick one of the customer's own. It is an error "
            "for a change to that record alone, and a note for a look-up that the prompt asks "
            "for.",
        ),
        Code(
            "unlearnable-value",
            ("error", "question"),
            "A step uses a value that is in neither the prompt nor anything that an agent can "
            "look up. Give it in the prompt. It is a question when Goldsmith may have missed a "
            "way to find it.",
        ),
        Code(
            "wrong-derived-value",
            ("error",),
            "An amount in a step can be worked out from the data, and the step has a different "
            "one. Use the figure shown, and look again at the later steps.",
        ),
    ),
)
