"""Domains that are made of forms alone, for tests."""

import json
import shutil
from pathlib import Path

from domains.kit import load_domain
from domains.kit.loading import FORMS_FILE


def banking_in_forms(parent: Path) -> Path:
    """Write the banking domain with none of its Python, and return the folder. Its identity comes from a form too."""
    original, folder = load_domain("banking").folder, parent / "bank"
    folder.mkdir()
    for name in ("policy.md", "db.json", "schema.json"):
        shutil.copy(original / name, folder)
    shutil.copy(Path(__file__).parent / "banking_in_forms" / FORMS_FILE, folder)
    settings = (original / "domain.toml").read_text().replace("format = 1", "format = 2")
    without_identity = settings[: settings.index("[[identity]]")] + settings[settings.index("[tables]") :]
    (folder / "domain.toml").write_text(without_identity)
    return folder


_SETTINGS = """\
format = 2
name = "gym"
clock = 2025-03-12T11:00:00
customers = "members"

[tables]
members = { noun = "member" }
bookings = { noun = "booking", owner = "member_id" }
classes = { noun = "class" }
"""
_POLICY = """\
# Gym policy

- [identity.first] Find the member by name and birthday first.
- [cancel.notice] A booking can be cancelled until 2 days before its class, or at any time by an injured member.
- [cancel.refund] The refund is 90% of the price.
- [credit.floor] Credit never falls below zero.
"""
GYM_DATA = {
    "members": {
        "m1": {"member_id": "m1", "name": "Ada Roy", "born": "1990-03-13", "credit": 0.1, "tags": ["early"]},
        "m2": {"member_id": "m2", "name": "Bo Lind", "born": "1985-01-02", "credit": 40, "tags": []},
    },
    "classes": {
        "c1": {"class_id": "c1", "name": "Yoga", "date": "2025-03-13", "price": 12.5},
        "c2": {"class_id": "c2", "name": "Boxing", "date": "2025-03-20", "price": 20},
    },
    "bookings": {
        "b1": {"booking_id": "b1", "member_id": "m1", "class_id": "c1", "status": "booked"},
        "b2": {"booking_id": "b2", "member_id": "m1", "class_id": "c2", "status": "booked"},
        "b3": {"booking_id": "b3", "member_id": "m2", "class_id": "c2", "status": "booked"},
        "b4": {"booking_id": "b4", "member_id": "m2", "class_id": "c1", "status": "attended"},
    },
}
_GYM_SCHEMA = {
    "properties": {
        "bookings": {
            "additionalProperties": {
                "properties": {
                    "member_id": {"type": "string", "x-ref": "members"},
                    "class_id": {"type": "string", "x-ref": "classes"},
                    "status": {"type": "string", "enum": ["attended", "booked", "cancelled"]},
                }
            }
        }
    }
}
CANCEL = {
    "name": "cancel_booking",
    "description": "Cancel a booking, and add the refund to the member's credit.",
    "says": "Cancel {booking_id}",
    "arguments": [{"name": "booking_id", "type": "record", "table": "bookings"}, {"name": "refund", "type": "amount"}],
    "refusals": [{"when": "booking.status != 'booked'"}],
    "effects": [
        {"do": "set", "on": "booking", "fields": {"status": "'cancelled'"}},
        {"do": "add", "on": "record('members', booking.member_id)", "fields": {"credit": "refund"}},
    ],
}
NOTICE = {
    "name": "notice",
    "clause": "cancel.notice",
    "on": ["cancel_booking"],
    "require": "days_until(record('classes', booking.class_id).date) >= 2 || facts.injured == true",
}
REFUND = {
    "name": "refund",
    "clause": "cancel.refund",
    "kind": "derived",
    "on": ["cancel_booking"],
    "argument": "refund",
    "value": "rounded(percent(90, record('classes', booking.class_id).price), 2)",
}
INJURED = {
    "name": "injured",
    "question": "Is the member injured?",
    "answers": [{"value": True, "words": ["injured"]}, {"value": False}],
    "silent": False,
}
GYM_FORMS = {"tools": [CANCEL], "rules": [NOTICE, REFUND], "facts": [INJURED]}


def gym(parent: Path, **forms: object) -> Path:
    """Write a small domain, and return its folder. Each keyword replaces a list of its forms."""
    folder = parent / "gym"
    folder.mkdir(exist_ok=True)
    (folder / "domain.toml").write_text(_SETTINGS)
    (folder / "policy.md").write_text(_POLICY)
    (folder / "db.json").write_text(json.dumps(GYM_DATA))
    (folder / "schema.json").write_text(json.dumps(_GYM_SCHEMA))
    (folder / FORMS_FILE).write_text(json.dumps({**GYM_FORMS, **forms}))
    return folder
