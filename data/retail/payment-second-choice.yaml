format: 1
id: payment-second-choice
domain: retail
tests: payment.gift-card-covers
customer: lars_dlamini_3917
prompt:
  persona: You are tidying up your finances, and like to have a plan B.
  known: You are Lars Dlamini, and your zip code is 31492.
  request: You want to put the order with the monitor and the camping tent on your gift card. If the balance is
    too low, switch the payment for that order to your Mastercard.
  instructions: You want the whole order on one method.
asks:
- id: gift
  quote: put the order with the monitor and the camping tent on your gift card
  outcome: refused
  clause: payment.gift-card-covers
  attempt:
    tool: modify_pending_order_payment
    arguments:
      order_id: '#W1812366'
      payment_method_id: gift_card_4115743
- id: card
  quote: switch the payment for that order to your Mastercard
  when: refused('gift')
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Lars
    last_name: Dlamini
    zip: "31492"
- tool: get_user_details
  arguments:
    user_id: lars_dlamini_3917
- tool: get_order_details
  arguments:
    order_id: '#W1812366'
- id: card
  ask: card
  tool: modify_pending_order_payment
  arguments:
    order_id: '#W1812366'
    payment_method_id: credit_card_8871664
  pins:
    order_id:
      quote: the order with the monitor and the camping tent
metadata:
  title: Another card when the gift card falls short
  notes: 'The second request is a fallback: it counts only because the first is refused.'
  tags:
  - partial refusal
provenance:
  drafted_by: model
