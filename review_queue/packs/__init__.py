"""Packs that the workspace releases or receives."""
