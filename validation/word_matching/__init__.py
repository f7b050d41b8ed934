"""Matching a prompt's words with a domain's: what it seems to ask for, and which options it seems to name.

Word matching may suggest and may ask. It never gives an error, and it never makes a task valid: that takes a reader.
Every finding that rests on it is marked `from_words`, and a reading that agrees with the task settles it.
"""
