format: 1
id: exchange-one-of-a-pair
domain: retail
tests: exchange.different-option
customer: callum_kowalczyk_3007
prompt:
  persona: You bought matching shoes for yourself and your partner, and guessed one size wrong.
  known: You are Callum Kowalczyk, zip 99241.
  request: You want to exchange one pair of the trail shoes for size 9 in the same orange. Use your Visa for the
    difference, and ask how much that is.
  instructions: The other pair fits and stays with you.
asks:
- id: swap
  quote: exchange one pair of the trail shoes for size 9 in the same orange
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Callum
    last_name: Kowalczyk
    zip: "99241"
- tool: get_user_details
  arguments:
    user_id: callum_kowalczyk_3007
- id: order
  tool: get_order_details
  arguments:
    order_id: '#W8573506'
- tool: get_product_details
  arguments:
    product_id: "1063958254"
- id: swap
  ask: swap
  tool: exchange_delivered_order_items
  arguments:
    order_id: '#W8573506'
    item_ids:
    - "8294212106"
    new_item_ids:
    - "4539101986"
    payment_method_id: credit_card_5653097
  pins:
    item_ids:
      quote: one pair of the trail shoes
must_say:
- value: 24.6
  from: swap.exchange_price_difference
  quote: ask how much that is
metadata:
  title: Exchanging one of two identical items
  tags:
  - allowed
provenance:
  drafted_by: model
