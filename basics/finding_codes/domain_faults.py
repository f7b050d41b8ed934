"""The codes of findings about a domain that show while a task is checked."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="Faults of the domain",
    introduction=("Pass these on to whoever looks after the domain. Each appears in every task that it touches."),
    codes=(
        Code(
            "tool-crashes",
            ("error",),
            "A tool broke down instead of answering or refusing. The tool needs mending.",
        ),
        Code(
            "rule-crashes",
            ("error",),
            "A rule broke down, so its clause went unchecked. The rule needs mending.",
        ),
        Code(
            "choices-crash",
            ("error", "question"),
            "The domain's code broke down while listing the other values that a step could use, "
            "so they went untried. Its `choices.py` needs mending. It is an error in the domain "
            "check.",
        ),
        Code(
            "tool-returns-error",
            ("error", "question", "note"),
            "A tool gives an error as its answer, so a refusal counts as a success. It should "
            "raise `ToolError`. It is an error in the domain check, a question in tasks that use "
            "the tool, and a note in the others.",
        ),
        Code(
            "policy-names-absent-tool",
            ("question",),
            "The line shown of the policy names a tool that the agent doesn't have. The policy "
            "needs correcting, or the tool adding.",
        ),
        Code(
            "list-order",
            ("question",),
            "The same items listed in another order end differently, so a right agent can fail. "
            "Use a domain that ignores the order, or keep the list to one entry.",
        ),
        Code(
            "loophole",
            ("note",),
            "A forbidden change becomes allowed after another, legal one. Close the gap in the "
            "policy, or keep prompts from inviting it.",
        ),
    ),
)
