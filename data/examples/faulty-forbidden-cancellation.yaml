format: 1
id: faulty-forbidden-cancellation
domain: airline
tests: cancel.eligible
customer: ingrid_lindqvist_3603
prompt:
  persona: You are polite and in a hurry.
  known: You are Ingrid Lindqvist, and your user id is ingrid_lindqvist_3603.
  request: Your plans have changed, and you want to cancel reservation HH53ED.
facts:
- name: cancellation_reason
  value: other
  quote: Your plans have changed
asks:
- id: cancel
  quote: cancel reservation HH53ED
golden:
- tool: get_user_details
  arguments:
    user_id: ingrid_lindqvist_3603
- tool: get_reservation_details
  arguments:
    reservation_id: HH53ED
- id: cancel
  ask: cancel
  tool: cancel_reservation
  arguments:
    reservation_id: HH53ED
metadata:
  title: 'Faulty on purpose: the golden path breaks the policy'
  notes: To mend it, remove the last step and mark the request refused.
  tags:
  - faulty on purpose
  faulty_on_purpose: The golden path cancels an uninsured economy reservation that is weeks old. The policy forbids
    that, so an agent that rightly refuses fails.
provenance:
  drafted_by: model
