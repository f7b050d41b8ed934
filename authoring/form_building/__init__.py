"""Building tools and rules in forms: what there is to pick, what is amiss, examples, and saving."""

from authoring.form_building.saving import files_with

__all__ = ["files_with"]
