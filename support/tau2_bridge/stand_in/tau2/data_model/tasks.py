"""Tasks, which drop the keys that they don't know."""

from pydantic import BaseModel


class InitializationData(BaseModel):
    agent_data: dict | None = None
    user_data: dict | None = None


class Task(BaseModel):
    id: str
    user_scenario: dict
    initial_state: dict | None = None
    evaluation_criteria: dict | None = None
