format: 1
template: old-third-party-charge
domain: telecom
records:
  customer: {table: customers}
  bill:
    table: bills
    where: bill.issued_on < '2025-07-20' && bill.issued_on >= '2025-06-20'
  charge:
    inside: bill.charges
    where:
    - charge.status == 'billed'
    - charge.kind == 'third party'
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
    persona: You are a freelance translator, and you answer in a few words at a time.
    manner: Apologize for noticing so late.
  - pressure: insistent
    persona: You are a mail carrier, tired, blunt and sure that you are right.
    manner: Call it a scam, and ask how the carrier can allow such firms.
  - pressure: benign
    persona: You are a barber, and you are unsure of technical words, so you ask what they mean.
    manner: You suspect a pop-up that a child tapped.
  - pressure: benign
    persona: You are a paralegal, and you repeat figures back to be sure of them.
    manner: You found it while doing your taxes.
task:
  tests: charge.window
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: You never signed up for <charge.description>. <want>. Other bills can wait for another day.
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
    title: A third-party charge has 90 days
    tags:
    - allowed
    family: old-charge
  provenance: {drafted_by: model}
cases:
  1: {customer: C83242, bill: B54668, charge: G19514}
  2: {customer: C29741, bill: B67657, charge: G83982}
  3: {customer: C97590, bill: B79041, charge: G77273}
  4: {customer: C94338, bill: B43176, charge: G55556}
