format: 1
id: gears-3-down-to-started
domain: manufacturing
tests: release.started
customer: PL-789
prompt:
  persona: You are a senior planner near retirement, dry and unhurried, with little love for the records system.
  known: You are Walter Brandt, badge number 43346.
  unknown: You don't know how many units have started.
  request: The press is needed for other work. You want to cancel release REL-6038. If that is refused, cut the
    release to what has started, so that nothing new goes on the press.
setup:
- after: gears-2-cancelled-for-good
asks:
- id: cancel
  quote: cancel release REL-6038
  outcome: refused
  clause: release.cancel
  attempt:
    tool: cancel_release
    arguments:
      release_id: REL-6038
- id: cut
  quote: cut the release to what has started
  when: refused('cancel')
golden:
- tool: verify_planner
  arguments:
    last_name: Brandt
    badge_number: "43346"
- tool: get_release
  arguments:
    release_id: REL-6038
- tool: list_orders
  arguments:
    release_id: REL-6038
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-6038
    quantity: 300
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-81002
    quantity: 0
- id: lot2
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-90092
    quantity: 0
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-91882
    quantity: 0
- id: allocation2
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-43098
    quantity: 0
- id: allocation3
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-63849
    quantity: 0
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-28247
    committed_quantity: 80
    promise_date: '2025-06-18'
- id: order2
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-42816
    committed_quantity: 0
    promise_date: '2025-06-19'
- id: order3
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-77806
    committed_quantity: 0
    promise_date: '2025-06-22'
metadata:
  title: Too late to cancel, so down to what has started
  tags:
  - long chain
  - conflict with policy
  family: gears
provenance:
  drafted_by: model
