"""Making a Goldsmith domain of one that was written for τ²-bench. `domains.tau2_bridge` is what then runs it."""

from authoring.wrapping.connecting import connect_domain
from authoring.wrapping.folders import Wrapped, wrap_domain

__all__ = ["Wrapped", "connect_domain", "wrap_domain"]
