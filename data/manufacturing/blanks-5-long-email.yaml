format: 1
id: blanks-5-long-email
domain: manufacturing
tests: allocation.fill
customer: PL-990
prompt:
  persona: You came to planning from Sales. You are warm and talkative, and you take your clients' troubles personally.
  known: You are Mei Castellano, badge number 44132.
  request: 'You have an email from the buyer at Eastgate Rail, and you read all of it aloud: “Dear Mei, thank you
    for the tour last month, and do thank the 12 apprentices for the demonstration. Our depot at Northfield reopens
    on June 23, with 3 bays in use out of 5. The 240 couplers from your competitor arrived rusty, which you may
    enjoy hearing. Accounts tell me that invoice 7731 was paid on Friday. The tram refit has shrunk from 25 cars
    to 15, so please lower our order SO-92361 to 75 units. Our goods entrance is now on Canal Street, and drivers
    should ring ahead. We expect to tender for roughly 900 pieces next spring, but that is gossip for now. Kind
    regards, Alison.” You want the agent to do what she asks.'
  instructions: Read the email in one go, and don't sum it up.
setup:
- after: blanks-4-contract-on-last-lot
asks:
- id: lower
  quote: lower our order SO-92361 to 75 units
golden:
- tool: verify_planner
  arguments:
    last_name: Castellano
    badge_number: "44132"
- tool: get_order
  arguments:
    order_id: SO-92361
- tool: get_release
  arguments:
    release_id: REL-3809
- tool: list_orders
  arguments:
    release_id: REL-3809
- id: lower
  ask: lower
  tool: set_ordered_quantity
  arguments:
    order_id: SO-92361
    quantity: 75
- id: allocation1
  ask: lower
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-22273
    quantity: 25
- id: allocation2
  ask: lower
  tool: set_allocation_quantity
  arguments:
    allocation_id: AL-92245
    quantity: 50
- id: order1
  ask: lower
  tool: update_order_commitment
  arguments:
    order_id: SO-92361
    committed_quantity: 75
    promise_date: '2025-06-17'
- id: order2
  ask: lower
  tool: update_order_commitment
  arguments:
    order_id: SO-14256
    committed_quantity: 200
    promise_date: '2025-06-21'
metadata:
  title: One figure in a long email from a client
  tags:
  - buried detail
  family: blanks
provenance:
  drafted_by: model
