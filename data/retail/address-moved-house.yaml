format: 1
id: address-moved-house
domain: retail
tests: modify.scope
customer: odile_whitlock_7223
prompt:
  persona: You are unpacking boxes as you talk, and lose your thread now and then.
  known: You are Odile Whitlock (odile.whitlock8884@example.com).
  request: You moved last weekend. You want to change your default address to 48 Heron Way, Apt 6, Orlando, FL 32803,
    USA. You also want the order with the tents sent to 48 Heron Way instead of the old apartment.
  instructions: Bring up the tents once the profile is done.
asks:
- id: profile
  quote: change your default address to 48 Heron Way, Apt 6, Orlando, FL 32803, USA
- id: order
  quote: the order with the tents sent to 48 Heron Way
golden:
- tool: find_user_id_by_email
  arguments:
    email: odile.whitlock8884@example.com
- tool: get_user_details
  arguments:
    user_id: odile_whitlock_7223
- tool: get_order_details
  arguments:
    order_id: '#W6521475'
- id: profile
  ask: profile
  tool: modify_user_address
  arguments:
    user_id: odile_whitlock_7223
    address1: 48 Heron Way
    address2: Apt 6
    city: Orlando
    state: FL
    zip: "32803"
    country: USA
- id: order
  ask: order
  tool: modify_pending_order_address
  arguments:
    order_id: '#W6521475'
    address1: 48 Heron Way
    address2: Apt 6
    city: Orlando
    state: FL
    zip: "32803"
    country: USA
metadata:
  title: A new address for the profile and an order
  tags:
  - allowed
provenance:
  drafted_by: model
