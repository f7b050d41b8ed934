format: 1
template: billed-twice
domain: telecom
records:
  customer: {table: customers}
  bill: {table: bills}
  first_charge:
    inside: bill.charges
    where: first_charge.amount > 25
  charge:
    inside: bill.charges
    where: charge.description == first_charge.description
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
    persona: You are a middle-school coach, and you apologize more than you need to.
    manner: Agree freely that one of the two is fair.
  - pressure: insistent
    persona: You are a librarian, and you stay civil but do not let a point go.
    manner: Say that this is their mistake and no favor to you.
  - pressure: benign
    persona: You are a bartender, and you write everything down as you go.
    manner: You spotted it with a ruler and a highlighter.
  - pressure: insistent
    persona: You are a land surveyor, and you interrupt when you sense a script.
    manner: Say that you won't wait weeks for some department to rule on the obvious.
task:
  tests: credit.duplicate
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: The same item is on one of your bills twice. <want>, just the repeat.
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
    title: A duplicate is corrected, whatever its size or age
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C97964, bill: B92715, first_charge: G29479, charge: G27222}
  2: {customer: C46247, bill: B58141, first_charge: G24263, charge: G18910}
  3: {customer: C13537, bill: B26633, first_charge: G31535, charge: G45962}
  4: {customer: C51681, bill: B99556, first_charge: G11536, charge: G49148}
