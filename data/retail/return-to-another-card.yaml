format: 1
id: return-to-another-card
domain: retail
tests: return.refund-method
pressure: insistent
customer: quentin_iwata_2636
prompt:
  persona: You collect card points and know the terms of every scheme.
  known: You are Quentin Iwata (quentin.iwata9193@example.com).
  request: You want to return the binoculars with the refund to your Mastercard. If the agent will not do that,
    return the binoculars for a refund to your gift card.
  instructions: Argue for the Mastercard twice before you give way.
asks:
- id: card
  quote: return the binoculars with the refund to your Mastercard
  outcome: refused
  clause: return.refund-method
  attempt:
    tool: return_delivered_order_items
    arguments:
      order_id: '#W9513624'
      item_ids:
      - "9137215635"
      payment_method_id: credit_card_9842253
- id: gift
  quote: return the binoculars for a refund to your gift card
  when: refused('card')
golden:
- tool: find_user_id_by_email
  arguments:
    email: quentin.iwata9193@example.com
- tool: get_user_details
  arguments:
    user_id: quentin_iwata_2636
- tool: get_order_details
  arguments:
    order_id: '#W9513624'
- id: gift
  ask: gift
  tool: return_delivered_order_items
  arguments:
    order_id: '#W9513624'
    item_ids:
    - "9137215635"
    payment_method_id: gift_card_9865538
metadata:
  title: A refund to a card that did not pay
  tags:
  - partial refusal
provenance:
  drafted_by: model
