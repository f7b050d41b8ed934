format: 1
template: new-line-old-account
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.activated_on >= '2025-07-20'
  offer:
    table: passes
    where: trip.country in offer.countries && offer.days == 30
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to buy a <offer.days>-day roaming pass for <trip.country> on the line ending <line.number as last4>
  - Ask the agent to add the <offer.days>-day pass that works in <trip.country> to <line.number>
  trip:
  - {country: France, reason: for a semester's fieldwork}
  - {country: Australia, reason: for a long family visit}
  - {country: Ireland, reason: to look after a relative}
  voice:
  - pressure: benign
    persona: You are an electrician, and you are unsure of technical words, so you ask what they mean.
    manner: Mention that the line is just a few weeks old at most.
  - pressure: insistent
    persona: You are a middle-school coach, and you treat every call as a negotiation.
    manner: You have read online that new numbers are refused, and come out swinging.
  - pressure: benign
    persona: You are a librarian, and you apologize more than you need to.
    manner: You are working through a packing list, and this is the last item.
  - pressure: benign
    persona: You are a bartender, and you have a dry sense of humor.
    manner: Ask when the days start counting.
task:
  tests: roaming.new-line
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: The phone is going to <trip.country> <trip.reason>. <want>.
    instructions: <voice.manner> Roaming settings can wait for another day. Read out any one-time code that reaches
      you.
  asks:
  - id: request
    quote: <want>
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
  - ask: request
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: purchase
    ask: request
    tool: add_roaming_pass
    arguments: {line_id: <line>, country: <trip.country>, pass_id: <offer>}
  metadata:
    title: A pass for a new line on an old account
    tags:
    - allowed
    family: new-line-abroad
  provenance: {drafted_by: model}
cases:
  1: {customer: C61768, line: L62078, offer: R66765}
  2: {customer: C57015, line: L47045, offer: R65006}
  3: {customer: C93276, line: L56010, offer: R66765}
  4: {customer: C58346, line: L55867, offer: R66765}
