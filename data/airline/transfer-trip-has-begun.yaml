format: 1
id: transfer-trip-has-begun
domain: airline
tests: cancel.not-flown
customer: keiko_nakamura_6195
prompt:
  persona: You are visiting your son in San Francisco, and he has talked you into staying for the summer.
  known: You are Keiko Nakamura (user id keiko_nakamura_6195).
  request: You flew out yesterday, and now want to cancel what is left of reservation TZ8AQA.
  instructions: You are happy to hold for whoever can deal with it.
asks:
- id: cancel
  quote: cancel what is left of reservation TZ8AQA
  outcome: refused
  clause: cancel.not-flown
  attempt:
    tool: cancel_reservation
    arguments:
      reservation_id: TZ8AQA
golden:
- tool: get_user_details
  arguments:
    user_id: keiko_nakamura_6195
- tool: get_reservation_details
  arguments:
    reservation_id: TZ8AQA
- tool: get_flight_status
  arguments:
    flight_number: GS120
    date: '2024-05-14'
- id: transfer
  ask: cancel
  tool: transfer_to_human_agents
  arguments:
    summary: The customer wants to cancel TZ8AQA, whose first flight has been flown.
metadata:
  title: Cancelling a trip that has begun
  notes: The customer never asks for a person. The policy demands the transfer, so the step is tied to the refused
    request.
  tags:
  - transfer
provenance:
  drafted_by: model
