format: 1
id: flanges-4-maintenance-notice
domain: manufacturing
tests: lot.date
customer: PL-219
prompt:
  persona: You plan from the shop floor, with a headset on and machines running behind you. You speak in short bursts.
  known: You are Priya Varga, badge number 42061.
  unknown: You have heard three different dates from three people, and trust none of them.
  request: Maintenance needs your cell for a few days. You want to reschedule release REL-8087 to the date decided
    in change notice CN-6400.
setup:
- after: flanges-3-hold-lifted
asks:
- id: move
  quote: reschedule release REL-8087 to the date decided in change notice CN-6400
golden:
- tool: verify_planner
  arguments:
    last_name: Varga
    badge_number: "42061"
- tool: get_release
  arguments:
    release_id: REL-8087
- tool: read_notice
  arguments:
    notice_id: CN-6400
- tool: list_orders
  arguments:
    release_id: REL-8087
- id: move
  ask: move
  tool: reschedule_release
  arguments:
    release_id: REL-8087
    due_date: '2025-07-30'
- id: lot1
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-82644
    ready_date: '2025-07-22'
- id: lot2
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-56261
    ready_date: '2025-07-26'
- id: lot3
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-72499
    ready_date: '2025-07-30'
- id: order1
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-62136
    committed_quantity: 250
    promise_date: '2025-07-23'
- id: order2
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-12989
    committed_quantity: 250
    promise_date: '2025-07-30'
- id: order3
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-60867
    committed_quantity: 300
    promise_date: '2025-07-28'
- id: order4
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-95101
    committed_quantity: 300
    promise_date: '2025-08-01'
metadata:
  title: A new date buried in a maintenance plan
  tags:
  - buried detail
  - long chain
  family: flanges
provenance:
  drafted_by: model
