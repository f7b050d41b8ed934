"""The formats that a pack exports to. Each is a file or a folder, registered here."""

from packs.formats import hugging_face, inspect_ai, tau2, tolokaforge
from packs.formats.format import Format
from packs.formats.rl import packages

FORMATS: dict[str, Format] = {
    "tau2": tau2.TAU2,
    "inspect": inspect_ai.INSPECT,
    "tolokaforge": tolokaforge.TOLOKAFORGE,
    "verifiers": packages.VERIFIERS,
    "openenv": packages.OPENENV,
    "jsonl": hugging_face.JSON_LINES,
    "parquet": hugging_face.PARQUET,
}
