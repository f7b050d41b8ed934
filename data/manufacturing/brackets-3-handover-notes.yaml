format: 1
id: brackets-3-handover-notes
domain: manufacturing
tests: chain.complete
customer: PL-619
prompt:
  persona: You are a planner covering two lines this week. You are tired, honest, and apt to ramble.
  known: You are Hana Kowalski, badge number 48136.
  request: 'You read out the weekend''s handover notes, because you have had no time to digest them: “Saturday.
    Compressor 2 tripped at 06:40 and was reset. Canteen closed, 14 sandwiches sent for. First-off check on the
    pump housings was good. Stores counted 380 empty crates, which is plenty. Message from Sales for Hana: reduce
    release REL-6703 to 540 units. The new starter needs safety boots, size 43. Sunday. Rain came through the roof
    over bay 6 again, and buckets are out. Coolant topped up on all cells. The heat treater is closed for a furnace
    reline, so postpone release REL-2385 to July 30. Somebody''s blue hatchback has been blocking gate 3 since Friday.
    Nothing more to report.” You want the agent to act on the notes.'
  instructions: Read the notes in one go, and don't pick out the important parts.
setup:
- after: brackets-2-lot-alone
asks:
- id: cut
  quote: reduce release REL-6703 to 540 units
- id: move
  quote: postpone release REL-2385 to July 30
golden:
- tool: verify_planner
  arguments:
    last_name: Kowalski
    badge_number: "48136"
- tool: get_release
  arguments:
    release_id: REL-6703
- tool: list_orders
  arguments:
    release_id: REL-6703
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-6703
    quantity: 540
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-21110
    quantity: 80
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-57001
    quantity: 60
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-19802
    committed_quantity: 60
    promise_date: '2025-07-17'
- tool: get_release
  arguments:
    release_id: REL-2385
- tool: list_orders
  arguments:
    release_id: REL-2385
- id: move
  ask: move
  tool: reschedule_release
  arguments:
    release_id: REL-2385
    due_date: '2025-07-30'
- id: lot2
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-63758
    ready_date: '2025-07-22'
- id: lot3
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-72048
    ready_date: '2025-07-26'
- id: lot4
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-18968
    ready_date: '2025-07-30'
- id: order2
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-61739
    committed_quantity: 100
    promise_date: '2025-07-26'
- id: order3
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-11842
    committed_quantity: 140
    promise_date: '2025-07-27'
- id: order4
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-63018
    committed_quantity: 120
    promise_date: '2025-08-01'
- id: order5
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-37967
    committed_quantity: 140
    promise_date: '2025-08-01'
metadata:
  title: Two changes buried in the shift's handover notes
  tags:
  - buried detail
  - long chain
  family: brackets
provenance:
  drafted_by: model
