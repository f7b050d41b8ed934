format: 1
id: blanks-2-expedited-is-spared
domain: manufacturing
tests: allocation.cut
customer: PL-990
prompt:
  persona: You came to planning from Sales. You are warm and talkative, and you take your clients' troubles personally.
  known: You are Mei Castellano, badge number 44132.
  unknown: You couldn't face reading the notice.
  request: Bad news from the demand review. You want to cut release REL-3890 to the quantity in change notice CN-1977.
    Ask how many units Kestrel Aero will get, because you dread telling them.
setup:
- after: blanks-1-expedite
asks:
- id: cut
  quote: cut release REL-3890 to the quantity in change notice CN-1977
golden:
- tool: verify_planner
  arguments:
    last_name: Castellano
    badge_number: "44132"
- tool: get_release
  arguments:
    release_id: REL-3890
- tool: read_notice
  arguments:
    notice_id: CN-1977
- tool: list_orders
  arguments:
    release_id: REL-3890
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-3890
    quantity: 450
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-65593
    quantity: 100
- id: lot2
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-46421
    quantity: 0
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-86957
    quantity: 0
- id: allocation2
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-61783
    quantity: 0
- id: allocation3
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-70408
    quantity: 0
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-70378
    committed_quantity: 75
    promise_date: '2025-07-10'
- id: order2
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-33945
    committed_quantity: 100
    promise_date: '2025-07-14'
- id: order3
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-12097
    committed_quantity: 0
    promise_date: '2025-07-17'
must_say:
- value: 75
  from: order1.committed_quantity
  quote: how many units Kestrel Aero will get
metadata:
  title: A cut spares the order that was expedited earlier
  tags:
  - buried detail
  - earlier value
  - long chain
  family: blanks
provenance:
  drafted_by: model
