"""Tasks: writing, importing and finding them, and their revisions."""
