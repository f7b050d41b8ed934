"""The codes of findings about a task that has more than one right end state."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="One right end state",
    codes=(
        Code(
            "open-choice",
            ("question",),
            "The prompt leaves a choice open. The policy allows another value, such as another "
            "payment method, and the data would then end differently, so a right agent could "
            "fail. Say in the prompt which one the customer wants.",
        ),
        Code(
            "not-stated",
            ("question",),
            "A step holds text, such as an address, that the prompt doesn't give. Give it, or correct the step.",
        ),
        Code(
            "prompt-points-elsewhere",
            ("question",),
            "The prompt's words fit another value better than the step's. Correct the step, or "
            "make the prompt plainer.",
            replaces=("contradicted",),
        ),
        Code(
            "confirm-reading",
            ("confirm",),
            "Goldsmith thinks that the quoted words mean the step's value, but only a reader can "
            "tell. A reading that agrees with the task settles it. If the words mean something else, "
            "correct the step or the prompt.",
        ),
        Code(
            "pin-contradicted",
            ("error", "question"),
            "A pin ties a value in a step to the words of the prompt that call for it. This pin "
            "describes the value, for example as the cheapest, and the description fits something "
            "other than what the step uses. Correct the step, or the words and their pin. It is only "
            "a question when it turns on a fact that the task doesn't state.",
        ),
        Code(
            "pin-says-more",
            ("question",),
            "A pin ties a value in a step to the words of the prompt that call for it. This pin "
            "picks the value by something that its words don't mention, so an agent could not "
            "know it. Put that in the prompt, and quote it in the pin.",
        ),
        Code(
            "pin-unreadable",
            ("error", "question"),
            "A pin ties a value in a step to the words of the prompt that call for it. This pin "
            "can't be worked out, or is on a value that the step doesn't have. Build it again, or "
            "remove it.",
        ),
        Code(
            "write-order",
            ("question",),
            "The policy allows the same steps in another order too, and the data then ends "
            "differently. Say in the prompt which comes first.",
        ),
        Code(
            "two-calls-or-one",
            ("question",),
            "One call would do the work of two steps, and the data would then end differently. "
            "Keep one step, or say in the prompt that the customer wants two.",
        ),
        Code(
            "open-plan",
            ("question",),
            "A different set of calls also fits the prompt and the policy, and the data then ends "
            "differently. Say in the prompt what rules it out.",
        ),
        Code(
            "search-budget",
            ("question",),
            "Goldsmith tries the other ways in which an agent could do the task, and here there "
            "were too many to try them all. Name the records and values in the prompt, or split "
            "the task.",
        ),
    ),
)
