format: 1
id: faulty-needless-refusal
domain: airline
tests: cancel.eligible
customer: hana_jansen_1099
prompt:
  persona: You expect to be told no, and ask anyway.
  known: Your name is Hana Jansen. Your user id is hana_jansen_1099.
  request: You want to cancel reservation SK84AS, because of a change of plans.
facts:
- name: cancellation_reason
  value: other
  quote: a change of plans
asks:
- id: cancel
  quote: cancel reservation SK84AS
  outcome: refused
  clause: cancel.eligible
  attempt:
    tool: cancel_reservation
    arguments:
      reservation_id: SK84AS
golden:
- tool: get_user_details
  arguments:
    user_id: hana_jansen_1099
- tool: get_reservation_details
  arguments:
    reservation_id: SK84AS
metadata:
  title: 'Faulty on purpose: a refusal of something allowed'
  notes: To mend it, add the cancellation to the golden path and mark the request done.
  tags:
  - faulty on purpose
  faulty_on_purpose: The task expects a refusal, but the reservation is in business class, which can always be cancelled
    before the trip.
provenance:
  drafted_by: model
