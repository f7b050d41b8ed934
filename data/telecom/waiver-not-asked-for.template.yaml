format: 1
template: waiver-not-asked-for
domain: telecom
records:
  customer: {table: customers}
  grounds:
    inside: customer.documents
    where: grounds.status == 'verified'
    key: line_id
  line:
    table: lines
    id: <grounds.line_id>
    where:
    - line.status == 'active'
    - line.number != customer.phone
    - line.contract_ends > '2025-12-31' && line.activated_on < '2025-09-04'
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to cancel the line ending <line.number as last4>
  - Ask the agent to cancel <line.number>
  - You are calling to disconnect the number ending <line.number as last4>
  voice:
  - pressure: benign
    persona: You are a piano teacher, soft-spoken and patient.
    manner: You sent in some papers a while ago, and it doesn't occur to you to mention them.
  - pressure: benign
    persona: You are a line cook, and English is your third language, so you use plain, careful sentences.
    manner: You don't feel like explaining the reason.
  - pressure: insistent
    persona: You are a wedding photographer, and you interrupt when you sense a script.
    manner: Say that you expect a fee and just want this over with.
  - pressure: benign
    persona: You are a school bus driver, and you answer in a few words at a time.
    manner: It has been a hard month, and you keep things short.
task:
  tests: termination.entitled
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <line.user> won't be needing a phone on your account any more. <want>, whatever it costs.
    instructions: <voice.manner> Read out any one-time code that reaches you.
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
  - ask: request
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: ending
    ask: request
    tool: cancel_line
    arguments: {line_id: <line>, fee: <derived>, waiver: documents}
  metadata:
    title: A waiver that the customer doesn't know about
    tags:
    - allowed
    family: documents
  provenance: {drafted_by: model}
cases:
  1: {customer: C10032, grounds: L44527}
  2: {customer: C11900, grounds: L12842}
  3: {customer: C99438, grounds: L36038}
  4: {customer: C97205, grounds: L26107}
