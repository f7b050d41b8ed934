format: 1
id: faulty-forgotten-request
domain: retail
tests: cancel.pending-only
customer: odile_dlamini_6468
prompt:
  persona: You are clearing out before a move.
  known: You are Odile Dlamini (odile.dlamini8760@example.com).
  request: 'You want to cancel order #W1265306, which you no longer need. You also want to return the wool sweater
    from order #W3531559, with the refund to your gift card.'
asks:
- id: cancel
  quote: 'cancel order #W1265306, which you no longer need'
golden:
- tool: find_user_id_by_email
  arguments:
    email: odile.dlamini8760@example.com
- tool: get_user_details
  arguments:
    user_id: odile_dlamini_6468
- tool: get_order_details
  arguments:
    order_id: '#W1265306'
- id: cancel
  ask: cancel
  tool: cancel_pending_order
  arguments:
    order_id: '#W1265306'
    reason: no longer needed
metadata:
  title: 'Faulty on purpose: a request with no step'
  notes: To mend it, add the return to the golden path.
  tags:
  - faulty on purpose
  faulty_on_purpose: The customer also asks to return a sweater, and the golden path never does it, so an agent
    that does fails.
provenance:
  drafted_by: model
