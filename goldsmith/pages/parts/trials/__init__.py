"""Trials, as several pages start and show them."""
