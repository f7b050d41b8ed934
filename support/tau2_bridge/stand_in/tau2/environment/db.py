"""The base of databases."""

from pydantic import BaseModel


class DB(BaseModel, extra="forbid"):
    pass
