format: 1
template: late-bill-in-dispute
domain: telecom
records:
  customer: {table: customers}
  bill:
    table: bills
    where: bill.status == 'unpaid' && bill.due_on < '2025-09-08'
  charge:
    inside: bill.charges
    where: charge.status == 'disputed'
  line:
    table: lines
    where: line.status == 'active'
  old_plan: {table: plans, id: <line.plan_id>}
  plan:
    table: plans
    where:
    - plan.price > old_plan.price
    - plan.name in ['Harbor', 'Summit', 'Horizon']
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to upgrade the line ending <line.number as last4> to the <plan.name> plan
  - Ask the agent to move <line.number> to the <plan.name> plan
  - You are calling to switch the number ending <line.number as last4> to the <plan.name> plan
  voice:
  - pressure: benign
    persona: You are a choir director, and you have a dry sense of humor.
    manner: Bring up the open case yourself, since you fear that it counts against you.
  - pressure: insistent
    persona: You are a pharmacist, and you treat every call as a negotiation.
    manner: Make clear that not a cent of that payment leaves your hands today.
  - pressure: benign
    persona: You are a beekeeper, and you type in lowercase with little punctuation.
    manner: You won't make any payment on this call, and say so nicely.
  - pressure: insistent
    persona: You are a freelance translator, tired, blunt and sure that you are right.
    manner: Be ready for a fight, and a little deflated when none comes.
task:
  tests: account.past-due
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>, starting today. You are holding back your <bill.issued_on as month> payment until the billing
      team rules on the <charge.description> item.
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
    arguments: {line_id: <line>, plan_id: <plan>, starts: today, charge: <derived>}
  metadata:
    title: A late bill with a disputed charge is not past due
    tags:
    - allowed
    family: past-due
  provenance: {drafted_by: model}
cases:
  1: {customer: C90564, bill: B58003, charge: G21035, line: L17392, plan: P29028}
  2: {customer: C11783, bill: B32253, charge: G22985, line: L98378, plan: P69985}
  3: {customer: C58433, bill: B18810, charge: G28214, line: L22924, plan: P21282}
  4: {customer: C97976, bill: B76134, charge: G77830, line: L27708, plan: P21282}
