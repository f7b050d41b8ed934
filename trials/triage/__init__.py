"""Triage: whose fault a failure is. By code, and only a proposal until a reviewer confirms it."""

from trials.triage.labelling import labels_of, reviewed

__all__ = ["labels_of", "reviewed"]
