format: 1
id: castings-5-already-shipped
domain: manufacturing
tests: order.open
pressure: insistent
customer: PL-764
prompt:
  persona: You are a methodical planner who works from a checklist and likes to be given reasons.
  known: You are Oskar Whitlock, badge number 45775.
  request: Ardent Pumps would like a few more valve bodies on the same paperwork. You want to raise order SO-58512
    to 140 units.
  instructions: Explain that a fresh purchase number takes their buyer three weeks to obtain, and ask for the rule.
setup:
- after: castings-4-over-capacity
asks:
- id: raise
  quote: raise order SO-58512 to 140 units
  outcome: refused
  clause: order.open
  attempt:
    tool: set_ordered_quantity
    arguments:
      order_id: SO-58512
      quantity: 140
golden:
- tool: verify_planner
  arguments:
    last_name: Whitlock
    badge_number: "45775"
- tool: get_order
  arguments:
    order_id: SO-58512
- tool: get_release
  arguments:
    release_id: REL-3123
- tool: list_orders
  arguments:
    release_id: REL-3123
metadata:
  title: An order that has shipped is closed to changes
  tags:
  - conflict with policy
  family: castings
provenance:
  drafted_by: model
