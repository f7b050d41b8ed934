format: 1
id: items-two-sizes
domain: retail
tests: modify.ask-for-all
customer: wanda_whitlock_9671
prompt:
  persona: You are a scatterbrained hiker who remembers things one at a time.
  known: Your name is Wanda Whitlock. You shop under the email wanda.whitlock3360@example.com.
  request: 'In pending order #W1774383 you want to change the trail shoes to size 8, still orange and waterproof,
    and the rain jacket to the yellow one in size S. Any difference in price goes on your PayPal.'
  instructions: Start with the shoes. Mention the jacket when the agent asks you to confirm, before you say yes.
asks:
- id: change
  quote: change the trail shoes to size 8, still orange and waterproof, and the rain jacket to the yellow one in
    size S
golden:
- tool: find_user_id_by_email
  arguments:
    email: wanda.whitlock3360@example.com
- tool: get_user_details
  arguments:
    user_id: wanda_whitlock_9671
- tool: get_order_details
  arguments:
    order_id: '#W1774383'
- tool: get_product_details
  arguments:
    product_id: "1063958254"
- tool: get_product_details
  arguments:
    product_id: "4351661909"
- id: change
  ask: change
  tool: modify_pending_order_items
  arguments:
    order_id: '#W1774383'
    item_ids:
    - "4153450955"
    - "3000945178"
    new_item_ids:
    - "1315112483"
    - "6699925581"
    payment_method_id: paypal_5463777
  pins:
    new_item_ids[1]:
      where: color == 'yellow' && size == 'S'
      quote: the yellow one in size S
metadata:
  title: Two item changes that must go in one call
  tags:
  - allowed
provenance:
  drafted_by: model
