"""Where the checkout and the data around it are."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
"""Public reference data beside the checkout. It may be absent."""
