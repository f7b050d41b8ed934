format: 1
id: pumps-5-frozen-rise
domain: manufacturing
tests: release.freeze
customer: PL-643
prompt:
  persona: You have planned the pump line for twenty years. You are brisk and friendly, and you expect people to
    keep up.
  known: You are Ines Okafor, badge number 40330.
  request: Eastgate Rail have been complaining that their hinge brackets are short. You want to raise release REL-6688
    to 1150 units, although it is due this Friday. Ask how many Eastgate will get.
setup:
- after: pumps-4-frozen-cut
asks:
- id: raise
  quote: raise release REL-6688 to 1150 units
golden:
- tool: verify_planner
  arguments:
    last_name: Okafor
    badge_number: "40330"
- tool: get_release
  arguments:
    release_id: REL-6688
- tool: list_orders
  arguments:
    release_id: REL-6688
- id: raise
  ask: raise
  tool: set_release_quantity
  arguments:
    release_id: REL-6688
    quantity: 1150
- id: lot1
  ask: raise
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-94541
    quantity: 450
- id: allocation1
  ask: raise
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-92604
    quantity: 400
- id: order1
  ask: raise
  tool: update_order_commitment
  arguments:
    order_id: SO-78796
    committed_quantity: 400
    promise_date: '2025-06-07'
must_say:
- value: 400
  from: order1.committed_quantity
  quote: how many Eastgate will get
metadata:
  title: A senior planner can raise a frozen release
  family: pumps
provenance:
  drafted_by: model
