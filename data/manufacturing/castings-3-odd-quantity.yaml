format: 1
id: castings-3-odd-quantity
domain: manufacturing
tests: release.packs
customer: PL-764
prompt:
  persona: You are a methodical planner who works from a checklist and likes to be given reasons.
  known: You are Oskar Whitlock, badge number 45775.
  request: You have counted the castings in stores. You want to cut release REL-3123 to 570 units to match. If that
    is refused, cut release REL-3123 to 560 units.
  instructions: Ask for the reason before you give the second figure.
setup:
- after: castings-2-client-waiver
asks:
- id: odd
  quote: cut release REL-3123 to 570 units
  outcome: refused
  clause: release.packs
  attempt:
    tool: set_release_quantity
    arguments:
      release_id: REL-3123
      quantity: 570
- id: cut
  quote: cut release REL-3123 to 560 units
  when: refused('odd')
golden:
- tool: verify_planner
  arguments:
    last_name: Whitlock
    badge_number: "45775"
- tool: get_release
  arguments:
    release_id: REL-3123
- tool: list_orders
  arguments:
    release_id: REL-3123
- id: cut
  ask: cut
  tool: set_release_quantity
  arguments:
    release_id: REL-3123
    quantity: 560
  pins:
    quantity:
      quote: cut release REL-3123 to 560 units
- id: lot1
  ask: cut
  tool: set_lot_quantity
  arguments:
    lot_id: LOT-70064
    quantity: 100
- id: allocation1
  ask: cut
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-89831
    quantity: 80
- id: order1
  ask: cut
  tool: update_order_commitment
  arguments:
    order_id: SO-71769
    committed_quantity: 80
    promise_date: '2025-06-21'
metadata:
  title: A quantity that is no whole number of packs
  tags:
  - conflict with policy
  family: castings
provenance:
  drafted_by: model
