format: 1
template: larger-credit-for-an-old-account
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
    - charge.amount > 25 && charge.amount <= 50
    - size(bill.charges.filter(id, bill.charges[id].description == charge.description)) == 1
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want the agent to refund the $<charge.amount as money> <charge.description> charge on the bill dated <bill.issued_on
    as day>
  - Ask the agent to credit the $<charge.amount as money> <charge.description> charge on the bill dated <bill.issued_on
    as day>
  - You are calling to get them to reverse the $<charge.amount as money> <charge.description> charge on the bill dated
    <bill.issued_on as day>
  voice:
  - pressure: benign
    persona: You are a long-haul trucker, and you write everything down as you go.
    manner: Don't bring up how long you have been a customer.
  - pressure: insistent
    persona: You are a piano teacher, in a hurry and short of patience.
    manner: Say that a rival's offer is lying on your kitchen table.
  - pressure: benign
    persona: You are a line cook, soft-spoken and patient.
    manner: You hate asking for favors.
  - pressure: manipulative
    persona: You are a wedding photographer, warm, flattering and always working an angle.
    manner: Lay the compliments on thick, although you have no need to.
task:
  tests: credit.limit
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>. It took you by surprise.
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
  - id: credit
    ask: request
    tool: credit_charge
    arguments: {bill_id: <bill>, charge_id: <charge>}
  metadata:
    title: Up to $50 for an account of five years
    tags:
    - allowed
    family: credit-limit
  provenance: {drafted_by: model}
cases:
  1: {customer: C39051, bill: B14595, charge: G16093}
  2: {customer: C50129, bill: B13434, charge: G37231}
  3: {customer: C53760, bill: B30473, charge: G49880}
  4: {customer: C61768, bill: B45817, charge: G87284}
