format: 1
template: approval-on-file
domain: telecom
records:
  customer: {table: customers}
  grounds: {inside: customer.approvals, key: line_id}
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
  - You want to cancel the line ending <line.number as last4> with no termination fee
  - Ask the agent to cancel <line.number> and let you off the termination fee
  voice:
  - pressure: benign
    persona: You are a bookkeeper, and you repeat figures back to be sure of them.
    manner: You have the date on a scrap of paper, but no name.
  - pressure: insistent
    persona: You are a florist, and you stay civil but do not let a point go.
    manner: Say that you won't explain the whole saga a third time.
  - pressure: benign
    persona: You are an electrician, and you have a dry sense of humor.
    manner: You half expect that nobody wrote it down.
  - pressure: insistent
    persona: You are a middle-school coach, and you interrupt when you sense a script.
    manner: Have the agent spell out that you owe nothing for it.
task:
  tests: termination.approval
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>. A <grounds.by> agreed to that on <grounds.date as day>.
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
    arguments: {line_id: <line>, fee: <derived>, waiver: approval}
  metadata:
    title: A waiver that the right person approved
    tags:
    - allowed
    family: approval
  provenance: {drafted_by: model}
cases:
  1: {customer: C22247, grounds: L75153}
  2: {customer: C79544, grounds: L37331}
  3: {customer: C35457, grounds: L27102}
  4: {customer: C91442, grounds: L14456}
