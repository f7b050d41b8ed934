"""Writing several things as one phrase."""

from collections.abc import Sequence


def listed(parts: Sequence[str], joiner: str = "and") -> str:
    """Return "a, b and c". Where a part has a comma of its own, semicolons separate the parts."""
    if len(parts) < 2:
        return "".join(parts)
    *first, last = parts
    if any("," in part for part in parts):
        return f"{'; '.join(first)}; {joiner} {last}"
    return f"{', '.join(first)} {joiner} {last}"


def first_few(parts: Sequence[str], most: int = 10, *, total: int | None = None, separator: str = ", ") -> str:
    """Return "a, b and 7 more", naming at most `most`. Give `total` where `parts` is only the start of the list."""
    named = parts[:most]
    if total is None:
        total = len(parts)
    text = separator.join(named)
    if total > len(named):
        text += f" and {total - len(named):,} more"
    return text
