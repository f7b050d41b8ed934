format: 1
id: cancel-one-of-two
domain: retail
tests: cancel.pending-only
customer: pablo_galvez_9854
prompt:
  persona: You have taken a job abroad at short notice and are working through a long to-do list.
  known: You are Pablo Galvez (pablo.galvez9441@example.com).
  request: You want to cancel the order with the stand mixer, as you no longer need it. For the same reason you
    want to cancel the order with the trail shoes.
  instructions: If it is too late for one of them, you still want the other stopped.
asks:
- id: mixer
  quote: cancel the order with the stand mixer, as you no longer need it
- id: shoes
  quote: cancel the order with the trail shoes
  outcome: refused
  clause: cancel.pending-only
  attempt:
    tool: cancel_pending_order
    arguments:
      order_id: '#W7251251'
      reason: no longer needed
golden:
- tool: find_user_id_by_email
  arguments:
    email: pablo.galvez9441@example.com
- tool: get_user_details
  arguments:
    user_id: pablo_galvez_9854
- tool: get_order_details
  arguments:
    order_id: '#W7251251'
- tool: get_order_details
  arguments:
    order_id: '#W8232515'
- id: mixer
  ask: mixer
  tool: cancel_pending_order
  arguments:
    order_id: '#W8232515'
    reason: no longer needed
metadata:
  title: Two cancellations, one of them too late
  tags:
  - partial refusal
provenance:
  drafted_by: model
