format: 1
id: gears-1-release-cancelled
domain: manufacturing
tests: release.cancel
customer: PL-789
prompt:
  persona: You are a senior planner near retirement, dry and unhurried, with little love for the records system.
  known: You are Walter Brandt, badge number 43346.
  request: The gear blank has been designed out of the product, and the clients have been told. You want to cancel
    release REL-5424. Their orders stay open, as Sales will deal with those.
asks:
- id: cancel
  quote: cancel release REL-5424
golden:
- tool: verify_planner
  arguments:
    last_name: Brandt
    badge_number: "43346"
- tool: get_release
  arguments:
    release_id: REL-5424
- tool: list_orders
  arguments:
    release_id: REL-5424
- id: cancel
  ask: cancel
  tool: cancel_release
  arguments:
    release_id: REL-5424
- id: lot1
  ask: cancel
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-40866
    quantity: 0
- id: lot2
  ask: cancel
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-53960
    quantity: 0
- id: lot3
  ask: cancel
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-78267
    quantity: 0
- id: allocation1
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-74325
    quantity: 0
- id: allocation2
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-48906
    quantity: 0
- id: allocation3
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-66388
    quantity: 0
- id: allocation4
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-44060
    quantity: 0
- id: allocation5
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-54545
    quantity: 0
- id: allocation6
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-38361
    quantity: 0
- id: order1
  ask: cancel
  tool: update_order_commitment
  arguments:
    order_id: SO-62287
    committed_quantity: 0
    promise_date: '2025-07-19'
- id: order2
  ask: cancel
  tool: update_order_commitment
  arguments:
    order_id: SO-42293
    committed_quantity: 0
    promise_date: '2025-07-22'
- id: order3
  ask: cancel
  tool: update_order_commitment
  arguments:
    order_id: SO-11326
    committed_quantity: 0
    promise_date: '2025-07-23'
- id: order4
  ask: cancel
  tool: update_order_commitment
  arguments:
    order_id: SO-81921
    committed_quantity: 0
    promise_date: '2025-07-28'
metadata:
  title: Cancelling a release empties its whole chain
  tags:
  - long chain
  family: gears
provenance:
  drafted_by: model
