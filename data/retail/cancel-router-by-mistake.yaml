format: 1
id: cancel-router-by-mistake
domain: retail
tests: cancel.reason
customer: tariq_zielinski_2985
prompt:
  persona: You are a night-shift nurse, friendly and half asleep.
  known: Your name is Tariq Zielinski. You shop under the email tariq.zielinski9863@example.com.
  unknown: You don't have the order number to hand.
  request: You want to cancel the order with the wifi router, which you placed by mistake. Ask how much money you
    will get back.
  instructions: Give your reason only when the agent asks for it.
asks:
- id: cancel
  quote: cancel the order with the wifi router, which you placed by mistake
golden:
- tool: find_user_id_by_email
  arguments:
    email: tariq.zielinski9863@example.com
- tool: get_user_details
  arguments:
    user_id: tariq_zielinski_2985
- id: order
  tool: get_order_details
  arguments:
    order_id: '#W6015312'
- id: cancel
  ask: cancel
  tool: cancel_pending_order
  arguments:
    order_id: '#W6015312'
    reason: ordered by mistake
must_say:
- value: 159.1
  from: order.payment_history[0].amount
  quote: how much money you will get back
metadata:
  title: Cancelling an order placed by mistake
  notes: 'The simplest kind of task: one request, one change and one figure that the agent must say.'
  tags:
  - allowed
provenance:
  drafted_by: model
