"""How domains speak of money."""

ORIGINAL_PAYMENT = (
    "original payment",
    "original method",
    "original form",
    "original card",
    "same card",
    "same payment",
    "you paid with",
)
"""What a prompt calls the method with which something was first paid for: `Option.names` for that method."""


def dollars(amount: float) -> str:
    """As in $1,204.50, $35 and -$4.20."""
    sign = "-" if amount < 0 else ""
    return f"{sign}${abs(amount):,.2f}".removesuffix(".00")
