"""A model's help with drafting. It only proposes: every proposal is checked, and nothing here changes a stored task."""

from authoring.drafting.opinions import Opinion, second_opinion
from authoring.drafting.pins import ProposedPin, propose_pins, unsettled, with_pin
from authoring.drafting.tasks import Proposal, draft_task, rewrite

__all__ = [
    "Opinion",
    "Proposal",
    "ProposedPin",
    "draft_task",
    "propose_pins",
    "rewrite",
    "second_opinion",
    "unsettled",
    "with_pin",
]
