"""Building, verifying and comparing packs, and exporting them in other formats."""

from packs.building import Built, build_pack
from packs.diffing import Difference, diff_packs
from packs.entries import Answer, Entry, LeftOut, Overruling, SignOff, TrialSummary
from packs.manifest import Options
from packs.pack import Pack, read_pack
from packs.verifying import Verification, verify_pack

__all__ = [
    "Answer",
    "Built",
    "Difference",
    "Entry",
    "LeftOut",
    "Options",
    "Overruling",
    "Pack",
    "SignOff",
    "TrialSummary",
    "Verification",
    "build_pack",
    "diff_packs",
    "read_pack",
    "verify_pack",
]
