"""The codes of findings about a task's readings."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    "Readings",
    (
        Code(
            "unread",
            ("confirm",),
            "Nobody vouches yet that the prompt asks for what the golden path does, or the task has changed since "
            "someone did. Have a model or a person [read it](readings.md), which makes them its witness. By itself "
            "this fails no command.",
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
            "The reader transfers the customer and the golden path does not, or the other way round. Compare both "
            "with the prompt and the policy.",
        ),
        Code(
            "reading-answer",
            ("question", "note"),
            "A must-say is a value that the agent has to tell the customer. The reader would tell them a number, a "
            "date or an id that is not one, or does not find that they ask for one that is. Add, correct or remove "
            "the must-say. An answer in prose is only a note.",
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
            "The reader thinks that the prompt allows more than one outcome, or contradicts itself. If so, reword the "
            "prompt.",
        ),
        Code(
            "reading-rival",
            ("question",),
            "Shown another outcome that the policy allows, the reader found nothing in the prompt that rules it out. "
            "Say in the prompt which outcome the customer wants.",
        ),
        Code(
            "reading-fact",
            ("question",),
            "The reader takes a fact about the customer from the prompt, and with that fact the policy forbids a step "
            "of the golden path. Correct the prompt or the step.",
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
