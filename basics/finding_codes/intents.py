"""The codes of findings about a composed task's intent."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    "Intents",
    (
        Code(
            "intent-not-met",
            ("error",),
            "The golden path, the must-say values, the facts, the requests or the customer are no longer what follows "
            "from the task's intent. Undo the edit, compose the task again, or remove the intent.",
        ),
        Code(
            "intent-unprovable",
            ("error",),
            "No single outcome follows from the intent any more. A description may fit two records since the data "
            "changed. Compose the task again, or remove the intent.",
        ),
        Code(
            "intent-reworded",
            ("note",),
            "The prompt, the intent, the set-up or the grading was edited after the task was composed. The task needs "
            "a reading like any other.",
        ),
    ),
    "A [composed task](composing.md) carries the intent from which its prompt and its golden path were derived. Each "
    "check derives both again.",
)
