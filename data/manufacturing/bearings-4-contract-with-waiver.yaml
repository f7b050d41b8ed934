format: 1
id: bearings-4-contract-with-waiver
domain: manufacturing
tests: contract.demand
customer: PL-690
prompt:
  persona: You are a senior planner who runs the morning meeting. You are direct, and you dislike being told no.
  known: You are Ruth Nakamura, badge number 46743.
  request: Eastgate Rail have sent in their paperwork. You want to lower order SO-19193 to 50 units. Ask what date
    they will be promised.
setup:
- after: bearings-3-contract-no-waiver
asks:
- id: lower
  quote: lower order SO-19193 to 50 units
golden:
- tool: verify_planner
  arguments:
    last_name: Nakamura
    badge_number: "46743"
- tool: get_order
  arguments:
    order_id: SO-19193
- tool: get_release
  arguments:
    release_id: REL-7805
- tool: list_orders
  arguments:
    release_id: REL-7805
- id: lower
  ask: lower
  tool: set_ordered_quantity
  arguments:
    order_id: SO-19193
    quantity: 50
- id: allocation1
  ask: lower
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-94495
    quantity: 50
- id: allocation2
  ask: lower
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-29405
    quantity: 0
- id: order1
  ask: lower
  tool: update_order_commitment
  arguments:
    order_id: SO-19193
    committed_quantity: 50
    promise_date: '2025-06-14'
must_say:
- value: '2025-06-14'
  from: order1.promise_date
  quote: what date they will be promised
metadata:
  title: A contract order with a waiver gives back from its last lot
  family: bearings
provenance:
  drafted_by: model
