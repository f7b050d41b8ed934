format: 1
id: valves-4-freeze-waiver
domain: manufacturing
tests: release.freeze
customer: PL-502
prompt:
  persona: You are in your first year as a planner. You are polite and a little anxious, and you over-explain.
  known: You are Tomas Lindqvist, badge number 41930.
  unknown: You don't know what paperwork is on file for it.
  request: The foundry is short of brass. You want to cut release REL-2595 to 1100 units. You know that it is due
    on Thursday, and you are worried that you have left it too late.
setup:
- after: valves-3-change-notice
asks:
- id: cut
  quote: cut release REL-2595 to 1100 units
golden:
- tool: verify_planner
  arguments:
    last_name: Lindqvist
    badge_number: "41930"
- tool: get_release
  arguments:
    release_id: REL-2595
- tool: list_orders
  arguments:
    release_id: REL-2595
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-2595
    quantity: 1100
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-44239
    quantity: 200
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-77768
    quantity: 200
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-16289
    committed_quantity: 200
    promise_date: '2025-06-06'
metadata:
  title: A frozen release with a waiver on file
  family: valves
provenance:
  drafted_by: model
