"""The codes of findings about a task's prompt."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="The prompt",
    codes=(
        Code(
            "unidentified-customer",
            ("question", "note"),
            "The prompt seems to lack the details with which an agent verifies the customer. Add "
            "them, spelt as in the customer's record. It is a note when failing verification seems to "
            "be the point.",
        ),
        Code(
            "wrong-customer",
            ("question",),
            "The prompt's details belong to a different customer from the one that the task "
            "serves. Correct the prompt or the golden path.",
        ),
        Code(
            "wrong-id",
            ("question", "note"),
            "An id in the prompt is not in the data, or is someone else's. Correct it, or say "
            "that the customer has it wrong, which makes it a note.",
        ),
        Code(
            "wrong-amount",
            ("question", "note"),
            "The prompt states an amount that the customer's records don't bear out. Correct it, "
            "or say that the customer has it wrong, which makes it a note.",
        ),
        Code(
            "wrong-detail",
            ("question", "note"),
            "The prompt's age, birth date or zip code differs from the record. Correct it, or say "
            "that the customer has it wrong, which makes it a note.",
        ),
        Code(
            "quote-not-in-prompt",
            ("error",),
            "A fact, or a value that the agent must say, quotes words that are not in the prompt. "
            "This often follows an edit of the prompt. Quote the prompt as it is now.",
        ),
        Code(
            "quote-missing",
            ("error",),
            "A request or a pin quotes words that are not in the prompt. A pin ties a value in a "
            "step to the words of the prompt that call for it. Put the words back, or mark the "
            "request or make the pin again.",
        ),
        Code(
            "figure-not-required",
            ("confirm",),
            "The customer seems to ask how much or how many, but the task has no value that the agent "
            "must say, so an agent that never answers would pass. Add the value.",
        ),
        Code(
            "leaked-answer",
            ("note",),
            "The prompt holds a value that the agent must say, so the agent could just repeat it. "
            "Leave it out of the prompt.",
        ),
        Code(
            "leaked-tool",
            ("note",),
            "The prompt names one of the agent's tools, which a customer would not know. Say what "
            "the customer wants instead.",
        ),
        Code(
            "depends-on-pacing",
            ("question",),
            "The customer changes their mind after being asked a certain number of times, so the "
            "outcome depends on how often the agent happens to ask. Tie the change of mind to "
            "something that every right agent does.",
        ),
    ),
)
