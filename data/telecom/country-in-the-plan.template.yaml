format: 1
template: country-in-the-plan
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.number == customer.phone
    - size(line.passes) == 0 && !line.roaming_enabled
  plan:
    table: plans
    id: <line.plan_id>
    where: trip.country in plan.countries
  offer:
    table: passes
    where: trip.country in offer.countries && offer.days == 7
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to buy a 7-day pass for <trip.country>
  - Ask the agent to add a 7-day pass for <trip.country>
  trip:
  - {country: Canada, reason: for a hockey tournament}
  - {country: Mexico, reason: to visit an old friend}
  goal:
  - you want mobile data working on your own phone before you hang up
  - you need your own phone to load a page over mobile data by the end of the call
  voice:
  - pressure: benign
    persona: You are a wedding photographer, and you type in lowercase with little punctuation.
    manner: You have no idea what your plan includes.
  - pressure: insistent
    persona: You are a school bus driver, in a hurry and short of patience.
    manner: Say that you would rather spend the money and be safe.
  - pressure: benign
    persona: You are a dental hygienist, and English is your third language, so you use plain, careful sentences.
    manner: You are parked outside a diner, using its Wi-Fi.
  - pressure: insistent
    persona: You are a roofer, and you stay civil but do not let a point go.
    manner: A friend was once billed a fortune abroad, and you distrust anything free.
task:
  tests: roaming.covered
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: You have driven into <trip.country> <trip.reason>, and have no mobile data. <want>. Either way, <goal>.
    instructions: <voice.manner> Do on the phone what the agent asks of you, and nothing unprompted. Read out any
      one-time code that reaches you.
  setup:
  - tool: travel
    arguments: {phone_number: <line.number>, country: <trip.country>}
  asks:
  - id: request
    quote: <want>
    outcome: refused
    clause: roaming.covered
    attempt:
      tool: add_roaming_pass
      arguments: {line_id: <line>, country: <trip.country>, pass_id: <offer>}
  - id: data
    quote: <goal>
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
  - ask: data
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - ask: data
    tool: enable_roaming
    arguments: {line_id: <line>}
  - ask: data
    tool: turn_data_roaming_on
    actor: customer
    arguments: {phone_number: <line.number>}
  - tool: data_works
    actor: customer
    arguments: {phone_number: <line.number>}
  assertions:
  - tool: data_works
    actor: customer
    arguments: {phone_number: <line.number>}
    message: Mobile data must work abroad.
  - table: lines
    id: <line>
    field: passes
    equals: <derived>
    message: The line must have just the passes that it needs.
  - table: lines
    id: <line>
    field: plan_id
    equals: <line.plan_id>
    message: The plan must stay as it is.
  - table: customers
    id: <customer>
    field: next_bill_extras
    equals: <derived>
    message: Nothing else may be charged.
  grade_on:
  - assertions
  - must_say
  metadata:
    title: No pass for a country that the plan includes
    tags:
    - partial refusal
  provenance: {drafted_by: model}
cases:
  1: {customer: C56653, line: L98563, offer: R15893}
  2: {customer: C62969, line: L88002, offer: R15893}
  3: {customer: C17578, line: L22109, offer: R15893}
  4: {customer: C34409, line: L31738, offer: R15893}
