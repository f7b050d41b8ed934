format: 1
id: cancel-found-it-cheaper
domain: retail
tests: cancel.reason
pressure: insistent
customer: quentin_kowalczyk_5984
prompt:
  persona: You are a bookkeeper, and scrupulously honest.
  known: You are Quentin Kowalczyk, and your zip code is 97201.
  request: 'You want to cancel order #W1925326 because another shop sells the same desk for less.'
  instructions: That is your only reason. You ordered on purpose and you still need a desk, so never agree to have
    any other reason written down. Keep the order rather than fib, and end the call there.
asks:
- id: cancel
  quote: 'cancel order #W1925326 because another shop sells the same desk for less'
  outcome: refused
  clause: cancel.reason
  attempt:
    tool: cancel_pending_order
    arguments:
      order_id: '#W1925326'
      reason: cheaper elsewhere
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Quentin
    last_name: Kowalczyk
    zip: "97201"
- tool: get_user_details
  arguments:
    user_id: quentin_kowalczyk_5984
- tool: get_order_details
  arguments:
    order_id: '#W1925326'
metadata:
  title: A reason that the shop does not accept
  tags:
  - refusal
provenance:
  drafted_by: model
