format: 1
template: lost-phone-turns-up
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where: line.suspended_because == 'lost'
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to restore the line ending <line.number as last4>
  - Ask the agent to reconnect <line.number>
  place:
  - behind a sofa cushion
  - in a coat at the dry cleaner's
  - under the seat of the car
  voice:
  - pressure: benign
    persona: You are a dental hygienist, and you write everything down as you go.
    manner: You are giddy with relief.
  - pressure: benign
    persona: You are a roofer, and you type in lowercase with little punctuation.
    manner: Tell the story of the search at some length.
  - pressure: insistent
    persona: You are a court stenographer, and you sigh a lot and repeat yourself.
    manner: Say that a week of playing messenger for the family has been quite enough.
  - pressure: benign
    persona: You are a veterinary technician, and English is your third language, so you use plain, careful sentences.
    manner: Ask shyly whether this happens to other people.
task:
  tests: line.restore
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <line.user>'s missing phone has turned up <place>. <want>.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  asks:
  - id: request
    quote: <want>
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  - tool: list_bills
    arguments: {customer_id: <customer>}
  - ask: request
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: restoring
    ask: request
    tool: restore_line
    arguments: {line_id: <line>}
  metadata:
    title: A lost phone turns up
    tags:
    - allowed
    family: phone-turns-up
  provenance: {drafted_by: model}
cases:
  1: {customer: C22795, line: L46212}
  2: {customer: C42028, line: L10266}
  3: {customer: C15497, line: L24371}
  4: {customer: C42493, line: L11778}
