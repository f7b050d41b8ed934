"""The tools are τ²-bench's own, and run in its Python. tau2.json describes them."""

from domains.tau2_bridge import wrapped_tools

TOOLS = wrapped_tools(__file__)
