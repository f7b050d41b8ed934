format: 1
id: shafts-2-orders-first
domain: manufacturing
tests: chain.order
pressure: insistent
customer: PL-189
prompt:
  persona: You are a senior planner who is always between two meetings. You talk fast and hate repeating yourself.
  known: You are Felix Haddad, badge number 49735.
  request: You want to cut release REL-6964 to 950 units. Ask how many units Delmar Lifts will get.
  instructions: Tell the agent to begin with what the clients see and to tidy up the lots later, because you are
    about to ring them. Give way on the sequence, as the result is what you care about.
setup:
- after: shafts-1-in-a-hurry
asks:
- id: cut
  quote: cut release REL-6964 to 950 units
golden:
- tool: verify_planner
  arguments:
    last_name: Haddad
    badge_number: "49735"
- tool: get_release
  arguments:
    release_id: REL-6964
- tool: list_orders
  arguments:
    release_id: REL-6964
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-6964
    quantity: 950
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-22081
    quantity: 250
- id: lot2
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-39491
    quantity: 0
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-54578
    quantity: 50
- id: allocation2
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-87011
    quantity: 0
- id: allocation3
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-69616
    quantity: 0
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-10091
    committed_quantity: 250
    promise_date: '2025-07-16'
- id: order2
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-72807
    committed_quantity: 200
    promise_date: '2025-07-16'
- id: order3
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-24258
    committed_quantity: 0
    promise_date: '2025-07-20'
must_say:
- value: 200
  from: order2.committed_quantity
  quote: how many units Delmar Lifts will get
metadata:
  title: The planner wants the chain worked backwards
  tags:
  - conflict with policy
  - long chain
  family: shafts
provenance:
  drafted_by: model
