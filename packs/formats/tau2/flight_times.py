"""Fitting the airline's data to τ²'s model of it, which wants two times on each date that is under way or over."""

from collections.abc import Mapping

from basics.values import Json, thaw
from domains.airline.itineraries import moment

_TIMES_BY_STATUS = {
    "landed": ("actual_departure_time_est", "actual_arrival_time_est"),
    "flying": ("actual_departure_time_est", "estimated_arrival_time_est"),
    "on time": ("estimated_departure_time_est", "estimated_arrival_time_est"),
    "delayed": ("estimated_departure_time_est", "estimated_arrival_time_est"),
}


def with_flight_times(flights: Mapping[str, Json]) -> Json:
    """Return the flights with the scheduled time wherever one is missing. No tool of τ²'s shows these times."""
    completed = thaw(flights)
    for flight in completed.values():
        for date, day in flight["dates"].items():
            if day["status"] in _TIMES_BY_STATUS:
                departure, arrival = _TIMES_BY_STATUS[day["status"]]
                day.setdefault(departure, moment(date, flight["scheduled_departure_time_est"]).isoformat())
                day.setdefault(arrival, moment(date, flight["scheduled_arrival_time_est"]).isoformat())
    return completed
