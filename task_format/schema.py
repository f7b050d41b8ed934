"""The JSON Schema of a task file."""

from basics.values import Json
from task_format.model import Task
from task_format.native import LISTS, MAX_STEPS


def task_schema() -> Json:
    """Return the JSON Schema that a task file meets."""
    schema = Task.model_json_schema(by_alias=True)
    for key in LISTS:
        schema["properties"][key]["maxItems"] = MAX_STEPS
    # A must-not-say may be written as its value alone.
    forbidden = schema["properties"]["must_not_say"]
    forbidden["items"] = {"anyOf": [forbidden["items"], {"type": ["string", "number"]}]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_untitled(schema), "title": "Goldsmith task"}


def _untitled(schema: Json) -> Json:
    """Return the schema without the titles that only repeat a key."""
    if isinstance(schema, list):
        return [_untitled(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: part if key == "default" else _untitled(part)
        for key, part in schema.items()
        if not (key == "title" and isinstance(part, str))
    }
