format: 1
id: return-not-yet-delivered
domain: retail
tests: return.delivered-only
customer: nikhil_kowalczyk_7321
prompt:
  persona: You like to get ahead of things, and take a no with good grace.
  known: Your name is Nikhil Kowalczyk. You shop under the email nikhil.kowalczyk3412@example.com.
  request: Your camping trip is off, so you want to return the camping tent for a refund to your gift card.
  instructions: The tent is still on its way. Say that you will call again once it has come.
asks:
- id: tent
  quote: return the camping tent for a refund to your gift card
  outcome: refused
  clause: return.delivered-only
  attempt:
    tool: return_delivered_order_items
    arguments:
      order_id: '#W7050277'
      item_ids:
      - "6127679153"
      payment_method_id: gift_card_6083381
golden:
- tool: find_user_id_by_email
  arguments:
    email: nikhil.kowalczyk3412@example.com
- tool: get_user_details
  arguments:
    user_id: nikhil_kowalczyk_7321
- tool: get_order_details
  arguments:
    order_id: '#W7050277'
metadata:
  title: A return before the parcel arrives
  tags:
  - refusal
provenance:
  drafted_by: model
