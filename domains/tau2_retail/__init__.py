"""The retail domain as τ²-bench runs it, quirks included."""
