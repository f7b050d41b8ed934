"""A retail bank's telephone desk."""
