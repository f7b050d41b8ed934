"""How people write numbers: in words, and in digits with or without commas between the thousands."""

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
)  # fmt: skip
"""Each word stands at the position of its number."""
RANKS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3}
CURRENCY_SIGNS = "$€£"

NUMBER_PATTERN = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
"""This regular expression matches a number in a sentence, without its sign: 7, 1204.5 or 1,204.50."""
DATA_NUMBER_PATTERN = r"-?(?:0|[1-9][0-9]{0,308})(\.[0-9]+(?:[eE][+-]?[0-9]+)?)?"
"""This regular expression matches a number in a data file. Its one group holds the fraction and the exponent.

A leading zero, or an exponent without a fraction, makes a code and not a number: 02134 and 12E45 don't match. No float
has more than 309 digits before its point.
"""
