"""Feedback, comments and flags, as several pages show them."""
