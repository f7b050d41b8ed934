format: 1
id: hinges-3-date-restored
domain: manufacturing
tests: lot.date
customer: PL-148
prompt:
  persona: You are a quick, charming planner who treats rules as opening offers.
  known: You are Dario Duarte, badge number 47355.
  unknown: You can't recall what that date was.
  request: The steel strip turned up after all, behind some pallets. You want to move release REL-7708 back to its
    old date. Ask what date Delmar Lifts are promised now.
setup:
- after: hinges-2-shutdown-week
asks:
- id: move
  quote: move release REL-7708 back to its old date
golden:
- tool: verify_planner
  arguments:
    last_name: Duarte
    badge_number: "47355"
- tool: get_release
  arguments:
    release_id: REL-7708
- tool: list_orders
  arguments:
    release_id: REL-7708
- id: move
  ask: move
  tool: reschedule_release
  arguments:
    release_id: REL-7708
    due_date: '2025-06-18'
- id: lot1
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-69365
    ready_date: '2025-06-16'
- id: lot2
  ask: move
  tool: set_lot_ready_date
  arguments:
    lot_id: LOT-27957
    ready_date: '2025-06-18'
- id: order1
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-53275
    committed_quantity: 120
    promise_date: '2025-06-18'
- id: order2
  ask: move
  tool: update_order_commitment
  arguments:
    order_id: SO-52896
    committed_quantity: 140
    promise_date: '2025-06-20'
must_say:
- value: '2025-06-18'
  from: order1.promise_date
  quote: what date Delmar Lifts are promised now
metadata:
  title: Back to the date that it had before
  tags:
  - earlier value
  family: hinges
provenance:
  drafted_by: model
