format: 1
id: castings-4-over-capacity
domain: manufacturing
tests: release.capacity
customer: PL-764
prompt:
  persona: You are a methodical planner who works from a checklist and likes to be given reasons.
  known: You are Oskar Whitlock, badge number 45775.
  request: Harlow Medical are short of valve bodies. You want to raise release REL-1079 to 1400 units. If that is
    refused, raise the release to its full capacity, whatever that comes to. Ask how many Harlow will get.
setup:
- after: castings-3-odd-quantity
asks:
- id: big
  quote: raise release REL-1079 to 1400 units
  outcome: refused
  clause: release.capacity
  attempt:
    tool: set_release_quantity
    arguments:
      release_id: REL-1079
      quantity: 1400
- id: raise
  quote: raise the release to its full capacity
  when: refused('big')
golden:
- tool: verify_planner
  arguments:
    last_name: Whitlock
    badge_number: "45775"
- tool: get_release
  arguments:
    release_id: REL-1079
- tool: list_orders
  arguments:
    release_id: REL-1079
- id: raise
  ask: raise
  tool: set_release_quantity
  arguments:
    release_id: REL-1079
    quantity: 1300
  pins:
    quantity:
      quote: raise the release to its full capacity
- id: lot1
  ask: raise
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-63721
    quantity: 500
- id: allocation1
  ask: raise
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-98168
    quantity: 450
- id: order1
  ask: raise
  tool: update_order_commitment
  arguments:
    order_id: SO-23308
    committed_quantity: 450
    promise_date: '2025-06-07'
must_say:
- value: 450
  from: order1.committed_quantity
  quote: how many Harlow will get
metadata:
  title: More than the lots can hold
  tags:
  - conflict with policy
  family: castings
provenance:
  drafted_by: model
