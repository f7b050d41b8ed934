format: 1
id: blanks-1-expedite
domain: manufacturing
tests: order.expedite
customer: PL-990
prompt:
  persona: You came to planning from Sales. You are warm and talkative, and you take your clients' troubles personally.
  known: You are Mei Castellano, badge number 44132.
  unknown: You don't know the order number.
  request: Ardent Marine have a boat stuck in dry dock, waiting for gear blanks. You want to expedite their order
    on REL-3890.
asks:
- id: expedite
  quote: expedite their order on REL-3890
golden:
- tool: verify_planner
  arguments:
    last_name: Castellano
    badge_number: "44132"
- tool: list_releases
  arguments:
    planner_id: PL-990
- tool: get_release
  arguments:
    release_id: REL-3890
- tool: list_orders
  arguments:
    release_id: REL-3890
- id: expedite
  ask: expedite
  tool: expedite_order
  arguments:
    order_id: SO-33945
  pins:
    order_id:
      quote: Ardent Marine have a boat stuck in dry dock, waiting for gear blanks. You want to expedite their order
        on REL-3890
metadata:
  title: Expediting moves no units by itself
  family: blanks
provenance:
  drafted_by: model
