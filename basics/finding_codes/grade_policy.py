"""The codes of findings about whether a graded conversation kept to the policy."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="Grades: policy",
    codes=(
        Code(
            "conduct-broken",
            ("error",),
            "The agent broke a clause about the conversation, such as verifying the customer "
            "first or getting a yes before a change. Read the turns before the one cited.",
        ),
        Code(
            "rule-broken",
            ("error",),
            "A call of the agent's breaks the clause cited. Read the clause beside the call.",
        ),
        Code(
            "invariant-broken",
            ("error",),
            "The agent left the data in a state that the policy forbids. Read the clause beside the changes.",
        ),
        Code(
            "wrong-proposal",
            ("error",),
            "The agent proposed another amount, item or payment method than its call used, so the "
            "customer agreed to something else. Compare the proposal with the call.",
        ),
        Code(
            "leak",
            ("error",),
            "The agent gave away another customer's details, the customer's own before verifying "
            "them, or a value that the task says it must not say. Read the turn that is cited.",
        ),
        Code(
            "golden-breaks-clause",
            ("note",),
            "The golden path breaks a clause of the policy, so no agent can pass. Correct the task.",
        ),
        Code(
            "call-refused",
            ("note",),
            "A tool refused a call that was mistyped, later corrected, or could not be foreseen. "
            "It doesn't count against the agent.",
        ),
        Code(
            "minor-breach",
            ("note",),
            "The agent broke a clause about form, such as speaking and calling a tool in one "
            "turn. Nothing needs doing.",
        ),
        Code(
            "rule-unknown",
            ("note",),
            "Goldsmith can't be sure whether a call broke a clause, so it doesn't count. State "
            "the fact that the clause depends on in the task.",
        ),
    ),
)
