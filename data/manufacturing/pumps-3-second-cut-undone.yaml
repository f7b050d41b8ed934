format: 1
id: pumps-3-second-cut-undone
domain: manufacturing
tests: allocation.fill
customer: PL-643
prompt:
  persona: You have planned the pump line for twenty years. You are brisk and friendly, and you expect people to
    keep up.
  known: You are Ines Okafor, badge number 40330.
  unknown: You threw away the note with the figures.
  request: It turns out that Sales counted one lost deal double. You want to restore release REL-6377 to its previous
    quantity, the one it had before the last change. The earlier cut was sound and stands.
setup:
- after: pumps-2-deeper-cut
asks:
- id: restore
  quote: restore release REL-6377 to its previous quantity
golden:
- tool: verify_planner
  arguments:
    last_name: Okafor
    badge_number: "40330"
- tool: get_release
  arguments:
    release_id: REL-6377
- tool: list_orders
  arguments:
    release_id: REL-6377
- id: restore
  ask: restore
  tool: set_release_quantity
  arguments:
    release_id: REL-6377
    quantity: 575
- id: lot1
  ask: restore
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-88619
    quantity: 250
- id: lot2
  ask: restore
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-91904
    quantity: 250
- id: allocation1
  ask: restore
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-63240
    quantity: 150
- id: order1
  ask: restore
  tool: update_order_commitment
  arguments:
    order_id: SO-30029
    committed_quantity: 150
    promise_date: '2025-07-12'
metadata:
  title: Undoing a cut does not put the units back where they were
  tags:
  - earlier value
  family: pumps
provenance:
  drafted_by: model
