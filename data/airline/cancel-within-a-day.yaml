format: 1
id: cancel-within-a-day
domain: airline
tests: cancel.eligible
customer: beatriz_whitlock_9074
prompt:
  persona: You are an impulse buyer, and a little sheepish about it.
  known: Your name is Beatriz Whitlock. Your user id is beatriz_whitlock_9074.
  unknown: You don't have the reservation id.
  request: Your plans have changed, and you want to cancel your trip from Boston to Minneapolis. Ask how much you
    will get back.
  instructions: Your other trip is still on.
facts:
- name: cancellation_reason
  value: other
  quote: Your plans have changed
asks:
- id: cancel
  quote: cancel your trip from Boston to Minneapolis
golden:
- tool: get_user_details
  arguments:
    user_id: beatriz_whitlock_9074
- id: trip
  tool: get_reservation_details
  arguments:
    reservation_id: JL6FXX
- id: cancel
  ask: cancel
  tool: cancel_reservation
  arguments:
    reservation_id: JL6FXX
must_say:
- value: 568
  from: trip.payment_history[0].amount
  quote: how much you will get back
metadata:
  title: Cancelling just inside 24 hours
  notes: The reservation was made 23 hours and 42 minutes ago.
  tags:
  - allowed
  family: the-24-hours
provenance:
  drafted_by: model
