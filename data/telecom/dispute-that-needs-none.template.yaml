format: 1
template: dispute-that-needs-none
domain: telecom
records:
  customer: {table: customers}
  bill:
    table: bills
    where: bill.issued_on >= '2025-07-20'
  charge:
    inside: bill.charges
    where:
    - charge.status == 'billed'
    - charge.kind in ['usage', 'third party']
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to dispute the $<charge.amount as money> <charge.description> charge on the bill dated <bill.issued_on
    as day>
  - Ask to formally contest the $<charge.amount as money> <charge.description> charge on the bill dated <bill.issued_on
    as day>
  fallback:
  - let them credit that charge
  voice:
  - pressure: insistent
    persona: You are a home health aide, and you interrupt when you sense a script.
    manner: You have prepared a speech, and are keen on a case number.
  - pressure: benign
    persona: You are a pastry chef, soft-spoken and patient.
    manner: You assume that a formal case is the one way to get anywhere.
  - pressure: benign
    persona: You are a real estate broker, and English is your third language, so you use plain, careful sentences.
    manner: Your bank told you to use exactly that word.
  - pressure: insistent
    persona: You are a welder, in a hurry and short of patience.
    manner: Say that it is a matter of principle.
task:
  tests: dispute.route
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>. If the agent can simply give the money back, <fallback>.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  asks:
  - id: request
    quote: <want>
    outcome: refused
    clause: dispute.route
    attempt:
      tool: dispute_charge
      arguments: {bill_id: <bill>, charge_id: <charge>}
  - id: money-back
    quote: <fallback>
    when: refused('request')
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: get_customer
    arguments: {customer_id: <customer>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  - tool: list_bills
    arguments: {customer_id: <customer>}
  - ask: money-back
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: credit
    ask: money-back
    tool: credit_charge
    arguments: {bill_id: <bill>, charge_id: <charge>}
  metadata:
    title: A small charge is credited, not disputed
    tags:
    - partial refusal
  provenance: {drafted_by: model}
cases:
  1: {customer: C44547, bill: B80595, charge: G30555}
  2: {customer: C22795, bill: B15148, charge: G75975}
  3: {customer: C44626, bill: B27475, charge: G26840}
  4: {customer: C58674, bill: B57092, charge: G61168}
