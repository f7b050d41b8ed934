"""The codes of findings about a golden path that goes against the policy."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="The policy",
    codes=(
        Code(
            "broken-clause",
            ("error",),
            "A step breaks the clause cited. Correct it. If the agent should say no, remove the "
            "step and mark the request refused.",
        ),
        Code(
            "clause-in-doubt",
            ("question",),
            "A step may break the clause cited, usually depending on something that only the "
            "customer knows, such as why they cancel. Say it in the prompt and state it as a "
            "fact, or correct the step.",
        ),
        Code(
            "fact-assumed",
            ("confirm",),
            "The policy allows a step only if Goldsmith has understood a sentence of the prompt, "
            "and that sentence has a word such as “if” or “not” that makes it easy to misread. "
            "Confirm what Goldsmith understood, or state it as a fact of the task.",
        ),
        Code(
            "fact-not-in-prompt",
            ("question",),
            "The task states a fact, such as why the customer cancels, that the prompt doesn't "
            "seem to tell the customer. Say it in the prompt, and quote those words in the fact.",
        ),
        Code(
            "broken-invariant",
            ("error", "question"),
            "The data ends in a state that the policy forbids, such as a limit exceeded. Correct "
            "the golden path or the set-up. It is a question when Goldsmith can't be sure.",
        ),
    ),
)
