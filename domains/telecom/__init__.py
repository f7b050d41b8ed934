"""A mobile carrier's support line."""
