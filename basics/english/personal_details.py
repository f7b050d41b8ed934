"""What the name of a field says about the personal details in it."""

import re
from typing import Literal, TypeAlias

Detail: TypeAlias = Literal["first name", "last name", "full name", "email", "street", "birth date", "number"]
"""A `number` is any code that points to a person: a phone, a postcode, a card or a licence."""

_FIELD_ENDINGS: dict[Detail, str] = {
    "first name": "(?:first|given|middle|fore)_?name",
    "last name": "(?:last|family|sur)_?name",
    "full name": "(?:full|customer|member|contact|holder|owner|patient|guest|passenger|client)_?name",
    "email": "email(?:_address)?",
    "street": r"(?:address|street)(?:_?line)?_?\d?",
    "birth date": "dob|born|birthday|birth_?date|date_of_birth",
    "number": (
        "(?:(?:tele)?phone|mobile|zip|post(?:al)?_?code|ssn|iban|passport|licen[cs]e|pin|last_four)(?:_?(?:number|no|code))?"
        "|(?:card|account|routing|social_security)_(?:number|no)"
    ),
}


def detail_named(field: str, is_of_a_person: bool) -> Detail | None:
    """Return the personal detail that a field such as `home_phone` holds. A bare `name` may be a product's."""
    if field == "name":
        return "full name" if is_of_a_person else None
    for detail, ending in _FIELD_ENDINGS.items():
        if re.search(rf"(?:^|_)(?:{ending})$", field):
            return detail
    return None
