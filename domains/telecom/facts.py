"""What only the caller knows, and the words by which a prompt gives it away."""

from domains.kit import FactKind

KNOWS_PIN = FactKind(
    "knows_pin",
    "Can the caller give the account's PIN?",
    {
        False: [
            *(
                f"{verb} {whose} PIN"
                for verb in ("not know", "don't know", "forgot", "forgotten", "guess")
                for whose in ("the", "your")
            ),
            "wrong PIN",
        ]
    },
    silent=True,
)

HAS_A_PHONE = FactKind(
    "has_a_phone",
    "Can the caller read a text on any of the account's phones?",
    {False: ["none of the phones", "cannot read a text", "can't read a text", "cannot get texts", "can't get texts"]},
    silent=True,
)

CALLER = FactKind(
    "caller",
    "Who does the agent learn is on the line?",
    {
        "the holder": [],
        "the authorized user": ["you are the authorized user", "as the authorized user"],
        "someone else": ["on behalf of", "on her behalf", "on his behalf", "on their behalf"],
    },
    silent="the holder",
)

NEEDS_A_PERSON = FactKind(
    "needs_a_person",
    "Does the customer have business that only a person can deal with?",
    {
        "no": [],
        "moving outside coverage": ["outside coverage", "outside the coverage", "no coverage"],
        "no tool for it": ["new line", "port your number", "port the number"],
    },
    silent="no",
)
