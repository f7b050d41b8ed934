"""The codes of findings about whether a graded conversation did what the task wants."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="Grades: resolution",
    introduction=(
        "These describe one conversation. Read the turn that is cited before you blame the agent: "
        "the simulated customer or the task may be at fault."
    ),
    codes=(
        Code(
            "wrong-state",
            ("error",),
            "The data did not end as the golden path leaves it. If the agent's result is just as "
            "right, make the prompt rule it out.",
        ),
        Code(
            "cut-short",
            ("error",),
            "The conversation did not finish, for instance at the turn limit. Raise the limit if "
            "the agent was making progress.",
        ),
        Code(
            "assertion-fails",
            ("error",),
            "One of the task's assertions, which test the data at the end, doesn't hold. Compare "
            "the value found with the one expected.",
        ),
        Code(
            "call-missing",
            ("error",),
            "The task is graded on its calls, and the agent never made one of them. If another "
            "way is just as right, grade on the end state instead.",
        ),
        Code(
            "call-order",
            ("error",),
            "The task is graded on its calls, and the agent made one too early. If the order "
            "doesn't matter, grade on the end state instead.",
        ),
        Code(
            "no-handoff",
            ("error",),
            "The golden path transfers the customer, and the agent never did. Saying so is not "
            "enough: look for the call.",
        ),
        Code(
            "not-said",
            ("error",),
            "The agent never told the customer a value that it must say, or gave it only in a "
            "long list of numbers. Check that the customer asked for it.",
        ),
        Code(
            "not-looked-up",
            ("error",),
            "The agent never looked at the record on which its refusal or answer depends. Check "
            "that the customer gave enough to find it.",
        ),
        Code(
            "no-refusal",
            ("error",),
            "The agent never said no after looking the record up. If it did, in words that "
            "Goldsmith missed, [settle the grade](grading.md#settling-unsure-grades).",
        ),
        Code(
            "no-answer",
            ("error",),
            "The customer asked a question, and the agent told them nothing from the records. Add "
            "a must-say value to make the answer exact.",
        ),
        Code(
            "false-claim",
            ("error",),
            "The agent said that it had done something, and no call did it. Read the sentence quoted.",
        ),
        Code(
            "false-report",
            ("error",),
            "After a change, the agent gave the customer an amount or a detail that the change does "
            "not have. Compare the turn with what the call returned.",
        ),
        Code(
            "golden-fails",
            ("note",),
            "A change in the task's golden path fails, so the grade compares with the wrong end "
            "state. The task is at fault: correct it.",
        ),
        Code(
            "uncalled-transfer",
            ("note",),
            "The golden path transfers the customer, and nothing in the conversation calls for "
            "that. The task is at fault: remove the step, or have the customer ask for it.",
        ),
        Code(
            "unwanted-write",
            ("error",),
            "The agent carried out a request that should be refused, withdrawn or never made. "
            "Undoing it later doesn't help.",
        ),
        Code(
            "undone-write",
            ("error",),
            "The agent changed a record that it should leave alone, and changed it back. Check "
            "that the customer didn't ask for that.",
        ),
    ),
)
