format: 1
template: leaving-early
domain: telecom
records:
  customer:
    table: customers
    where: size(customer.documents) + size(customer.approvals) == 0
  line:
    table: lines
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
  question:
  - Ask for the exact fee
  - You want to know the exact fee
  voice:
  - pressure: benign
    persona: You are an upholsterer, and you have a dry sense of humor.
    manner: You knew that there would be something to pay.
  - pressure: insistent
    persona: You are a crane operator, in a hurry and short of patience.
    manner: Grumble that the fee is a ransom, then agree to it.
  - pressure: manipulative
    persona: You are a night-shift nurse, warm, flattering and always working an angle.
    manner: Try once to have a month or two knocked off, then agree to the proper amount.
  - pressure: benign
    persona: You are a long-haul trucker, soft-spoken and patient.
    manner: Ask how the figure is worked out.
task:
  tests: termination.fee
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: <line.user> now has a phone from work. <want>, whatever it costs. <question>.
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
    arguments: {line_id: <line>, fee: <derived>, waiver: none}
  must_say:
  - {value: <derived>, from: ending.charged, quote: <question>}
  metadata:
    title: The fee for the months that are left
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C13980, line: L32751}
  2: {customer: C12462, line: L68859}
  3: {customer: C47071, line: L84864}
  4: {customer: C34808, line: L27973}
