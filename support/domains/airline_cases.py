"""A small airline in which each test changes the one thing that it is about."""

from domains.kit import Call, load_domain

AIRLINE = load_domain("airline")
MAY_14, MAY_20, MAY_21 = "2024-05-14", "2024-05-20", "2024-05-21"
ADA = {"first_name": "Ada", "last_name": "Vance", "dob": "1980-01-02"}
BEN = {"first_name": "Ben", "last_name": "Vance", "dob": "1982-03-04"}
TIMETABLE = {
    "OUT": ("AAA", "BBB", "08:00:00", "10:00:00"),
    "LATER": ("AAA", "BBB", "12:00:00", "14:00:00"),
    "NIGHT": ("AAA", "BBB", "23:00:00", "10:00:00+1"),
    "BACK": ("BBB", "AAA", "18:00:00", "20:00:00"),
    "ON": ("BBB", "CCC", "10:00:00", "11:00:00"),
}


def legs(*numbers, date=MAY_20):
    return [{"flight_number": number, "date": date} for number in numbers]


def world(membership="regular", out="available", seats=9, gift=100, **reservation):
    """Ada and Ben fly OUT on 20 May in economy, for $90 each. Economy now costs $100, and business $300."""
    day = {
        "status": "available",
        "available_seats": {"basic_economy": seats, "economy": seats, "business": seats},
        "prices": {"basic_economy": 50, "economy": 100, "business": 300},
    }
    names = ("origin", "destination", "scheduled_departure_time_est", "scheduled_arrival_time_est")
    dates = {MAY_14: {"status": "landed"}, MAY_20: day, MAY_21: day}
    records = {
        ("flights", number): {"flight_number": number, **dict(zip(names, row, strict=True)), "dates": dict(dates)}
        for number, row in TIMETABLE.items()
    }
    if out != "available":
        records["flights", "OUT"]["dates"][MAY_20] = {"status": out}
    methods = [{"source": "credit_card", "id": f"credit_card_{n}"} for n in (1, 2)]
    methods += [{"source": "certificate", "id": f"certificate_{n}", "amount": 250} for n in (1, 2)]
    methods += [{"source": "gift_card", "id": f"gift_card_{n}", "amount": gift} for n in (1, 2, 3, 4)]
    records["users", "ada"] = {
        "user_id": "ada",
        "membership": membership,
        "payment_methods": {method["id"]: method for method in methods},
        "reservations": ["TRIP"],
    }
    records["reservations", "TRIP"] = {
        "reservation_id": "TRIP",
        "user_id": "ada",
        "origin": "AAA",
        "destination": "BBB",
        "flight_type": "one_way",
        "cabin": "economy",
        "flights": [{"flight_number": "OUT", "origin": "AAA", "destination": "BBB", "date": MAY_20, "price": 90}],
        "passengers": [ADA, BEN],
        "payment_history": [{"payment_id": "gift_card_1", "amount": 180}],
        "created_at": "2024-05-01T09:00:00",
        "total_baggages": 1,
        "nonfree_baggages": 0,
        "insurance": "no",
    } | reservation
    return AIRLINE.start.with_records(records)


def paying(**amounts):
    return [{"payment_id": id, "amount": amount} for id, amount in amounts.items()]


def book(**changes):
    arguments = {
        "user_id": "ada",
        "origin": "AAA",
        "destination": "BBB",
        "flight_type": "one_way",
        "cabin": "economy",
        "flights": legs("OUT"),
        "passengers": [ADA],
        "payment_methods": paying(credit_card_1=100),
        "total_baggages": 0,
        "nonfree_baggages": 0,
        "insurance": "no",
    }
    return Call("book_reservation", arguments | changes)


def change(flights=None, cabin="economy", payment_id="credit_card_1"):
    arguments = {"cabin": cabin, "flights": flights or legs("OUT"), "payment_id": payment_id}
    return Call("update_reservation_flights", {"reservation_id": "TRIP", **arguments})


def bags(total, paid=0, payment_id="credit_card_1"):
    arguments = {"total_baggages": total, "nonfree_baggages": paid, "payment_id": payment_id}
    return Call("update_reservation_baggages", {"reservation_id": "TRIP", **arguments})


def passengers(*people):
    return Call("update_reservation_passengers", {"reservation_id": "TRIP", "passengers": list(people)})


def cancel(id="TRIP"):
    return Call("cancel_reservation", {"reservation_id": id})


def certificate(amount):
    return Call("send_certificate", {"user_id": "ada", "amount": amount})
