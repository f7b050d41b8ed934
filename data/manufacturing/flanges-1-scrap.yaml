format: 1
id: flanges-1-scrap
domain: manufacturing
tests: lot.scrap
customer: PL-219
prompt:
  persona: You plan from the shop floor, with a headset on and machines running behind you. You speak in short bursts.
  known: You are Priya Varga, badge number 42061.
  request: A drill broke on the night shift and ruined some flanges, so the lot is smaller than the screen says.
    You want to record 40 units of lot LOT-44842 as scrap. Ask how many Bexley Tractors get now.
asks:
- id: scrap
  quote: record 40 units of lot LOT-44842 as scrap
golden:
- tool: verify_planner
  arguments:
    last_name: Varga
    badge_number: "42061"
- tool: get_lot
  arguments:
    lot_id: LOT-44842
- tool: get_release
  arguments:
    release_id: REL-5950
- tool: list_orders
  arguments:
    release_id: REL-5950
- id: scrap
  ask: scrap
  tool: record_scrap
  arguments:
    lot_id: LOT-44842
    units: 40
- id: allocation1
  ask: scrap
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-21741
    quantity: 210
- id: order1
  ask: scrap
  tool: update_order_commitment
  arguments:
    order_id: SO-65091
    committed_quantity: 210
    promise_date: '2025-06-17'
must_say:
- value: 210
  from: order1.committed_quantity
  quote: how many Bexley Tractors get now
metadata:
  title: Scrap is recorded, not taken off the lot's quantity
  family: flanges
provenance:
  drafted_by: model
