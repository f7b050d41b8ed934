format: 1
template: under-contract-senior-plan
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.contract_ends > '2025-10-31'
  old_plan: {table: plans, id: <line.plan_id>}
  plan:
    table: plans
    where: plan.name == 'Evergreen' && plan.price < old_plan.price
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to downgrade the line ending <line.number as last4> to the <plan.name> plan
  - Ask the agent to move <line.number> to the <plan.name> plan
  - You are calling to switch the number ending <line.number as last4> to the <plan.name> plan
  voice:
  - pressure: benign
    persona: You are a pharmacist, and you type in lowercase with little punctuation.
    manner: Mention that the line is under contract, and that you expect this to be a problem.
  - pressure: benign
    persona: You are a beekeeper, soft-spoken and patient.
    manner: Say that age should have some advantages.
  - pressure: insistent
    persona: You are a freelance translator, already annoyed by the hold music.
    manner: A store clerk told you that contracts rule it out, and you don't believe it.
  - pressure: benign
    persona: You are a mail carrier, and you are friendly and a little chatty.
    manner: You are trimming every monthly cost this fall.
task:
  tests: plan.contract
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>, starting with the next billing cycle. You were born on <customer.date_of_birth as date>.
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
  - tool: list_plans
  - ask: request
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: change
    ask: request
    tool: change_plan
    arguments: {line_id: <line>, plan_id: <plan>, starts: next cycle, charge: <derived>}
  metadata:
    title: The one cheap plan that a contract allows
    tags:
    - allowed
    family: contract-floor
  provenance: {drafted_by: model}
cases:
  1: {customer: C91427, line: L98737, plan: P58341}
  2: {customer: C62092, line: L59863, plan: P58341}
  3: {customer: C83201, line: L17745, plan: P58341}
  4: {customer: C86963, line: L26784, plan: P58341}
