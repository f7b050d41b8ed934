"""Generating many composed tasks, with no model, so that together they cover a domain's policy and tools."""

from authoring.generating.generator import Generated, generate
from authoring.generating.keys import intent_key, manner_of
from authoring.generating.plans import OUTCOMES, PRESSURES, SIZES, Plan
from authoring.generating.targets import Gap

__all__ = ["OUTCOMES", "PRESSURES", "SIZES", "Gap", "Generated", "Plan", "generate", "intent_key", "manner_of"]
