from typing import Annotated, Literal

from domains.kit.common_tools import transfer_to_human_agents  # noqa: F401
from goldsmith import NotFound, Ref, tool

LineId = Annotated[str, Ref("lines")]
PRICES = {"basic": 10.5, "plus": 24.75}


@tool("read")
def find_user(db, email: str):
    """Find a customer by email."""
    for user in db.users.where(email=email).values():
        return user
    raise NotFound("user", email)


@tool("read")
def get_line(db, line_id: LineId):
    """Look at a line."""
    return db.lines[line_id]


@tool("write", says="Change the plan of {line_id} to {plan}")
def change_plan(db, line_id: LineId, plan: Literal["basic", "plus"]):
    """Change a line's plan."""
    db.lines.edit(line_id).update(plan=plan, price=PRICES[plan])
    return db.lines[line_id]


@tool("write", says="Add {extras} to {line_id}")
def add_extras(db, line_id: LineId, extras: list[Literal["roaming", "voicemail"]]):
    """Add extras to a line."""
    db.lines.edit(line_id).extras += extras
    return db.lines[line_id]


@tool("write", actor="customer", says="Turn flight mode off on {line_id}")
def turn_flight_mode_off(db, line_id: LineId):
    """Turn flight mode off on your phone."""
    db.lines.edit(line_id).flight_mode = False
    return "Flight mode is off."


@tool("setup")
def turn_flight_mode_on(db, line_id: LineId):
    db.lines.edit(line_id).flight_mode = True


@tool("setup")
def has_signal(db, line_id: LineId):
    return not db.lines[line_id].flight_mode
