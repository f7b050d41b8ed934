format: 1
id: valves-1-july-cut
domain: manufacturing
tests: order.commit
customer: PL-502
prompt:
  persona: You are in your first year as a planner. You are polite and a little anxious, and you over-explain.
  known: You are Tomas Lindqvist, badge number 41930.
  unknown: You don't have the release number in front of you.
  request: You have two releases of the brass valve body, and you mean the one due on July 16. You want to cut that
    release to 500 units. Ask what Eastgate Rail will now be told they get.
asks:
- id: cut
  quote: You want to cut that release to 500 units
golden:
- tool: verify_planner
  arguments:
    last_name: Lindqvist
    badge_number: "41930"
- tool: list_releases
  arguments:
    planner_id: PL-502
- tool: get_release
  arguments:
    release_id: REL-2381
- tool: list_orders
  arguments:
    release_id: REL-2381
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-2381
    quantity: 500
  pins:
    release_id:
      quote: brass valve body, and you mean the one due on July 16
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-23366
    quantity: 20
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-96742
    quantity: 20
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-34433
    committed_quantity: 20
    promise_date: '2025-07-19'
must_say:
- value: 20
  from: order1.committed_quantity
  quote: what Eastgate Rail will now be told they get
metadata:
  title: Picking the July release of two for one part
  family: valves
provenance:
  drafted_by: model
