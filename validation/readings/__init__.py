"""Readings: a reader of English solves a task blind, and code compares the answer with the golden path."""

from validation.readings.basis import has_lapsed, lapse_of, person_reading, stamped
from validation.readings.model import Basis, Reading, ReadingCall, Refusal, RivalPick
from validation.readings.witnesses import NOT_YET_READ, UNREAD, passes_checks, with_readings, with_witness

__all__ = [
    "NOT_YET_READ",
    "UNREAD",
    "Basis",
    "Reading",
    "ReadingCall",
    "Refusal",
    "RivalPick",
    "has_lapsed",
    "lapse_of",
    "passes_checks",
    "person_reading",
    "stamped",
    "with_readings",
    "with_witness",
]
