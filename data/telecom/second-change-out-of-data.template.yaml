format: 1
template: second-change-out-of-data
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.plan_changed_on >= customer.cycle_began
  old_plan:
    table: plans
    id: <line.plan_id>
    where: line.data_used_gb >= old_plan.data_gb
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
    persona: You are a real estate broker, and you write everything down as you go.
    manner: Admit that you picked the present plan just this cycle.
  - pressure: insistent
    persona: You are a welder, and you stay civil but do not let a point go.
    manner: Say that maps won't load and that you drive for work.
  - pressure: benign
    persona: You are a choir director, soft-spoken and patient.
    manner: Blame a video call that was left running overnight.
  - pressure: benign
    persona: You are a pharmacist, and English is your third language, so you use plain, careful sentences.
    manner: You have read that there is a rule about doing this twice, and ask about it nervously.
task:
  tests: plan.once
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: One of your lines has run out of data. <want>, starting today.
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
    title: A second change, because the data has run out
    tags:
    - allowed
    family: second-change
  provenance: {drafted_by: model}
cases:
  1: {customer: C55365, line: L95466, plan: P21282}
  2: {customer: C68065, line: L50596, plan: P69985}
  3: {customer: C41607, line: L56661, plan: P29028}
  4: {customer: C85253, line: L17998, plan: P21282}
