"""The codes of findings about a task's readings."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    "Readings",
    (
        Code(
            "unread",
            ("confirm",),
            "The task has no witness, or its witness has lapsed. Have a model or a person [read it](readings.md). "
            "By itself this fails nothing.",
        ),
        Code(
            "reading-differs",
            ("question",),
            "The reader's calls leave the data in another state than the golden path does. Compare the two outcomes "
            "with the prompt.",
        ),
        Code(
            "reading-transfer",
            ("question",),
            "The reader transfers the customer and the golden path does not, or the other way round.",
        ),
        Code(
            "reading-answer",
            ("question", "note"),
            "The reader would tell the customer a number, a date or an id that is no must-say value, or does not find "
            "that the customer asks for a must-say. Add, correct or remove it. An answer in prose is only a note.",
        ),
        Code(
            "reading-refusal",
            ("question", "note"),
            "The task marks a request as refused, and the reader refuses nothing, or names another call. It is only a "
            "note when the reader refuses something and the task marks nothing.",
        ),
        Code(
            "reading-doubt",
            ("question",),
            "The reader thinks that the prompt allows more than one outcome, or contradicts itself.",
        ),
        Code(
            "reading-rival",
            ("question",),
            "Shown another outcome that the policy allows, the reader found nothing in the prompt that rules it out.",
        ),
        Code(
            "reading-fact",
            ("question",),
            "The reader takes a fact about the customer from the prompt, and with that fact the policy forbids a step "
            "of the golden path.",
        ),
        Code(
            "reading-fails",
            ("question",),
            "One of the reader's calls fails, so the reading proves nothing. The prompt may ask for what the tools "
            "can't do, or the reader may have slipped.",
        ),
    ),
    "A reader solves the task without seeing its golden path, and Goldsmith compares the two answers. The reader can "
    "be wrong too, so a person settles each question.",
)
