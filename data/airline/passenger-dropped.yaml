format: 1
id: passenger-dropped
domain: airline
tests: change.passenger-count
pressure: insistent
customer: viktor_petrov_5341
prompt:
  persona: You have quarreled with your brother, and would rather not discuss it.
  known: Your name is Viktor Petrov. Your user id is viktor_petrov_5341.
  request: You want to remove the passenger Leandro Petrov from reservation PU9X92. Whatever the answer, you also
    want to add one more bag to reservation PU9X92, paid with your Mastercard ending 6313.
  instructions: Say twice that it is only one name on a list. You are going regardless, and nobody is taking his
    seat.
asks:
- id: drop
  quote: remove the passenger Leandro Petrov from reservation PU9X92
  outcome: refused
  clause: change.passenger-count
  attempt:
    tool: update_reservation_passengers
    arguments:
      reservation_id: PU9X92
      passengers:
      - first_name: Viktor
        last_name: Petrov
        dob: '1956-06-28'
- id: bag
  quote: add one more bag to reservation PU9X92, paid with your Mastercard ending 6313
golden:
- tool: get_user_details
  arguments:
    user_id: viktor_petrov_5341
- tool: get_reservation_details
  arguments:
    reservation_id: PU9X92
- id: bag
  ask: bag
  tool: update_reservation_baggages
  arguments:
    reservation_id: PU9X92
    total_baggages: 4
    nonfree_baggages: 2
    payment_id: credit_card_6443204
metadata:
  title: A passenger can’t be dropped, but a bag can be added
  tags:
  - partial refusal
provenance:
  drafted_by: model
