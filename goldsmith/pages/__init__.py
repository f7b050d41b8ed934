"""The workbench. Each module here that has a `PAGE` is a page; `shell` runs them and `parts` holds what they share."""
