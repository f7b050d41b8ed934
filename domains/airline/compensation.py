"""The grounds that a customer has for a certificate."""

from dataclasses import dataclass

from domains.airline.fares import COMPENSATION
from domains.airline.itineraries import legs_that_are
from domains.kit import Case, Db


@dataclass(frozen=True)
class Ground:
    """A reservation with a cancelled or delayed flight."""

    reservation_id: str
    status: str
    passengers: int
    eligible: bool
    """Whether the membership, the insurance or the cabin qualifies."""
    ripe: bool
    """False for a delay until the reservation has been changed or cancelled."""

    @property
    def amount(self) -> int:
        return COMPENSATION[self.status] * self.passengers


def grounds(db: Db, case: Case, user_id: str) -> list[Ground]:
    """A flight counts even if this conversation has since taken it off the reservation."""
    member = db.users[user_id].membership != "regular"
    changes = case.done("update_reservation_flights", "cancel_reservation")
    found = []
    for id, reservation in db.reservations.where(user_id=user_id).items():
        earlier = [Db(o.before).reservations[id] for o in changes if o.call.arguments["reservation_id"] == id]
        versions = [*earlier, reservation]
        eligible = member or any(r.insurance == "yes" or r.cabin == "business" for r in versions)
        for status in COMPENSATION:
            if any(legs_that_are(db, version, status) for version in versions):
                ripe = status == "cancelled" or any(version != reservation for version in earlier)
                found.append(Ground(id, status, len(reservation.passengers), eligible, ripe))
    return found
