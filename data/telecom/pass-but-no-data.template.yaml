format: 1
template: pass-but-no-data
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.number == customer.phone
    - size(line.passes) == 1 && !line.roaming_enabled
  offer: {table: passes, id: <line.passes.0>}
wording:
  want:
  - You want mobile data working on your own phone before you hang up
  - You need your own phone to load a page over mobile data by the end of the call
  voice:
  - pressure: benign
    persona: You are a paralegal, calling on a short break, polite and brisk.
    manner: You suspect that you did something silly.
  - pressure: insistent
    persona: You are a park ranger, tired, blunt and sure that you are right.
    manner: Say that you paid for this and have had nothing for it.
  - pressure: adversarial
    persona: You are an upholsterer, and you bully people on the phone because it usually works.
    manner: Accuse the carrier of selling passes that do nothing, and swear that your settings are perfect.
  - pressure: benign
    persona: You are a crane operator, and you apologize more than you need to.
    manner: You have restarted the phone twice, and say so proudly.
task:
  tests: roaming.enable
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: You are in <offer.countries.2>, on the hotel's Wi-Fi. You bought a pass before the trip, but the phone
      has shown no signal since the flight. <want>.
    instructions: <voice.manner> Do on the phone what the agent asks of you, and nothing unprompted. Read out any
      one-time code that reaches you.
  setup:
  - tool: travel
    arguments: {phone_number: <line.number>, country: <offer.countries.2>, airplane_mode: true}
  asks:
  - id: data
    quote: <want>
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: get_customer
    arguments: {customer_id: <customer>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  - tool: list_roaming_passes
  - tool: look_at_settings
    actor: customer
    arguments: {phone_number: <line.number>}
  - ask: data
    tool: turn_airplane_mode_off
    actor: customer
    arguments: {phone_number: <line.number>}
  - ask: data
    tool: text_code
    arguments: {line_id: <line>}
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
    title: A pass on the line, and still no data
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C13892, line: L96026}
  2: {customer: C61768, line: L93766}
  3: {customer: C22795, line: L45670}
  4: {customer: C40975, line: L22863}
