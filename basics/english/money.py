"""Recognising, reading and writing amounts of money."""

import re

from basics.english.numbers import CURRENCY_SIGNS
from basics.english.prose import Prose
from basics.english.words import words

CURRENCY_CODES = ("USD", "EUR", "GBP")
CURRENCY_WORDS = words("dollar dollars euro euros pounds") | {code.lower() for code in CURRENCY_CODES}
SIGN_PATTERN = f"[{CURRENCY_SIGNS}]"
"""This regular expression matches a currency sign."""
CURRENCY_PATTERN = f"(?:{SIGN_PATTERN}|{'|'.join(CURRENCY_CODES)})"
"""This regular expression matches a currency sign or a currency code."""

# A leading zero marks a code, and a float keeps no more than 15 digits exactly.
_AMOUNT = re.compile(rf"-?{SIGN_PATTERN}?(?P<digits>(?:0|[1-9][\d,]{{0,14}})(?:\.\d+)?)")


def is_money(prose: Prose, position: int) -> bool:
    """Return whether the token at a position is an amount of money, as in "$40", "$ 40" and "40 dollars"."""
    token = prose.tokens[position]
    if token.kind != "number":
        return False
    if prose.text[: token.start].rstrip(" ").endswith(tuple(CURRENCY_SIGNS)):
        return True
    if position + 1 == len(prose.tokens):
        return False
    following = prose.tokens[position + 1]
    return following.sentence == token.sentence and following.word in CURRENCY_WORDS


def read_amount(text: str) -> float | None:
    """Return the size of the amount that a text consists of, such as 1204.5 for "-$1,204.50", or else None."""
    match = _AMOUNT.fullmatch(text.strip())
    if match is None:
        return None
    return float(match["digits"].replace(",", ""))


def format_amount(amount: float, currency: str = "", *, grouped: bool = True) -> str:
    """Return an amount as people write it: $1,204.50, $35 or -$4.20. `grouped` puts commas between the thousands."""
    digits = f"{abs(amount):,.2f}".removesuffix(".00")
    if not grouped:
        digits = digits.replace(",", "")
    if amount < 0:
        return f"-{currency}{digits}"
    return f"{currency}{digits}"
