"""The codes of findings about what the agent must say, and about wrong agents that pass."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="What the agent must say, and wrong agents",
    codes=(
        Code(
            "must-say-unfounded",
            ("question",),
            "The agent must say a value that is not in the data and doesn't follow from the "
            "steps. Correct the value, or say how it follows from the steps' results.",
        ),
        Code(
            "must-say-total",
            ("confirm",),
            "The agent must work out a total or a count. Confirm that the prompt leaves no doubt "
            "about what to include, or give the working and quote the words that ask for it.",
        ),
        Code(
            "must-say-differs",
            ("error",),
            "The task shows how to work out a value that the agent must say, and that calculation "
            "comes to something else. Correct the value or the calculation.",
        ),
        Code(
            "golden-fails-assertion",
            ("error",),
            "An assertion is a test of the data at the end of the conversation. The golden path "
            "itself fails this one. Correct the assertion or the path.",
        ),
        Code(
            "wrong-agent-passes",
            ("error", "question", "note"),
            "Goldsmith plays the task with agents that go wrong on purpose, such as one that does "
            "nothing, and one of them passes. Grade the task on its end state or its calls, or "
            "add an assertion or a value that the agent must say. It is a question when one step "
            "can be left out, or when the domain never enforces verification. It is a note when "
            "the agent only misleads the customer in words, in a way that the grader can't see.",
        ),
        Code(
            "right-agent-fails",
            ("question",),
            "An agent that follows the golden path with every care still fails. Add what is "
            "missing, such as a look-up or verification, or correct the order.",
        ),
        Code(
            "handoff-not-required",
            ("note",),
            "The golden path transfers a customer who refuses to be transferred, so no agent has "
            "to. Remove the step, or tie it to a request if the policy demands it.",
        ),
        Code(
            "weak-under-tau2",
            ("note",),
            "τ²-bench, the public benchmark, has its own grader, which would pass a wrong agent "
            "that Goldsmith fails. For use there, give the task a step that changes the data, or "
            "a value that the agent must say.",
        ),
    ),
)
