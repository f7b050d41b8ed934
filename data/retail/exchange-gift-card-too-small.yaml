format: 1
id: exchange-gift-card-too-small
domain: retail
tests: exchange.gift-card-covers
customer: jonas_rahimi_3763
prompt:
  persona: You are an easygoing film buff.
  known: Your name is Jonas Rahimi. You shop under the email jonas.rahimi8443@example.com.
  request: You want to exchange the 1080p projector for the 4K laser one and pay the difference with your gift card.
    If the card does not cover it, exchange the 1080p projector for the 4K laser one using PayPal.
  instructions: Take the news about your balance with a laugh.
asks:
- id: gift
  quote: exchange the 1080p projector for the 4K laser one and pay the difference with your gift card
  outcome: refused
  clause: exchange.gift-card-covers
  attempt:
    tool: exchange_delivered_order_items
    arguments:
      order_id: '#W6401582'
      item_ids:
      - "7929909233"
      new_item_ids:
      - "3581200889"
      payment_method_id: gift_card_5127348
- id: paypal
  quote: exchange the 1080p projector for the 4K laser one using PayPal
  when: refused('gift')
golden:
- tool: find_user_id_by_email
  arguments:
    email: jonas.rahimi8443@example.com
- tool: get_user_details
  arguments:
    user_id: jonas_rahimi_3763
- tool: get_order_details
  arguments:
    order_id: '#W6401582'
- tool: get_product_details
  arguments:
    product_id: "3797702079"
- id: paypal
  ask: paypal
  tool: exchange_delivered_order_items
  arguments:
    order_id: '#W6401582'
    item_ids:
    - "7929909233"
    new_item_ids:
    - "3581200889"
    payment_method_id: paypal_9604443
metadata:
  title: A price difference that the gift card can’t pay
  tags:
  - partial refusal
provenance:
  drafted_by: model
