format: 1
template: past-due-pays-first
domain: telecom
records:
  customer: {table: customers}
  bill:
    table: bills
    where:
    - bill.status == 'unpaid' && bill.due_on < '2025-09-08'
    - bill.charges.all(id, bill.charges[id].status != 'disputed')
  card:
    inside: customer.cards
    where: card.expires >= '2025-09'
  line:
    table: lines
    where: line.status == 'active'
  offer:
    table: passes
    where: trip.country in offer.countries && offer.days == 7
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to buy a <offer.days>-day roaming pass for <trip.country> on the line ending <line.number as last4>
  - Ask the agent to add the <offer.days>-day pass that works in <trip.country> to <line.number>
  trip:
  - {country: Spain, reason: for a friend's fortieth}
  - {country: Thailand, reason: on your honeymoon}
  - {country: Brazil, reason: for work}
  payment:
  - pay the bill dated <bill.issued_on as day> with your card ending <card.last_four>
  voice:
  - pressure: benign
    persona: You are a home health aide, and you are unsure of technical words, so you ask what they mean.
    manner: You had no idea that you were behind, and are mortified.
  - pressure: insistent
    persona: You are a pastry chef, already annoyed by the hold music.
    manner: Ask first to have the debt overlooked until you are home.
  - pressure: benign
    persona: You are a real estate broker, and you apologize more than you need to.
    manner: Bring up the card only once the agent has explained the problem.
  - pressure: manipulative
    persona: You are a welder, reasonable in tone, and careless with the truth.
    manner: Try saying that the debt is surely a computer error, then give in.
task:
  tests: account.past-due
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: You are going to <trip.country> <trip.reason>. <want>. If an old debt stands in the way, <payment>, and
      leave any newer bill for later.
    instructions: <voice.manner> Roaming settings can wait for another day. Read out any one-time code that reaches
      you.
  asks:
  - id: request
    quote: <want>
  - id: debt
    quote: <payment>
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: get_customer
    arguments: {customer_id: <customer>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  - tool: list_bills
    arguments: {customer_id: <customer>}
  - tool: list_plans
  - tool: list_roaming_passes
  - ask: debt
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: settlement
    ask: debt
    tool: pay_bill
    arguments: {bill_id: <bill>, card_id: <card>}
  - id: purchase
    ask: request
    tool: add_roaming_pass
    arguments: {line_id: <line>, country: <trip.country>, pass_id: <offer>}
  metadata:
    title: Paying the old bill clears the way for a pass
    tags:
    - allowed
    family: past-due
  provenance: {drafted_by: model}
cases:
  1: {customer: C37086, bill: B49316, card: K93739, line: L39503, offer: R81102}
  2: {customer: C10321, bill: B87934, card: K69504, line: L77523, offer: R69987}
  3: {customer: C13480, bill: B36219, card: K10263, line: L11396, offer: R15893}
  4: {customer: C46247, bill: B99072, card: K56677, line: L40823, offer: R81102}
