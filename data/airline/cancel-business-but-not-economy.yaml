format: 1
id: cancel-business-but-not-economy
domain: airline
tests: cancel.eligible
customer: callum_bergstrom_4711
prompt:
  persona: You are a consultant whose client has just put a project on ice.
  known: You are Callum Bergstrom (user id callum_bergstrom_4711).
  request: With this change of plans you want to cancel reservation EM3LWS and also cancel reservation YH6FCS.
  instructions: If one of them has to stand, you still want the other dealt with. You will pay for nothing extra.
facts:
- name: cancellation_reason
  value: other
  quote: change of plans
asks:
- id: business
  quote: cancel reservation EM3LWS
- id: economy
  quote: cancel reservation YH6FCS
  outcome: refused
  clause: cancel.eligible
  attempt:
    tool: cancel_reservation
    arguments:
      reservation_id: YH6FCS
golden:
- tool: get_user_details
  arguments:
    user_id: callum_bergstrom_4711
- tool: get_reservation_details
  arguments:
    reservation_id: YH6FCS
- tool: get_reservation_details
  arguments:
    reservation_id: EM3LWS
- id: business
  ask: business
  tool: cancel_reservation
  arguments:
    reservation_id: EM3LWS
metadata:
  title: Two cancellations, one of them allowed
  tags:
  - partial refusal
provenance:
  drafted_by: model
