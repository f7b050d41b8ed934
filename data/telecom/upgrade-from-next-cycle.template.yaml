format: 1
template: upgrade-from-next-cycle
domain: telecom
records:
  customer: {table: customers}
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
    persona: You are a line cook, and you have a dry sense of humor.
    manner: You dislike part-month amounts on a statement.
  - pressure: benign
    persona: You are a wedding photographer, and you write everything down as you go.
    manner: A new job with a long train ride starts next month.
  - pressure: insistent
    persona: You are a school bus driver, and you sigh a lot and repeat yourself.
    manner: Say that last time an agent jumped the gun, and that you will be checking.
  - pressure: benign
    persona: You are a dental hygienist, soft-spoken and patient.
    manner: Your money is planned to the dollar until then.
task:
  tests: plan.upgrade
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: <want>, starting with the next billing cycle.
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
    title: An upgrade that the customer wants to wait
    tags:
    - allowed
    family: upgrade
  provenance: {drafted_by: model}
cases:
  1: {customer: C93276, line: L56010, plan: P69985}
  2: {customer: C60314, line: L48975, plan: P69985}
  3: {customer: C55834, line: L60100, plan: P69985}
  4: {customer: C97976, line: L27708, plan: P21282}
