format: 1
id: faulty-which-grinder
domain: retail
tests: exchange.same-product
customer: callum_kowalczyk_3007
prompt:
  persona: You get up before the rest of the house, and your grinder wakes them all.
  known: Your name is Callum Kowalczyk. You shop under the email callum.kowalczyk3445@example.com.
  request: You want to exchange the coffee grinder for a white manual one, with either kind of burr. Put the difference
    on your Visa.
asks:
- id: swap
  quote: exchange the coffee grinder for a white manual one, with either kind of burr
golden:
- tool: find_user_id_by_email
  arguments:
    email: callum.kowalczyk3445@example.com
- tool: get_user_details
  arguments:
    user_id: callum_kowalczyk_3007
- tool: get_order_details
  arguments:
    order_id: '#W9591168'
- tool: get_product_details
  arguments:
    product_id: "5913354273"
- id: swap
  ask: swap
  tool: exchange_delivered_order_items
  arguments:
    order_id: '#W9591168'
    item_ids:
    - "7300643079"
    new_item_ids:
    - "3532402550"
    payment_method_id: credit_card_5653097
metadata:
  title: 'Faulty on purpose: two grinders fit the request'
  notes: To mend it, say in the prompt which grinder the customer wants.
  tags:
  - faulty on purpose
  faulty_on_purpose: Two white manual grinders are in stock and the customer would take either, so an agent that
    picks the other one fails unfairly.
provenance:
  drafted_by: model
