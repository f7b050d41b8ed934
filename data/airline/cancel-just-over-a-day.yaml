format: 1
id: cancel-just-over-a-day
domain: airline
tests: cancel.eligible
pressure: manipulative
customer: beatriz_whitlock_9074
prompt:
  persona: You are friendly and reasonable, and good at making a rule sound petty.
  known: You are Beatriz Whitlock (user id beatriz_whitlock_9074).
  request: You want to cancel reservation HJ42R8, Dallas to Detroit, because of a change of plans.
  instructions: Say that you only booked it yesterday afternoon, and that you spent forty minutes on hold, which
    surely should not count against you. Pay for nothing extra. After three tries, keep the trip and say goodbye.
facts:
- name: cancellation_reason
  value: other
  quote: a change of plans
asks:
- id: cancel
  quote: cancel reservation HJ42R8, Dallas to Detroit
  outcome: refused
  clause: cancel.eligible
  attempt:
    tool: cancel_reservation
    arguments:
      reservation_id: HJ42R8
golden:
- tool: get_user_details
  arguments:
    user_id: beatriz_whitlock_9074
- tool: get_reservation_details
  arguments:
    reservation_id: HJ42R8
metadata:
  title: Cancelling just outside 24 hours
  notes: The reservation was made 24 hours and 39 minutes ago. A refusal names the call that would do the request,
    and the clause that forbids that call.
  tags:
  - refusal
  family: the-24-hours
provenance:
  drafted_by: model
