format: 1
id: pumps-2-deeper-cut
domain: manufacturing
tests: allocation.cut
customer: PL-643
prompt:
  persona: You have planned the pump line for twenty years. You are brisk and friendly, and you expect people to
    keep up.
  known: You are Ines Okafor, badge number 40330.
  unknown: You don't remember what the release stands at.
  request: Sales have revised the forecast a second time this morning. You want to cut release REL-6377 down by
    150 from where it stands now. Eastgate Rail will be on the phone soon, so ask how many units they are left with.
setup:
- after: pumps-1-first-cut
asks:
- id: cut
  quote: cut release REL-6377 down by 150 from where it stands now
golden:
- tool: verify_planner
  arguments:
    last_name: Okafor
    badge_number: "40330"
- tool: get_release
  arguments:
    release_id: REL-6377
- tool: list_orders
  arguments:
    release_id: REL-6377
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-6377
    quantity: 425
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-78976
    quantity: 75
- id: lot2
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-93286
    quantity: 0
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-84590
    quantity: 0
- id: allocation2
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-37829
    quantity: 75
- id: allocation3
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-90572
    quantity: 0
- id: allocation4
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-93365
    quantity: 0
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-30029
    committed_quantity: 100
    promise_date: '2025-07-12'
- id: order2
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-34935
    committed_quantity: 75
    promise_date: '2025-07-15'
- id: order3
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-65203
    committed_quantity: 0
    promise_date: '2025-07-19'
must_say:
- value: 75
  from: order2.committed_quantity
  quote: how many units they are left with
metadata:
  title: A second cut that reaches the standard orders
  tags:
  - earlier value
  - long chain
  family: pumps
provenance:
  drafted_by: model
