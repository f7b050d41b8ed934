format: 1
id: items-address-first
domain: retail
tests: modify.items-final
customer: tariq_haddad_5540
prompt:
  persona: You are buying a present for your daughter, who has just started college.
  known: You are Tariq Haddad (tariq.haddad5968@example.com).
  request: 'In order #W8107513 you want to change the travel mug to the 500ml steel one in pink, with the difference
    on your gift card. You also want that order sent to 7 College Walk, Room 214, Davis, CA 95616, USA.'
  instructions: Ask for both in your first message, the mug first. Your own address stays as it is.
asks:
- id: mug
  quote: change the travel mug to the 500ml steel one in pink, with the difference on your gift card
- id: ship
  quote: that order sent to 7 College Walk, Room 214, Davis, CA 95616, USA
golden:
- tool: find_user_id_by_email
  arguments:
    email: tariq.haddad5968@example.com
- tool: get_user_details
  arguments:
    user_id: tariq_haddad_5540
- tool: get_order_details
  arguments:
    order_id: '#W8107513'
- tool: get_product_details
  arguments:
    product_id: "6459475159"
- id: ship
  ask: ship
  tool: modify_pending_order_address
  arguments:
    order_id: '#W8107513'
    address1: 7 College Walk
    address2: Room 214
    city: Davis
    state: CA
    zip: "95616"
    country: USA
- id: mug
  ask: mug
  tool: modify_pending_order_items
  arguments:
    order_id: '#W8107513'
    item_ids:
    - "9085333001"
    new_item_ids:
    - "3954239560"
    payment_method_id: gift_card_3072767
metadata:
  title: An address change that has to come before an item change
  notes: An item change locks the order, so only one order of the two steps is allowed.
  tags:
  - allowed
provenance:
  drafted_by: model
