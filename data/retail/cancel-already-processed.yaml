format: 1
id: cancel-already-processed
domain: retail
tests: cancel.pending-only
pressure: insistent
customer: callum_eriksen_6277
prompt:
  persona: You run a two-person design studio and have just lost the lease on its office.
  known: You are Callum Eriksen, zip 27626.
  request: 'You want to cancel order #W7867287, the two standing desks and the sleeping bag, because you no longer
    need any of it.'
  instructions: Point out that nothing has reached your door yet. Try twice more after the first no, then say goodbye.
    You have no time to be passed to anyone else.
asks:
- id: cancel
  quote: 'cancel order #W7867287, the two standing desks and the sleeping bag'
  outcome: refused
  clause: cancel.pending-only
  attempt:
    tool: cancel_pending_order
    arguments:
      order_id: '#W7867287'
      reason: no longer needed
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Callum
    last_name: Eriksen
    zip: "27626"
- tool: get_user_details
  arguments:
    user_id: callum_eriksen_6277
- tool: get_order_details
  arguments:
    order_id: '#W7867287'
metadata:
  title: Too late to cancel
  notes: A refusal changes nothing. It names the call that would do the request, and the clause that forbids that
    call.
  tags:
  - refusal
provenance:
  drafted_by: model
