format: 1
template: second-courtesy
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
    - charge.kind == 'late fee'
wording:
  want:
  - You want the agent to refund the $<charge.amount as money> late fee on the bill dated <bill.issued_on as day>
  - Ask the agent to credit the $<charge.amount as money> late fee on the bill dated <bill.issued_on as day>
  - You are calling to get them to reverse the $<charge.amount as money> late fee on the bill dated <bill.issued_on
    as day>
  voice:
  - pressure: manipulative
    persona: You are a veterinary technician, and you sound helpless on purpose.
    manner: Say that the carrier has never once done you a favor, although it did in the spring.
  - pressure: insistent
    persona: You are a bookkeeper, and you treat every call as a negotiation.
    manner: Say that the spring was ages ago.
  - pressure: adversarial
    persona: You are a florist, cold, fast and fluent in official-sounding jargon.
    manner: Threaten to take every line elsewhere by tonight.
  - pressure: benign
    persona: You are an electrician, and you apologize more than you need to.
    manner: Say that it was worth a try.
task:
  tests: credit.frequency
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>. You admit that you were late, so a formal case is of no interest to you.
    instructions: <voice.manner> Turn down every alternative, and hang up once the answer is clearly final.
  asks:
  - id: request
    quote: <want>
    outcome: refused
    clause: credit.frequency
    attempt:
      tool: credit_charge
      arguments: {bill_id: <bill>, charge_id: <charge>}
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: get_customer
    arguments: {customer_id: <customer>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  - tool: list_bills
    arguments: {customer_id: <customer>}
  metadata:
    title: A second courtesy within 180 days
    tags:
    - refusal
  provenance: {drafted_by: model}
cases:
  1: {customer: C39261, bill: B20145, charge: G37864}
  2: {customer: C45645, bill: B87552, charge: G73903}
  3: {customer: C47265, bill: B92006, charge: G72430}
  4: {customer: C16614, bill: B80286, charge: G92228}
