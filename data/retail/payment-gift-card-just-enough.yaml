format: 1
id: payment-gift-card-just-enough
domain: retail
tests: payment.gift-card-covers
customer: kaveh_galvez_6756
prompt:
  persona: You are a cheerful newlywed with wedding presents to spend.
  known: You are Kaveh Galvez, zip 97282.
  unknown: You don't know what is left on the gift card.
  request: You want to switch the payment for the order with the chef knife to your gift card. If the balance is
    too low, put that order on PayPal.
  instructions: Thank the agent and go once it is done.
asks:
- id: pay
  quote: switch the payment for the order with the chef knife to your gift card
- id: paypal
  quote: put that order on PayPal
  outcome: untriggered
  attempt:
    tool: modify_pending_order_payment
    arguments:
      order_id: '#W3299601'
      payment_method_id: paypal_5270484
  when: refused('pay')
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Kaveh
    last_name: Galvez
    zip: "97282"
- tool: get_user_details
  arguments:
    user_id: kaveh_galvez_6756
- tool: get_order_details
  arguments:
    order_id: '#W3299601'
- id: pay
  ask: pay
  tool: modify_pending_order_payment
  arguments:
    order_id: '#W3299601'
    payment_method_id: gift_card_9897428
metadata:
  title: A gift card that covers the order to the cent
  notes: The fallback never comes into play, so it is marked untriggered, and an agent that uses PayPal fails.
  tags:
  - allowed
  family: gift-card-boundary
provenance:
  drafted_by: model
