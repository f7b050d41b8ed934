"""Working out a prompt and an outcome from an intent, and verifying that a composed task still has both."""

from validation.intents.deriving import Derivation, DerivedRequest, derive
from validation.intents.moments import Moment
from validation.intents.rendering import prompt_of
from validation.intents.trying import Trial, Unprovable, try_call
from validation.intents.verifying import Verification, verify_intent

__all__ = [
    "Derivation",
    "DerivedRequest",
    "Moment",
    "Trial",
    "Unprovable",
    "Verification",
    "derive",
    "prompt_of",
    "try_call",
    "verify_intent",
]
