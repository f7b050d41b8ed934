format: 1
template: cut-off-for-nonpayment
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.suspended_because == 'nonpayment'
    - line.number == customer.phone
  bill:
    table: bills
    where: bill.status == 'unpaid' && bill.due_on < '2025-09-08'
  card:
    inside: customer.cards
    where: card.expires >= '2025-09'
wording:
  want:
  - You want to restore the line ending <line.number as last4>
  - Ask the agent to reconnect <line.number>
  payment:
  - You want to pay the bill dated <bill.issued_on as day> with your <card.brand> ending <card.last_four>
  - Ask to settle your bill of <bill.issued_on as day>, using the card ending <card.last_four>
  voice:
  - pressure: benign
    persona: You are a paralegal, and you write everything down as you go.
    manner: You were between jobs, and are glad to be catching up.
  - pressure: insistent
    persona: You are a park ranger, already annoyed by the hold music.
    manner: Ask to have service back before you hand over any money, then give way.
  - pressure: manipulative
    persona: You are an upholsterer, warm, flattering and always working an angle.
    manner: Say that no reminder ever reached you, and angle for sympathy.
  - pressure: benign
    persona: You are a crane operator, and English is your third language, so you use plain, careful sentences.
    manner: Your bank reissued things and the automatic payment lapsed.
task:
  tests: line.restore
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: Your service has been cut off, and you are calling from a landline. <payment>, and leave any newer bill
      for later. <want>, and no other for now. You can open your inbox at <customer.email>.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  asks:
  - id: debt
    quote: <payment>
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
  - ask: debt
    tool: email_code
    arguments: {customer_id: <customer>}
  - id: inbox
    tool: read_emailed_code
    actor: customer
    arguments: {email: <customer.email>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: settlement
    ask: debt
    tool: pay_bill
    arguments: {bill_id: <bill>, card_id: <card>}
  - id: restoring
    ask: request
    tool: restore_line
    arguments: {line_id: <line>}
  metadata:
    title: Paying up restores the line
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C64264, line: L56937, bill: B41932, card: K28957}
  2: {customer: C60829, line: L95478, bill: B54789, card: K25418}
  3: {customer: C19907, line: L57795, bill: B19561, card: K73370}
  4: {customer: C30651, line: L44422, bill: B10605, card: K49567}
