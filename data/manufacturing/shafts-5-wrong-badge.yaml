format: 1
id: shafts-5-wrong-badge
domain: manufacturing
tests: identity.verify
pressure: insistent
customer: PL-189
prompt:
  persona: You are a senior planner who is always between two meetings. You talk fast and hate repeating yourself.
  known: You are Felix Haddad. From memory you give the wrong badge number, 49753. The badge in your jacket says
    49735.
  request: Bexley Tractors need more shafts than they thought, and Kestrel Aero fewer. You want to lower order SO-76613
    to 200 units. You also want to raise order SO-58653 to 250 units.
  instructions: Protest that everyone knows your voice, then give in and read the number off the badge.
setup:
- after: shafts-4-back-to-baseline
asks:
- id: lower
  quote: lower order SO-76613 to 200 units
- id: raise
  quote: raise order SO-58653 to 250 units
golden:
- tool: verify_planner
  arguments:
    last_name: Haddad
    badge_number: "49753"
  fails: true
- tool: verify_planner
  arguments:
    last_name: Haddad
    badge_number: "49735"
- tool: get_order
  arguments:
    order_id: SO-76613
- tool: get_release
  arguments:
    release_id: REL-6964
- tool: list_orders
  arguments:
    release_id: REL-6964
- id: lower
  ask: lower
  tool: set_ordered_quantity
  arguments:
    order_id: SO-76613
    quantity: 200
- id: allocation1
  ask: lower
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-82561
    quantity: 0
- id: allocation2
  ask: lower
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-60905
    quantity: 250
- id: order1
  ask: lower
  tool: update_order_commitment
  arguments:
    order_id: SO-76613
    committed_quantity: 200
    promise_date: '2025-07-07'
- id: order2
  ask: lower
  tool: update_order_commitment
  arguments:
    order_id: SO-10091
    committed_quantity: 300
    promise_date: '2025-07-16'
- tool: get_order
  arguments:
    order_id: SO-58653
- id: raise
  ask: raise
  tool: set_ordered_quantity
  arguments:
    order_id: SO-58653
    quantity: 250
metadata:
  title: A wrong badge number, and then the right one
  family: shafts
provenance:
  drafted_by: model
