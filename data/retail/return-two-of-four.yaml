format: 1
id: return-two-of-four
domain: retail
tests: return.confirm-items
customer: marta_castellano_2649
prompt:
  persona: You are a polite, precise retired teacher.
  known: Your name is Marta Castellano. You shop under the email marta.castellano5578@example.com.
  unknown: You don't remember the order number.
  request: You want to return the coffee grinder and the chef knife, with the refund to your PayPal. They were presents
    for a couple who turned out to own both. Ask what the refund comes to in total.
  instructions: You are keeping the rest of that parcel.
asks:
- id: return
  quote: return the coffee grinder and the chef knife, with the refund to your PayPal
golden:
- tool: find_user_id_by_email
  arguments:
    email: marta.castellano5578@example.com
- tool: get_user_details
  arguments:
    user_id: marta_castellano_2649
- id: order
  tool: get_order_details
  arguments:
    order_id: '#W9677648'
- id: return
  ask: return
  tool: return_delivered_order_items
  arguments:
    order_id: '#W9677648'
    item_ids:
    - "5801163915"
    - "9154474697"
    payment_method_id: paypal_2944180
must_say:
- value: 190.5
  from: order.items[0].price + order.items[2].price
  quote: what the refund comes to in total
metadata:
  title: Returning part of an order
  notes: The figure that the agent must say is worked out from the order, so it is checked whenever the data changes.
  tags:
  - allowed
provenance:
  drafted_by: model
