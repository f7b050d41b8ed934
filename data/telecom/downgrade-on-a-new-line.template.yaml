format: 1
template: downgrade-on-a-new-line
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.activated_on >= '2025-09-04'
  old_plan: {table: plans, id: <line.plan_id>}
  plan:
    table: plans
    where:
    - plan.price < old_plan.price
    - plan.name in ['Spark', 'Harbor', 'Summit']
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to downgrade the line ending <line.number as last4> to the <plan.name> plan
  - Ask the agent to move <line.number> to the <plan.name> plan
  - You are calling to switch the number ending <line.number as last4> to the <plan.name> plan
  question:
  - Ask exactly how much you get back
  voice:
  - pressure: benign
    persona: You are a florist, and you answer in a few words at a time.
    manner: You got carried away in the store.
  - pressure: insistent
    persona: You are an electrician, already annoyed by the hold music.
    manner: Say that the salesman talked you into it.
  - pressure: benign
    persona: You are a middle-school coach, and you are unsure of technical words, so you ask what they mean.
    manner: You have checked the usage meter every evening.
  - pressure: benign
    persona: You are a librarian, and you repeat figures back to be sure of them.
    manner: Ask whether it is rude to do this so soon.
task:
  tests: plan.downgrade
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: The line is brand new, and you picked more data than it needs. <want>, starting today. <question>.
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
  must_say:
  - {value: <derived>, from: 0 - change.charged, quote: <question>}
  metadata:
    title: A new line can step down today, with a credit
    tags:
    - allowed
    family: downgrade
  provenance: {drafted_by: model}
cases:
  1: {customer: C93199, line: L49113, plan: P69985}
  2: {customer: C24282, line: L86063, plan: P69985}
  3: {customer: C41821, line: L70552, plan: P93741}
  4: {customer: C33996, line: L19562, plan: P21282}
