format: 1
id: items-cheapest-4k
domain: retail
tests: modify.available
customer: priya_castellano_6846
prompt:
  persona: You are planning a film night in the garden, and watch every dollar.
  known: You are Priya Castellano, zip 53762.
  request: Your projector has not shipped yet, and you want to change the projector to the cheapest 4K one in stock.
    Pay the difference with your Visa ending 9501. Ask what the extra charge comes to.
  instructions: The light source and the throw mean nothing to you.
asks:
- id: change
  quote: change the projector to the cheapest 4K one in stock
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Priya
    last_name: Castellano
    zip: "53762"
- tool: get_user_details
  arguments:
    user_id: priya_castellano_6846
- id: order
  tool: get_order_details
  arguments:
    order_id: '#W2725475'
- tool: get_product_details
  arguments:
    product_id: "3797702079"
- id: change
  ask: change
  tool: modify_pending_order_items
  arguments:
    order_id: '#W2725475'
    item_ids:
    - "7929909233"
    new_item_ids:
    - "3581200889"
    payment_method_id: credit_card_8046813
  pins:
    new_item_ids[0]:
      where: resolution == '4K'
      lowest: price
      quote: the cheapest 4K one in stock
must_say:
- value: 109.77
  from: change.payment_history[1].amount
  quote: what the extra charge comes to
metadata:
  title: The cheapest variant that is in stock
  notes: The pin turns “cheapest 4K” into a test that picks exactly one item. Two cheaper 4K projectors are out
    of stock.
  tags:
  - allowed
provenance:
  drafted_by: model
