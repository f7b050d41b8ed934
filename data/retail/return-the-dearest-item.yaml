format: 1
id: return-the-dearest-item
domain: retail
tests: return.confirm-items
customer: ximena_zielinski_3907
prompt:
  persona: Your car has just failed its inspection, and you are a little embarrassed to be short of money.
  known: You are Ximena Zielinski, zip 53714.
  unknown: You don't remember what each thing cost.
  request: 'You want to return the most expensive item in order #W2258549, refunded to your Mastercard.'
  instructions: Let the agent tell you which one that is. You keep everything else.
asks:
- id: return
  quote: 'return the most expensive item in order #W2258549, refunded to your Mastercard'
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Ximena
    last_name: Zielinski
    zip: "53714"
- tool: get_user_details
  arguments:
    user_id: ximena_zielinski_3907
- tool: get_order_details
  arguments:
    order_id: '#W2258549'
- id: return
  ask: return
  tool: return_delivered_order_items
  arguments:
    order_id: '#W2258549'
    item_ids:
    - "6291240270"
    payment_method_id: credit_card_6894529
  pins:
    item_ids:
      highest: price
      quote: the most expensive item
metadata:
  title: Returning whatever cost most
  tags:
  - allowed
provenance:
  drafted_by: model
