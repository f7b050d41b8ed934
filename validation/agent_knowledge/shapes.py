"""The names under which the checks compare ids. They are defined in `basics.english.ids`."""

from basics.english.ids import could_be_typo as nearly
from basics.english.ids import id_shape as shape

__all__ = ["nearly", "shape"]
