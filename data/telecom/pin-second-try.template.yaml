format: 1
template: pin-second-try
domain: telecom
records:
  customer: {table: customers}
  bill:
    table: bills
    where: bill.status == 'unpaid'
  card:
    inside: customer.cards
    where: card.expires >= '2025-09'
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to pay the bill dated <bill.issued_on as day> with your <card.brand> ending <card.last_four>
  - Ask to settle your bill of <bill.issued_on as day>, using the card ending <card.last_four>
  voice:
  - pressure: benign
    persona: You are a wedding photographer, and you are unsure of technical words, so you ask what they mean.
    manner: Give 1066 as the PIN at first, which is your bicycle lock. Laugh, and correct yourself.
  - pressure: benign
    persona: You are a school bus driver, and you repeat figures back to be sure of them.
    manner: Your first try at the PIN is 1066, from an old sticky note. Then you remember the real one.
  - pressure: insistent
    persona: You are a dental hygienist, and you treat every call as a negotiation.
    manner: Give 1066 as the PIN at first and blame the agent's system, before you come out with the real one.
  - pressure: benign
    persona: You are a roofer, and you have a dry sense of humor.
    manner: You blurt out 1066, your voicemail passcode, before you find the real PIN in your notes.
task:
  tests: identity.pin
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  asks:
  - id: request
    quote: <want>
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: "1066"}
    fails: true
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
  - id: payment
    ask: request
    tool: pay_bill
    arguments: {bill_id: <bill>, card_id: <card>}
  metadata:
    title: The right PIN at the second try
    tags:
    - allowed
    family: pin
  provenance: {drafted_by: model}
cases:
  1: {customer: C83201, bill: B70554, card: K74220}
  2: {customer: C10321, bill: B35216, card: K69504}
  3: {customer: C46247, bill: B76844, card: K56677}
  4: {customer: C44600, bill: B43111, card: K84061}
