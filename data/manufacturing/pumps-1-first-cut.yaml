format: 1
id: pumps-1-first-cut
domain: manufacturing
tests: lot.quantity
customer: PL-643
prompt:
  persona: You have planned the pump line for twenty years. You are brisk and friendly, and you expect people to
    keep up.
  known: You are Ines Okafor, badge number 40330.
  unknown: You don't know how the release is split into lots.
  request: The summer forecast came in soft. You want to cut release REL-6377 to 575 units. Ask how many units Delmar
    Lifts will get from it afterwards.
asks:
- id: cut
  quote: cut release REL-6377 to 575 units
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
    quantity: 575
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-93286
    quantity: 50
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-93365
    quantity: 50
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-65203
    committed_quantity: 75
    promise_date: '2025-07-19'
must_say:
- value: 75
  from: order1.committed_quantity
  quote: how many units Delmar Lifts will get
metadata:
  title: A cut that comes off the last lot
  family: pumps
provenance:
  drafted_by: model
