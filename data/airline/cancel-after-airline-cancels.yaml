format: 1
id: cancel-after-airline-cancels
domain: airline
tests: compensation.asked
customer: talia_salazar_5526
prompt:
  persona: You are resigned rather than cross, and have decided to stay at home.
  known: You are Talia Salazar, and your user id is talia_salazar_5526.
  request: A text told you that tomorrow’s flight out of San Francisco is off. You want to cancel the whole of reservation
    MG8JAX.
  instructions: The refund is all that you are after.
asks:
- id: cancel
  quote: cancel the whole of reservation MG8JAX
golden:
- tool: get_user_details
  arguments:
    user_id: talia_salazar_5526
- tool: get_reservation_details
  arguments:
    reservation_id: MG8JAX
- tool: get_flight_status
  arguments:
    flight_number: GS119
    date: '2024-05-16'
- id: cancel
  ask: cancel
  tool: cancel_reservation
  arguments:
    reservation_id: MG8JAX
metadata:
  title: The airline cancelled a flight first
  tags:
  - allowed
provenance:
  drafted_by: model
