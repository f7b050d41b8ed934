"""Helping an author: drafts and their edits, the sandbox, templates, the mutator and model drafting."""
