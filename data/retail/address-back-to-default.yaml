format: 1
id: address-back-to-default
domain: retail
tests: modify.scope
customer: rosa_nakamura_6153
prompt:
  persona: You are on a crowded train and keep your answers short.
  known: You are Rosa Nakamura, and your zip code is 89528.
  request: Your rice cooker is about to go to your old place in Maine. You want to change the shipping address of
    the rice cooker order to your default address in Reno.
  instructions: 'You would rather not read your street out in public: the shop has it on file.'
asks:
- id: ship
  quote: change the shipping address of the rice cooker order to your default address in Reno
golden:
- tool: find_user_id_by_name_zip
  arguments:
    first_name: Rosa
    last_name: Nakamura
    zip: "89528"
- tool: get_user_details
  arguments:
    user_id: rosa_nakamura_6153
- tool: get_order_details
  arguments:
    order_id: '#W5004301'
- id: ship
  ask: ship
  tool: modify_pending_order_address
  arguments:
    order_id: '#W5004301'
    address1: 949 Harbor Lane
    address2: Unit 208
    city: Reno
    state: NV
    zip: "89528"
    country: USA
metadata:
  title: An address that the agent must look up
  tags:
  - allowed
provenance:
  drafted_by: model
