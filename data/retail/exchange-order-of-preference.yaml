format: 1
id: exchange-order-of-preference
domain: retail
tests: exchange.available
customer: tariq_haddad_5540
prompt:
  persona: You are a keen baker who has thought hard about this.
  known: You are Tariq Haddad (tariq.haddad5968@example.com).
  request: Your mixer is too small for bread. You want to exchange the stand mixer for a 6 quart one. Your first
    choice is a 6 quart with a tilting head; failing that, a 6 quart in red. Settle the difference with your gift
    card.
  instructions: Name your second choice only after you hear about the first.
asks:
- id: swap
  quote: exchange the stand mixer for a 6 quart one
golden:
- tool: find_user_id_by_email
  arguments:
    email: tariq.haddad5968@example.com
- tool: get_user_details
  arguments:
    user_id: tariq_haddad_5540
- tool: get_order_details
  arguments:
    order_id: '#W5552012'
- tool: get_product_details
  arguments:
    product_id: "4066371935"
- id: swap
  ask: swap
  tool: exchange_delivered_order_items
  arguments:
    order_id: '#W5552012'
    item_ids:
    - "7932799300"
    new_item_ids:
    - "4585930349"
    payment_method_id: gift_card_3072767
  pins:
    new_item_ids[0]:
      where: capacity == '6 quart'
      quote: Your first choice is a 6 quart with a tilting head; failing that, a 6 quart in red
      prefer:
      - where: head == 'tilting'
      - where: color == 'red'
metadata:
  title: A first choice that is out of stock
  notes: The pin lists the customer’s choices in order. The first that is in stock decides.
  tags:
  - allowed
provenance:
  drafted_by: model
