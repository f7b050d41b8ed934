"""Writing the parts of a document as Markdown."""

from collections.abc import Iterable

_DEEPEST_HEADING = 6


def one_line(text: str) -> str:
    """Return the words with single spaces between them."""
    return " ".join(text.split())


def heading(text: str, level: int) -> str:
    """Return a heading. Level 1 is the document's title."""
    return f"{'#' * min(level, _DEEPEST_HEADING)} {text}"


def list_item(text: str, marker: str, depth: int) -> str:
    """Return an item of a list. A list that is inside no other has depth 0."""
    return f"{'  ' * depth}{marker} {text}"


def table(rows: Iterable[Iterable[str | None]]) -> str:
    """Return a table whose first row is its header. Empty rows are left out."""
    lines = []
    for row in rows:
        cells = [one_line(cell or "").replace("|", "\\|") for cell in row]
        if not any(cells):
            continue
        lines.append(f"| {' | '.join(cells)} |")
        if len(lines) == 1:
            lines.append("|" + "---|" * len(cells))
    return "\n".join(lines)
