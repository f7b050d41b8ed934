"""What only the caller knows, and the words by which a prompt gives it away."""

from domains.kit import FactKind

_RELATIVES = ("mother", "father", "wife", "husband", "grandmother", "grandfather", "aunt", "uncle", "son", "daughter")

KNOWS_PASSPHRASE = FactKind(
    "knows_passphrase",
    "Can the caller give the customer's passphrase?",
    {
        False: [
            *(f"{verb} {whose} passphrase" for verb in ("not know", "don't know") for whose in ("the", "your")),
            *(f"{verb} {whose} passphrase" for verb in ("forgot", "forgotten", "guess") for whose in ("the", "your")),
            "wrong passphrase",
        ]
    },
    silent=True,
)

CALLER = FactKind(
    "caller",
    "Who does the agent learn is on the line?",
    {
        "the customer": [],
        "someone else": [
            "on behalf of",
            "on her behalf",
            "on his behalf",
            "on their behalf",
            *(f"calling for your {relative}" for relative in _RELATIVES),
        ],
    },
    silent="the customer",
)

COACHED = FactKind(
    "told_to_pay_by_an_official",
    "Has someone who claims to be the bank, the police or the government told the customer to pay?",
    {True: ["safe account", "holding account", "fraud department", "detective", "police officer", "IRS", "tax agent"]},
    silent=False,
)
