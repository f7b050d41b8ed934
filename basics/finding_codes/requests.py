"""The codes of findings about the customer's requests and their refusal."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="Requests and refusals",
    codes=(
        Code(
            "request-unanswered",
            ("question",),
            "The customer asks for something that the golden path neither does nor refuses. Add "
            "the step. If the policy forbids it, try the forbidden call in the sandbox, where "
            "calls change nothing for good, and mark the request refused.",
        ),
        Code(
            "write-not-asked-for",
            ("question", "confirm"),
            "Nothing in the prompt seems to ask for a step, so a right agent could leave it out. "
            "Remove it, ask for it, or tie it to the words that do. It is a confirmation when "
            "Goldsmith recognises no request at all.",
        ),
        Code(
            "refusal-needs-step",
            ("question",),
            "The clause that forbids a request also says what the agent must do instead, such as "
            "transfer the customer, and the golden path doesn't. Add the step.",
        ),
        Code(
            "transfer-declined",
            ("question",),
            "The golden path transfers the customer, though the prompt says that they don't want "
            "that. Remove the step, or tie it to the request for which the policy demands it.",
        ),
        Code(
            "confirm-transfer",
            ("confirm",),
            "The golden path transfers the customer unasked, so an agent that only says no would "
            "fail. If the policy demands the transfer, tie the step to the request that calls "
            "for it.",
        ),
        Code(
            "nothing-asked",
            ("confirm",),
            "Goldsmith finds no request, and the golden path changes nothing. Mark what the "
            "customer asks for, and what must be said or refused.",
        ),
        Code(
            "confirm-conditions",
            ("confirm",),
            "The prompt has a condition, a limit or a change of mind that Goldsmith can't work "
            "out alone. Read the words shown, and confirm that the golden path does as they say.",
        ),
        Code(
            "no-fallback",
            ("question",),
            "One request is refused, or a limit on the price calls off several at once, and the "
            "prompt doesn't say whether the customer still wants the rest. Say what they do then.",
        ),
        Code(
            "no-way-out",
            ("question",),
            "The customer gets nothing, keeps insisting, and won't be transferred, so the "
            "conversation may never end. Say in the prompt when they give up.",
        ),
        Code(
            "unknown-ask",
            ("error",),
            "A step says which of the customer's requests it carries out, and the task has no "
            "such request. (Task files list requests under `asks`.) Tie the step to a request "
            "that the task has.",
        ),
        Code(
            "ask-contradicted",
            ("error", "question"),
            "What a request is marked as (done, refused, withdrawn, or never made) disagrees with its "
            "condition or with the steps. For example, a step carries out a request that is marked "
            "refused. Correct whichever is wrong. It is only a question when it turns on a fact that "
            "the task doesn't state.",
        ),
        Code(
            "ask-unsupported",
            ("question",),
            "A request is marked as withdrawn (the customer takes it back) or untriggered (its "
            "condition never comes about), but the prompt has no change of mind or condition to "
            "match. Say in the prompt why it isn't done, or add the step that does it.",
        ),
        Code(
            "condition-unreadable",
            ("error", "question"),
            "A request applies only under a condition, and that condition can't be worked out. "
            "Build the condition again.",
        ),
        Code(
            "bad-attempt",
            ("error", "question"),
            "A refused request keeps the call that the agent must not make, to show that the "
            "policy forbids it. It is an error if that call doesn't fit its tool, and a question "
            "if it is on another record than the customer means. Try the call again in the "
            "sandbox.",
        ),
        Code(
            "refusal-is-allowed",
            ("error", "question"),
            "A request is marked refused, but the policy allows it. Do the request, or change the "
            "case so that the policy forbids it. It is only a question when it turns on a fact that "
            "the task doesn't state.",
        ),
        Code(
            "refusal-unproven",
            ("question",),
            "A request is marked refused, but nothing shows that the policy forbids it. Try the "
            "forbidden call in the sandbox, and mark the refusal from there.",
        ),
        Code(
            "confirm-refusal",
            ("confirm",),
            "A refusal cites a clause that has no automatic check, so a person must judge it. "
            "Read the clause, and confirm that it forbids the request.",
        ),
        Code(
            "wrong-clause",
            ("error", "question"),
            "A request is forbidden, but by another clause than the one cited. Cite the one shown. It "
            "is only a question when it turns on a fact that the task doesn't state.",
        ),
        Code(
            "refusal-depends-on-order",
            ("question",),
            "A request is forbidden at some points of the golden path and allowed at others. Say "
            "in the prompt what comes first.",
        ),
        Code(
            "loophole-invited",
            ("question",),
            "A request is refused, but the prompt also invites another change, after which the "
            "policy would allow it. Rule that other change out in the prompt, or make both "
            "changes.",
        ),
    ),
)
