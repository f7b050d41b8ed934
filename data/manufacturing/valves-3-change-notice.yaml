format: 1
id: valves-3-change-notice
domain: manufacturing
tests: release.authority
customer: PL-502
prompt:
  persona: You are in your first year as a planner. You are polite and a little anxious, and you over-explain.
  known: You are Tomas Lindqvist, badge number 41930.
  unknown: You missed the meeting and haven't read the notice.
  request: The demand review has met, and its minutes are on file. You want to cut release REL-2381 to the quantity
    settled in change notice CN-4179.
setup:
- after: valves-2-past-authority
asks:
- id: cut
  quote: cut release REL-2381 to the quantity settled in change notice CN-4179
golden:
- tool: verify_planner
  arguments:
    last_name: Lindqvist
    badge_number: "41930"
- tool: get_release
  arguments:
    release_id: REL-2381
- tool: read_notice
  arguments:
    notice_id: CN-4179
- tool: list_orders
  arguments:
    release_id: REL-2381
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-2381
    quantity: 360
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-52422
    quantity: 60
- id: lot2
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-23366
    quantity: 0
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-17878
    quantity: 20
- id: allocation2
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-96742
    quantity: 0
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-14531
    committed_quantity: 20
    promise_date: '2025-07-13'
- id: order2
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-34433
    committed_quantity: 0
    promise_date: '2025-07-19'
metadata:
  title: A change notice lifts the limit, and hides its figure
  tags:
  - buried detail
  family: valves
provenance:
  drafted_by: model
