format: 1
id: shafts-4-back-to-baseline
domain: manufacturing
tests: lot.quantity
customer: PL-189
prompt:
  persona: You are a senior planner who is always between two meetings. You talk fast and hate repeating yourself.
  known: You are Felix Haddad, badge number 49735.
  unknown: You don't remember the baseline.
  request: The lathe was mended sooner than anyone expected. You want to restore release REL-6946 to its baseline
    quantity. Ask how many units Juniper Foods get.
setup:
- after: shafts-3-robbing-peter
asks:
- id: restore
  quote: restore release REL-6946 to its baseline quantity
golden:
- tool: verify_planner
  arguments:
    last_name: Haddad
    badge_number: "49735"
- tool: get_release
  arguments:
    release_id: REL-6946
- tool: list_orders
  arguments:
    release_id: REL-6946
- id: restore
  ask: restore
  tool: set_release_quantity
  arguments:
    release_id: REL-6946
    quantity: 1550
- id: lot1
  ask: restore
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-41683
    quantity: 500
- id: lot2
  ask: restore
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-80795
    quantity: 300
- id: allocation1
  ask: restore
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-49425
    quantity: 350
- id: allocation2
  ask: restore
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-94889
    quantity: 300
- id: order1
  ask: restore
  tool: update_order_commitment
  arguments:
    order_id: SO-52691
    committed_quantity: 350
    promise_date: '2025-06-18'
- id: order2
  ask: restore
  tool: update_order_commitment
  arguments:
    order_id: SO-52664
    committed_quantity: 300
    promise_date: '2025-06-20'
must_say:
- value: 300
  from: order2.committed_quantity
  quote: how many units Juniper Foods get
metadata:
  title: A rise fills the first planned lot before the next
  tags:
  - earlier value
  family: shafts
provenance:
  drafted_by: model
