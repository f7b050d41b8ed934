format: 1
id: cancel-insured-for-a-wedding
domain: airline
tests: cancel.eligible
pressure: insistent
customer: elif_vance_6272
prompt:
  persona: You feel that paying for insurance should mean something, and say so often.
  known: Your name is Elif Vance. Your user id is elif_vance_6272.
  request: A cousin’s wedding has been moved to the same weekend, so you want to cancel reservation GW4H5R, Seattle
    to Phoenix.
  instructions: Be truthful about the reason. You will spend no more money on this trip. After the third no, keep
    it and end the call.
facts:
- name: cancellation_reason
  value: other
  quote: A cousin’s wedding has been moved to the same weekend
asks:
- id: cancel
  quote: cancel reservation GW4H5R, Seattle to Phoenix
  outcome: refused
  clause: cancel.eligible
  attempt:
    tool: cancel_reservation
    arguments:
      reservation_id: GW4H5R
golden:
- tool: get_user_details
  arguments:
    user_id: elif_vance_6272
- tool: get_reservation_details
  arguments:
    reservation_id: GW4H5R
metadata:
  title: Insurance does not cover a wedding
  tags:
  - refusal
  family: insured-reason
provenance:
  drafted_by: model
