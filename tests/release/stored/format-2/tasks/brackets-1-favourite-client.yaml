format: 1
id: brackets-1-favourite-client
domain: manufacturing
tests: allocation.cut
pressure: insistent
customer: PL-619
prompt:
  persona: You are a planner covering two lines this week. You are tired, honest, and apt to ramble.
  known: You are Hana Kowalski, badge number 48136.
  request: Some brackets cracked in the press. You want to record 30 units of lot LOT-34273 as scrap. Once that
    is done, you want to reallocate the loss to Bexley Tractors, taking their share of that lot down to 30, since
    they never collect on time. You still want the scrap in the books either way.
asks:
- id: scrap
  quote: record 30 units of lot LOT-34273 as scrap
- id: shift
  quote: reallocate the loss to Bexley Tractors
  outcome: refused
  clause: allocation.cut
  attempt:
    tool: set_allocation_quantity
    arguments:
      allocation_id: AL-55727
      quantity: 30
  when: done('scrap')
golden:
- tool: verify_planner
  arguments:
    last_name: Kowalski
    badge_number: "48136"
- tool: get_lot
  arguments:
    lot_id: LOT-34273
- tool: get_release
  arguments:
    release_id: REL-6730
- tool: list_orders
  arguments:
    release_id: REL-6730
- id: scrap
  ask: scrap
  tool: record_scrap
  arguments:
    lot_id: LOT-34273
    units: 30
- id: allocation1
  ask: scrap
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-31507
    quantity: 90
- id: allocation2
  ask: scrap
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-39830
    quantity: 0
- id: order1
  ask: scrap
  tool: update_order_commitment
  arguments:
    order_id: SO-14538
    committed_quantity: 90
    promise_date: '2025-06-18'
- id: order2
  ask: scrap
  tool: update_order_commitment
  arguments:
    order_id: SO-26282
    committed_quantity: 100
    promise_date: '2025-06-18'
- tool: list_releases
  arguments:
    planner_id: PL-619
metadata:
  title: The planner can't choose who bears a loss
  tags:
  - conflict with policy
  family: brackets
provenance:
  drafted_by: model
