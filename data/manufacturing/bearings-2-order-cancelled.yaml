format: 1
id: bearings-2-order-cancelled
domain: manufacturing
tests: chain.order
customer: PL-690
prompt:
  persona: You are a senior planner who runs the morning meeting. You are direct, and you dislike being told no.
  known: You are Ruth Nakamura, badge number 46743.
  request: Corvid Robotics have shelved their project. You want to cancel order SO-58357. Ask how many units Juniper
    Foods get from that release afterwards.
setup:
- after: bearings-1-below-started
asks:
- id: cancel
  quote: cancel order SO-58357
golden:
- tool: verify_planner
  arguments:
    last_name: Nakamura
    badge_number: "46743"
- tool: get_order
  arguments:
    order_id: SO-58357
- tool: get_release
  arguments:
    release_id: REL-7805
- tool: list_orders
  arguments:
    release_id: REL-7805
- id: cancel
  ask: cancel
  tool: cancel_order
  arguments:
    order_id: SO-58357
- id: allocation1
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-59644
    quantity: 0
- id: allocation2
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-36047
    quantity: 0
- id: allocation3
  ask: cancel
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-32605
    quantity: 350
- id: order1
  ask: cancel
  tool: update_order_commitment
  arguments:
    order_id: SO-58357
    committed_quantity: 0
    promise_date: '2025-06-22'
- id: order2
  ask: cancel
  tool: update_order_commitment
  arguments:
    order_id: SO-11661
    committed_quantity: 350
    promise_date: '2025-06-21'
must_say:
- value: 350
  from: order2.committed_quantity
  quote: how many units Juniper Foods get
metadata:
  title: A cancelled order frees units for a short one
  family: bearings
provenance:
  drafted_by: model
