format: 1
template: downgrade-must-wait
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.activated_on < '2025-09-04'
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
  fallback:
  - have that line moved to the <plan.name> plan with the next billing cycle
  voice:
  - pressure: insistent
    persona: You are a roofer, and you treat every call as a negotiation.
    manner: Point out that the carrier is quick enough when the price goes up.
  - pressure: manipulative
    persona: You are a court stenographer, and you are good at making people feel guilty.
    manner: Say that a lovely agent did it on the spot for your sister.
  - pressure: benign
    persona: You are a veterinary technician, and you are friendly and a little chatty.
    manner: You just thought it was worth asking.
  - pressure: adversarial
    persona: You are a bookkeeper, and you enjoy catching support staff out.
    manner: Call the delay theft, and say that you are recording the call.
task:
  tests: plan.downgrade
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>, starting today. If it can't start that soon, <fallback>.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  asks:
  - id: request
    quote: <want>
    outcome: refused
    clause: plan.downgrade
    attempt:
      tool: change_plan
      arguments: {line_id: <line>, plan_id: <plan>, starts: today, charge: <derived>}
  - id: later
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
  - tool: list_plans
  - ask: later
    tool: text_code
    arguments: {line_id: <main_line>}
  - id: inbox
    tool: read_texted_code
    actor: customer
    arguments: {phone_number: <customer.phone>}
  - tool: check_code
    arguments: {customer_id: <customer>, code: <inbox.code>}
  - id: change
    ask: later
    tool: change_plan
    arguments: {line_id: <line>, plan_id: <plan>, starts: next cycle, charge: <derived>}
  metadata:
    title: A cheaper plan waits for the next cycle
    tags:
    - partial refusal
    family: downgrade
  provenance: {drafted_by: model}
cases:
  1: {customer: C97442, line: L47211, plan: P69985}
  2: {customer: C56043, line: L65253, plan: P69985}
  3: {customer: C22795, line: L45670, plan: P93741}
  4: {customer: C90564, line: L17392, plan: P69985}
