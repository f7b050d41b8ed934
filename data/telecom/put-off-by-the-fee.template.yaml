format: 1
template: put-off-by-the-fee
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
wording:
  want:
  - You want to cancel the line ending <line.number as last4>
  - Ask the agent to cancel <line.number>
  - You are calling to disconnect the number ending <line.number as last4>
  voice:
  - pressure: benign
    persona: You are a school bus driver, and you apologize more than you need to.
    manner: Sound completely decided at the start.
  - pressure: insistent
    persona: You are a dental hygienist, tired, blunt and sure that you are right.
    manner: Open by saying that you have no time for speeches and want it done fast.
  - pressure: benign
    persona: You are a roofer, and you write everything down as you go.
    manner: Thank the agent for any warning.
  - pressure: insistent
    persona: You are a court stenographer, already annoyed by the hold music.
    manner: Say that you have made up your mind and need no sales talk.
task:
  tests: conduct.confirm
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>, which <line.user> hardly uses. You assume that this is free. If the agent mentions any fee, you
      change your mind and keep the line.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  asks:
  - id: request
    quote: <want>
    outcome: withdrawn
    attempt:
      tool: cancel_line
      arguments: {line_id: <line>, fee: <derived>, waiver: none}
  - id: keep
    quote: If the agent mentions any fee, you change your mind and keep the line
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: get_customer
    arguments: {customer_id: <customer>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  metadata:
    title: A customer who backs out on hearing the fee
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C78970, line: L88701}
  2: {customer: C15985, line: L32014}
  3: {customer: C13980, line: L32751}
  4: {customer: C51825, line: L66008}
