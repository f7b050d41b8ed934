"""The airline as τ²-bench runs it."""
