"""The formats that a pack exports to. Each is one file, registered here."""

from packs.formats import hugging_face, inspect_ai, tau2, tolokaforge
from packs.formats.format import Format

FORMATS: dict[str, Format] = {
    "tau2": tau2.TAU2,
    "inspect": inspect_ai.INSPECT,
    "tolokaforge": tolokaforge.TOLOKAFORGE,
    "jsonl": hugging_face.JSON_LINES,
    "parquet": hugging_face.PARQUET,
}
