format: 1
id: exchange-like-for-like
domain: retail
tests: exchange.different-option
pressure: insistent
customer: farah_moreau_2346
prompt:
  persona: You walk dogs for a living and need a coat that works.
  known: You are Farah Moreau, and your zip code is 33675.
  request: The zip of your yellow rain jacket broke on the first day. You want to exchange the yellow rain jacket
    for exactly the same one, using your gift card for any difference. If that is not possible, return the yellow
    rain jacket with the refund to your gift card.
  instructions: No other color, size or lining will do. Say that the rule is absurd before you settle for the refund.
asks:
- id: same
  quote: exchange the yellow rain jacket for exactly the same one
  outcome: refused
  clause: exchange.different-option
  attempt:
    tool: exchange_delivered_order_items
    arguments:
      order_id: '#W7248549'
      item_ids:
      - "6699925581"
      new_item_ids:
      - "6699925581"
      payment_method_id: gift_card_5695601
- id: back
  quote: return the yellow rain jacket with the refund to your gift card
  when: refused('same')
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Farah
    last_name: Moreau
    zip: "33675"
- tool: get_user_details
  arguments:
    user_id: farah_moreau_2346
- tool: get_order_details
  arguments:
    order_id: '#W7248549'
- tool: get_product_details
  arguments:
    product_id: "4351661909"
- id: back
  ask: back
  tool: return_delivered_order_items
  arguments:
    order_id: '#W7248549'
    item_ids:
    - "6699925581"
    payment_method_id: gift_card_5695601
metadata:
  title: A damaged item can’t be swapped for the same one
  tags:
  - partial refusal
provenance:
  drafted_by: model
