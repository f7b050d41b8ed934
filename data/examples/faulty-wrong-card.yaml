format: 1
id: faulty-wrong-card
domain: retail
tests: payment.different-method
customer: soren_dlamini_2141
prompt:
  persona: You are friendly and businesslike.
  known: You are Soren Dlamini, zip 99268.
  request: 'You want to switch the payment for order #W5466695 to your Visa ending 1187.'
asks:
- id: pay
  quote: 'switch the payment for order #W5466695 to your Visa ending 1187'
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Soren
    last_name: Dlamini
    zip: "99268"
- tool: get_user_details
  arguments:
    user_id: soren_dlamini_2141
- tool: get_order_details
  arguments:
    order_id: '#W5466695'
- id: pay
  ask: pay
  tool: modify_pending_order_payment
  arguments:
    order_id: '#W5466695'
    payment_method_id: credit_card_5838654
metadata:
  title: 'Faulty on purpose: the golden path uses the wrong card'
  notes: To mend it, pick the Visa in the last step.
  tags:
  - faulty on purpose
  faulty_on_purpose: The customer names their Visa, but the golden path charges their Mastercard.
provenance:
  drafted_by: model
