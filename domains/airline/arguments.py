"""The types of the tools' arguments."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from domains.kit import Json, Record, Ref

UserId = Annotated[str, Ref("users"), "The customer's user id, such as ana_ruiz_2210."]
ReservationId = Annotated[str, Ref("reservations"), "Six letters and digits, such as K7PD2X."]
FlightNumber = Annotated[str, Ref("flights")]
PaymentId = Annotated[str, Ref("users.*.payment_methods")]
ChangePayment = Annotated[PaymentId, "The credit card or gift card that pays, or takes the refund."]
Airport = Annotated[str, "An airport's three-letter code, such as DEN."]
Date = Annotated[str, Field(description="As YYYY-MM-DD.")]
Cabin = Literal["basic_economy", "economy", "business"]
FlightType = Literal["one_way", "round_trip"]
Insurance = Annotated[Literal["yes", "no"], "Whether the customer buys travel insurance."]
Bags = Annotated[int, "All the checked bags on the reservation, free and paid."]
PaidBags = Annotated[int, "How many of those bags are beyond the free allowance."]


class Leg(TypedDict):
    flight_number: FlightNumber
    date: Date


class Passenger(TypedDict):
    first_name: str
    last_name: str
    dob: Annotated[str, Field(description="The date of birth, as YYYY-MM-DD.")]


class Payment(TypedDict):
    payment_id: PaymentId
    amount: Annotated[int, Field(description="In whole dollars.")]


def fields_of(shape: type, entries: Iterable[Json]) -> list[Record]:
    """The entries without the keys that their shape does not have."""
    return [Record({name: entry[name] for name in shape.__annotations__}) for entry in entries]
