"""Composing a task from what a customer wants, so that its prompt and its golden path can't disagree."""

from authoring.composing.composer import compose
from authoring.composing.offers import Offer, offers_for
from authoring.composing.survey import Side, customers_for, tools_under
from authoring.composing.wishes import Wish, moment_after, wishes_of
from validation.intents import Unprovable

__all__ = [
    "Offer",
    "Side",
    "Unprovable",
    "Wish",
    "compose",
    "customers_for",
    "moment_after",
    "offers_for",
    "tools_under",
    "wishes_of",
]
