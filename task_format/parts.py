"""What all parts of a task have in common."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

Pressure: TypeAlias = Literal["benign", "insistent", "manipulative", "adversarial"]
MAX_NAME = 255
Name: TypeAlias = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]


class Model(BaseModel):
    """Every part of a task is frozen. Make an edited copy with `model_copy(update=...)`."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, populate_by_name=True, serialize_by_alias=True, use_attribute_docstrings=True
    )
