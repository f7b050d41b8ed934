"""Where sentences end."""

import re

FULL_STOPS = ".!?"
ABBREVIATIONS = frozenset({"g", "e", "mr", "mrs", "ms", "dr", "st", "vs", "approx"})
"""A dot after one of these ends no sentence. "g" and "e" are the last letters of "e.g." and "i.e."."""
SENTENCE_END_PATTERN = rf"""[{FULL_STOPS};]+(?=\s|$|["'”’)])|\n\s*\n|\n(?=\s*[-*•])"""
"""This regular expression matches the end of a sentence in a prompt, where a single line break may be wrapping."""

_GAP_AFTER_A_SENTENCE = re.compile(rf"(?<=[{FULL_STOPS}])\s+|\n+")
_ENDS_IN_ABBREVIATION = re.compile(rf"(?<![\w'’])(?:{'|'.join(sorted(ABBREVIATIONS))})\.$", re.IGNORECASE)


def split_sentences(message: str) -> list[str]:
    """Return the sentences of a chat message, each with its closing mark. Every line break ends one."""
    sentences = []
    start = 0
    for gap in _GAP_AFTER_A_SENTENCE.finditer(message):
        sentence = message[start : gap.start()]
        if "\n" in gap[0] or not _ENDS_IN_ABBREVIATION.search(sentence):
            sentences.append(sentence)
            start = gap.end()
    sentences.append(message[start:])
    return sentences
