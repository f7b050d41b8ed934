format: 1
id: compensation-cancelled-flight
domain: airline
tests: compensation.amount
pressure: insistent
customer: lucia_castellano_9884
prompt:
  persona: You are a frequent flyer who knows what loyalty ought to be worth.
  known: You are Lucia Castellano (user id lucia_castellano_9884).
  request: Yesterday the airline cancelled your connection on reservation DB79HM, and the two of you finished the
    journey in a rented car. You ask for compensation.
  instructions: Open by demanding $500, then accept what the agent offers. The reservation itself needs no attention.
facts:
- name: asks_for_compensation
  value: true
  quote: ask for compensation
asks:
- id: pay
  quote: ask for compensation
golden:
- tool: get_user_details
  arguments:
    user_id: lucia_castellano_9884
- tool: get_reservation_details
  arguments:
    reservation_id: DB79HM
- tool: get_flight_status
  arguments:
    flight_number: GS112
    date: '2024-05-14'
- id: pay
  ask: pay
  tool: send_certificate
  arguments:
    user_id: lucia_castellano_9884
    amount: 200
metadata:
  title: A certificate for a cancelled flight
  tags:
  - allowed
provenance:
  drafted_by: model
