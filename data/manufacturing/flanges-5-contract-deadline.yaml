format: 1
id: flanges-5-contract-deadline
domain: manufacturing
tests: contract.protect
pressure: insistent
customer: PL-219
prompt:
  persona: You plan from the shop floor, with a headset on and machines running behind you. You speak in short bursts.
  known: You are Priya Varga, badge number 42061.
  request: The spindle engineer has put off his visit. You want to postpone release REL-8087 to August 7. If that
    is refused, postpone the release to August 6.
  instructions: Grumble that one day never hurt anybody before you give way.
setup:
- after: flanges-4-maintenance-notice
asks:
- id: late
  quote: postpone release REL-8087 to August 7
  outcome: refused
  clause: contract.protect
  attempt:
    tool: reschedule_release
    arguments:
      release_id: REL-8087
      due_date: '2025-08-07'
- id: move
  quote: postpone the release to August 6
  when: refused('late')
golden:
- tool: verify_planner
  arguments:
    last_name: Varga
    badge_number: "42061"
- tool: get_release
  arguments:
    release_id: REL-8087
- tool: list_orders
  arguments:
    release_id: REL-8087
- id: move
  ask: move
  tool: reschedule_release
  arguments:
    release_id: REL-8087
    due_date: '2025-08-06'
  pins:
    due_date:
      quote: postpone the release to August 6
- id: lot1
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-82644
    ready_date: '2025-07-29'
- id: lot2
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-56261
    ready_date: '2025-08-02'
- id: lot3
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-72499
    ready_date: '2025-08-06'
- id: order1
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-62136
    committed_quantity: 250
    promise_date: '2025-07-30'
- id: order2
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-12989
    committed_quantity: 250
    promise_date: '2025-08-06'
- id: order3
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-60867
    committed_quantity: 300
    promise_date: '2025-08-04'
- id: order4
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-95101
    committed_quantity: 300
    promise_date: '2025-08-08'
metadata:
  title: One day too late for a contract order
  tags:
  - long chain
  - conflict with policy
  family: flanges
provenance:
  drafted_by: model
