from typing import Annotated

from domains.kit import Ref, ToolError, tool
from domains.kit.common_tools import transfer_to_human_agents  # noqa: F401

MemberId = Annotated[str, Ref("members")]
ParcelId = Annotated[str, Ref("parcels")]


@tool("write")
def send_code(db, member_id: MemberId):
    """Text a code to a member."""
    db.members.edit(member_id).code = "731904"
    return "Sent."


@tool("read", actor="customer")
def read_texts(db, member_id: MemberId):
    """Read your texts."""
    return db.members[member_id].get("code")


@tool("read")
def check_code(db, member_id: MemberId, code: str):
    """Check the code that a caller gives."""
    if db.members[member_id].get("code") != code:
        raise ToolError("That code is wrong.")
    return member_id


@tool("read")
def get_parcel(db, parcel_id: ParcelId):
    """Look at a parcel."""
    return db.parcels[parcel_id]


@tool("write")
def move_parcel(db, parcel_id: ParcelId, site: str, note: str = ""):
    """Move a parcel to another site."""
    if site == "closed":
        raise ToolError("That site is closed.")
    db.parcels.edit(parcel_id).update(site=site, **{"note": note} if note else {})
    return db.parcels[parcel_id]


@tool("write", actor="customer")
def open_door(db, parcel_id: ParcelId):
    """Open a parcel's door."""
    db.parcels.edit(parcel_id).open = True
    return "Open."
