format: 1
template: landed-without-a-pass
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.number == customer.phone
    - size(line.passes) == 0 && !line.roaming_enabled
  offer:
    table: passes
    where: trip.country in offer.countries && offer.days == 7
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You are happy to buy a 7-day pass for <trip.country>
  - Ask to add the 7-day pass that covers <trip.country>
  trip:
  - {country: Portugal, reason: for a short holiday}
  - {country: India, reason: for a wedding}
  - {country: Colombia, reason: to see family}
  - {country: Germany, reason: for a trade fair}
  - {country: Vietnam, reason: for a cooking course}
  goal:
  - You want mobile data working on your own phone before you hang up
  - You need your own phone to load a page over mobile data by the end of the call
  voice:
  - pressure: benign
    persona: You are a beekeeper, and English is your third language, so you use plain, careful sentences.
    manner: You are on the airport's Wi-Fi, next to the luggage belt.
  - pressure: insistent
    persona: You are a freelance translator, and you sigh a lot and repeat yourself.
    manner: A driver is waiting outside, and you mention it often.
  - pressure: benign
    persona: You are a mail carrier, and you answer in a few words at a time.
    manner: You have never opened the settings before, and need each step spelled out.
  - pressure: manipulative
    persona: You are a barber, warm, flattering and always working an angle.
    manner: Hint that the pass should be on the house after such a fright. Accept the price in the end.
  - pressure: benign
    persona: You are a paralegal, and you are unsure of technical words, so you ask what they mean.
    manner: You are jet-lagged, and lose your thread now and then.
task:
  tests: roaming.zone
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: You have just landed in <trip.country> <trip.reason>, and have no mobile data. <goal>. <want>.
    instructions: <voice.manner> Do on the phone what the agent asks of you, and nothing unprompted. Read out any
      one-time code that reaches you.
  setup:
  - tool: travel
    arguments: {phone_number: <line.number>, country: <trip.country>}
  asks:
  - id: request
    quote: <want>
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
    title: 'Abroad with no pass: three things to mend'
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C78997, line: L65435, offer: R81102}
  2: {customer: C37813, line: L93154, offer: R69987}
  3: {customer: C40071, line: L47046, offer: R15893}
  4: {customer: C85643, line: L35408, offer: R81102}
  5: {customer: C77516, line: L26613, offer: R69987}
