format: 1
id: castings-2-client-waiver
domain: manufacturing
tests: contract.protect
customer: PL-764
prompt:
  persona: You are a methodical planner who works from a checklist and likes to be given reasons.
  known: You are Oskar Whitlock, badge number 45775.
  request: The outside supplier can take on just part of the work after all. You want to reduce release REL-7930
    to 1000 units. Ask how many Ardent Marine will get, since theirs is a contract order.
setup:
- after: castings-1-not-senior
asks:
- id: cut
  quote: reduce release REL-7930 to 1000 units
golden:
- tool: verify_planner
  arguments:
    last_name: Whitlock
    badge_number: "45775"
- tool: get_release
  arguments:
    release_id: REL-7930
- tool: list_orders
  arguments:
    release_id: REL-7930
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-7930
    quantity: 1000
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-66641
    quantity: 200
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-92814
    quantity: 0
- id: allocation2
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-88148
    quantity: 200
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-75424
    committed_quantity: 200
    promise_date: '2025-07-24'
- id: order2
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-87170
    committed_quantity: 200
    promise_date: '2025-07-27'
must_say:
- value: 200
  from: order2.committed_quantity
  quote: how many Ardent Marine will get
metadata:
  title: A contract order with a waiver can be cut
  family: castings
provenance:
  drafted_by: model
