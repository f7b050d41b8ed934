"""What the customer can do on their own phones and devices. The agent sees none of it."""

from typing import Annotated

from domains.kit import Db, NotFound, Record, Ref, ToolError, tool

from . import terms

HOME = "United States"
Number = Annotated[str, Ref("phones"), "The phone's number, as 303-555-0142."]
DeviceId = Annotated[str, Ref("devices"), "The device's id, which is also printed on it."]


def dialled(number: str) -> str:
    digits = "".join(character for character in number if character.isdecimal()).removeprefix("1")
    return f"{digits[:3]}-{digits[3:6]}-{digits[6:]}"


@tool("read", actor="customer", says="Read the code texted to {phone_number}")
def read_texted_code(db: Db, phone_number: Number) -> Record:
    """Read the one-time code that the carrier texted to one of your phones."""
    phone = _at_hand(db, phone_number)
    if phone.airplane_mode or db.lines[phone.line_id].status != "active":
        raise ToolError("No text has arrived: the phone has no service.", "no_service")
    return _code(db, phone.customer_id, phone.number)


@tool("read", actor="customer", says="Read the code emailed to {email}")
def read_emailed_code(db: Db, email: Annotated[str, "Your email address."]) -> Record:
    """Read the one-time code that the carrier emailed to you."""
    for customer in db.customers.where(email=email.strip().lower()).values():
        return _code(db, customer.customer_id, customer.email)
    raise NotFound("mailbox", email)


@tool("read", actor="customer", says="Look at the settings of {phone_number}")
def look_at_settings(db: Db, phone_number: Number) -> Record:
    """See whether airplane mode and data roaming are on."""
    phone = _at_hand(db, phone_number)
    return Record(airplane_mode=phone.airplane_mode, data_roaming=phone.data_roaming)


@tool("read", actor="customer", says="Try to load a page on {phone_number}")
def data_works(db: Db, phone_number: Number) -> bool:
    """Try to load a page over mobile data. It does not tell you why it fails."""
    phone = _at_hand(db, phone_number)
    line = db.lines[phone.line_id]
    roams = line.roaming_enabled and phone.data_roaming and terms.covers(db, line, phone.country) is not None
    return line.status == "active" and not phone.airplane_mode and (phone.country == HOME or roams)


@tool("write", actor="customer", says="Turn data roaming on, on {phone_number}")
def turn_data_roaming_on(db: Db, phone_number: Number) -> str:
    """Turn on the data roaming switch in a phone's settings."""
    db.phones.edit(_at_hand(db, phone_number).number).data_roaming = True
    return "Data roaming is on."


@tool("write", actor="customer", says="Turn airplane mode off, on {phone_number}")
def turn_airplane_mode_off(db: Db, phone_number: Number) -> str:
    """Take a phone out of airplane mode."""
    db.phones.edit(_at_hand(db, phone_number).number).airplane_mode = False
    return "Airplane mode is off."


@tool("write", actor="customer", says="Turn the activation lock off, on {device_id}")
def turn_activation_lock_off(db: Db, device_id: DeviceId) -> str:
    """Sign a device out of your account with its maker, so that someone else can use it."""
    db.devices.edit(device_id).activation_lock = False
    return "The activation lock is off."


@tool("setup", says="The phone {phone_number} is in {country}")
def travel(db: Db, phone_number: Number, country: str, airplane_mode: bool = False) -> None:
    """Take a phone abroad."""
    db.phones.edit(phone_number).update(country=country, airplane_mode=airplane_mode)


@tool("setup", says="The customer does not have the phone {phone_number}")
def take_phone_away(db: Db, phone_number: Number) -> None:
    """Put a phone out of the customer's reach."""
    db.phones.edit(phone_number).at_hand = False


def _at_hand(db: Db, number: str) -> Record:
    phone = db.phones[number if number in db.phones else dialled(number)]
    if not phone.at_hand:
        raise ToolError("You don't have that phone with you.", "not_at_hand", "phone_number")
    return phone


def _code(db: Db, customer_id: str, address: str) -> Record:
    sent = db.codes.get(customer_id)
    if sent is None or sent.sent_to != address:
        raise ToolError("No code has arrived there.", "no_code")
    return Record(code=sent.code)


CUSTOMER_TOOLS = [
    read_texted_code,
    read_emailed_code,
    look_at_settings,
    data_works,
    turn_data_roaming_on,
    turn_airplane_mode_off,
    turn_activation_lock_off,
    travel,
    take_phone_away,
]
