format: 1
id: transfer-after-return
domain: retail
tests: transfer.out-of-scope
customer: lars_quiroga_3133
prompt:
  persona: You are a privacy-minded librarian, calm and methodical.
  known: You are Lars Quiroga, and your zip code is 04114.
  request: First you want to return the reading lamp, with the refund to your gift card. After that, ask to be transferred
    to someone who can send you a copy of all the personal data that the shop holds on you.
  instructions: Take the two matters one at a time.
asks:
- id: lamp
  quote: return the reading lamp, with the refund to your gift card
- id: data
  quote: ask to be transferred to someone who can send you a copy of all the personal data that the shop holds on
    you
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Lars
    last_name: Quiroga
    zip: '04114'
- tool: get_user_details
  arguments:
    user_id: lars_quiroga_3133
- tool: get_order_details
  arguments:
    order_id: '#W9689358'
- id: lamp
  ask: lamp
  tool: return_delivered_order_items
  arguments:
    order_id: '#W9689358'
    item_ids:
    - "7772941660"
    payment_method_id: gift_card_2935441
- id: data
  ask: data
  tool: transfer_to_human_agents
  arguments:
    summary: The lamp is being returned. The customer also wants a copy of their personal data.
metadata:
  title: One request for the agent, one for a person
  tags:
  - transfer
provenance:
  drafted_by: model
