"""Templates: one task with blanks, and the cases that fill them."""

from authoring.templates.expanding import expand_template, expanded, read_expanded

__all__ = ["expand_template", "expanded", "read_expanded"]
