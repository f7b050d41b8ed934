format: 1
id: gears-4-hold-in-freeze
domain: manufacturing
tests: lot.hold
customer: PL-789
prompt:
  persona: You are a senior planner near retirement, dry and unhurried, with little love for the records system.
  known: You are Walter Brandt, badge number 43346.
  request: The gauge shows the bores of the bearing caps to be oversize. You want to quarantine lot LOT-44120 for
    that, this minute, even though the job ships next week. Ask how many units Ibex Cycles are left with.
setup:
- after: gears-3-down-to-started
asks:
- id: hold
  quote: quarantine lot LOT-44120
golden:
- tool: verify_planner
  arguments:
    last_name: Brandt
    badge_number: "43346"
- tool: get_lot
  arguments:
    lot_id: LOT-44120
- tool: get_release
  arguments:
    release_id: REL-8196
- tool: list_orders
  arguments:
    release_id: REL-8196
- id: hold
  ask: hold
  tool: hold_lot
  arguments:
    lot_id: LOT-44120
    reason: dimension
  pins:
    reason:
      quote: oversize
- id: allocation1
  ask: hold
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-46551
    quantity: 0
- id: allocation2
  ask: hold
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-46764
    quantity: 0
- id: order1
  ask: hold
  tool: update_order_commitment
  arguments:
    order_id: SO-76587
    committed_quantity: 60
    promise_date: '2025-06-08'
- id: order2
  ask: hold
  tool: update_order_commitment
  arguments:
    order_id: SO-99822
    committed_quantity: 20
    promise_date: '2025-06-10'
must_say:
- value: 60
  from: order1.committed_quantity
  quote: how many units Ibex Cycles are left with
metadata:
  title: A hold overrides the freeze and a contract
  family: gears
provenance:
  drafted_by: model
