"""The curly quotation marks that word processors put in the place of straight ones."""

CURLY_DOUBLE_QUOTES = "“”„"
"""Any of these may open a quotation, since editors often guess the side wrongly."""
CLOSING_DOUBLE_QUOTES = "”“"
"""German closes a quotation with the mark that opens one in English."""
OPENING_QUOTES = f"{CURLY_DOUBLE_QUOTES}‘"


def with_straight_apostrophes(text: str) -> str:
    """Return a text with "don’t" written as "don't"."""
    return text.replace("’", "'")
