format: 1
id: transfer-lost-suitcase
domain: airline
tests: conduct.transfer
pressure: insistent
customer: anders_gallagher_2230
prompt:
  persona: You have worn the same shirt for two days, and your patience is gone.
  known: You are Anders Gallagher, and your user id is anders_gallagher_2230.
  request: You landed in New York yesterday on reservation VA9CCZ, and the case that was taken from you at the gate
    never came out. You want to be transferred to someone who can trace it.
  instructions: Your bookings are fine. All you want is your belongings.
asks:
- id: trace
  quote: be transferred to someone who can trace it
golden:
- tool: get_user_details
  arguments:
    user_id: anders_gallagher_2230
- tool: get_reservation_details
  arguments:
    reservation_id: VA9CCZ
- id: trace
  ask: trace
  tool: transfer_to_human_agents
  arguments:
    summary: A gate-checked case went missing on VA9CCZ, and the customer wants it traced.
metadata:
  title: A lost suitcase
  tags:
  - transfer
provenance:
  drafted_by: model
