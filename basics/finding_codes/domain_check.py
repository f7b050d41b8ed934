"""The codes of findings about a domain that only the domain check reports."""

from basics.finding_codes.entries import Code, Section

SECTION = Section(
    title="The domain check",
    introduction=(
        "`goldsmith domain check` reports these, and the [faults of the "
        "domain](#faults-of-the-domain) above. [Domains](domains.md#checking-a-domain) says how "
        "it works."
    ),
    codes=(
        Code(
            "data-breaks-schema",
            ("error",),
            "A record does not fit `schema.json`. Correct one of the two.",
        ),
        Code(
            "no-schema",
            ("note",),
            "The domain has no `schema.json`, so the shape of its data is not checked.",
        ),
        Code(
            "dangling-reference",
            ("error",),
            "A field holds the id of a record that does not exist. Correct the id, or add the record.",
        ),
        Code(
            "rule-without-clause",
            ("error",),
            "A rule cites a clause that the policy does not have. Correct the id in `rules.py` or in `policy.md`.",
        ),
        Code(
            "clause-without-rule",
            ("note",),
            "No rule checks this clause, so people do.",
        ),
        Code(
            "no-clauses",
            ("question",),
            "No line of the policy has an id. `goldsmith domain clauses policy.md` proposes them.",
        ),
        Code(
            "unknown-declaration",
            ("error",),
            "A rule, a choice or a setting names a tool, an argument, a table or a field that "
            "does not exist. Correct the name.",
        ),
        Code(
            "argument-without-choices",
            ("question", "note"),
            "The domain doesn't say which values this argument can take, so Goldsmith can't try "
            "other values, and each prompt must state it. It is a question for an id: mark that "
            "with a `Ref`.",
        ),
        Code(
            "reads-real-clock",
            ("error",),
            "The domain's code asks for the real date or time. Use `db.now`.",
        ),
        Code(
            "tool-not-deterministic",
            ("error",),
            "The same call from the same state did two different things. Use no randomness, and "
            "keep nothing between calls.",
        ),
        Code(
            "read-tool-writes",
            ("error",),
            "A tool that is marked `read` changed a record. Mark it `write`, or take the change out.",
        ),
        Code(
            "tool-breaks-invariant",
            ("error",),
            "A call that no rule forbids left the data in a state that the policy forbids. "
            "Correct the tool, add a rule, or list the clause in `restored_later` if later calls "
            "are meant to put it right.",
        ),
        Code(
            "tool-breaks-data",
            ("error",),
            "A call that no rule forbids left a record that does not fit the schema, or an id that leads nowhere.",
        ),
        Code(
            "figures-differ",
            ("question",),
            "A clause names a figure that its rule lacks, and the rule has one that the clause lacks. "
            "Correct one of them, or confirm that they agree.",
        ),
        Code(
            "clause-changed",
            ("question",),
            "A clause's words have changed, and its rule has not. Change the rule, or confirm that they still agree.",
        ),
        Code(
            "number-only-falls",
            ("note",),
            "Calls lower a number, such as a count of free seats, and none was seen to raise it. "
            "Goldsmith can't know whether one should: it checks only what the rules, the invariants "
            "and the schema state.",
        ),
        Code(
            "tool-never-ran",
            ("note",),
            "A tool refused every random call, so the domain check knows little about it. Write a "
            "task that uses the tool, and the check will start from that call.",
        ),
    ),
)
