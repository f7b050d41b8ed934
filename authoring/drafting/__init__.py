"""A model's help with drafting. It only proposes: every proposal is checked, and nothing here changes a stored task."""

from authoring.drafting.opinions import Opinion, second_opinion
from authoring.drafting.pins import ProposedPin, propose_pins, unsettled, with_pin
from authoring.drafting.tasks import Proposal, draft_task, rewrite
from authoring.drafting.tools_and_rules import FormDrafts, draft_tools_and_rules

__all__ = [
    "FormDrafts",
    "Opinion",
    "Proposal",
    "ProposedPin",
    "draft_task",
    "draft_tools_and_rules",
    "propose_pins",
    "rewrite",
    "second_opinion",
    "unsettled",
    "with_pin",
]
