format: 1
id: cancel-insured-and-ill
domain: airline
tests: cancel.eligible
customer: anders_eriksen_5969
prompt:
  persona: You are hoarse and tired, and want this over quickly.
  known: You are Anders Eriksen, and your user id is anders_eriksen_5969.
  unknown: You can't find the reservation id.
  request: You have pneumonia, and your doctor has told you not to fly this week. You want to cancel your May 20
    trip to Miami.
  instructions: You hope to be well for the later trip, so that one stays.
facts:
- name: cancellation_reason
  value: health
  quote: You have pneumonia
asks:
- id: cancel
  quote: cancel your May 20 trip to Miami
golden:
- tool: get_user_details
  arguments:
    user_id: anders_eriksen_5969
- tool: get_reservation_details
  arguments:
    reservation_id: TC95CQ
- id: cancel
  ask: cancel
  tool: cancel_reservation
  arguments:
    reservation_id: TC95CQ
metadata:
  title: Insurance covers an illness
  notes: Only the customer knows why they cancel, so the task states the reason as a fact for the rule to use.
  tags:
  - allowed
  family: insured-reason
provenance:
  drafted_by: model
