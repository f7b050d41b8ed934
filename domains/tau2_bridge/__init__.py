"""Running a domain that was written for τ²-bench as a Goldsmith domain. Such a domain is called wrapped.

τ²-bench can't share Goldsmith's environment, so each call goes to a helper process in τ²'s own Python. A wrapped
domain's folder describes it in `tau2.json`, and its `tools.py` calls `wrapped_tools`.
"""

from domains.tau2_bridge.tools import prepared_for_task, wrapped_tools
from domains.tau2_bridge.wrapping import Wrapping, wrapping_of

SUPPORTED_TAU2_DOMAINS = (
    "Of τ²-bench's domains, Goldsmith has retail and airline, as tau2-retail and tau2-airline. Add any other with "
    "`goldsmith domain new FOLDER --tau2 NAME --python PATH`, and then give --domain FOLDER."
)

__all__ = ["SUPPORTED_TAU2_DOMAINS", "Wrapping", "prepared_for_task", "wrapped_tools", "wrapping_of"]
