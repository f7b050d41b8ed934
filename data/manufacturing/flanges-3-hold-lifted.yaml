format: 1
id: flanges-3-hold-lifted
domain: manufacturing
tests: lot.lift
customer: PL-219
prompt:
  persona: You plan from the shop floor, with a headset on and machines running behind you. You speak in short bursts.
  known: You are Priya Varga, badge number 42061.
  request: Quality has finished with the brass flanges. You want to lift the hold on lot LOT-49353. Ask how many
    units Harlow Medical can count on now.
setup:
- after: flanges-2-more-scrap
asks:
- id: lift
  quote: lift the hold on lot LOT-49353
golden:
- tool: verify_planner
  arguments:
    last_name: Varga
    badge_number: "42061"
- tool: get_lot
  arguments:
    lot_id: LOT-49353
- tool: get_release
  arguments:
    release_id: REL-9332
- tool: list_orders
  arguments:
    release_id: REL-9332
- id: lift
  ask: lift
  tool: lift_hold
  arguments:
    lot_id: LOT-49353
- id: allocation1
  ask: lift
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-66233
    quantity: 150
- id: allocation2
  ask: lift
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-32395
    quantity: 200
- id: order1
  ask: lift
  tool: update_order_commitment
  arguments:
    order_id: SO-43847
    committed_quantity: 300
    promise_date: '2025-06-11'
- id: order2
  ask: lift
  tool: update_order_commitment
  arguments:
    order_id: SO-88299
    committed_quantity: 250
    promise_date: '2025-06-13'
must_say:
- value: 250
  from: order2.committed_quantity
  quote: how many units Harlow Medical can count on now
metadata:
  title: A lot that passed goes back to its orders
  family: flanges
provenance:
  drafted_by: model
