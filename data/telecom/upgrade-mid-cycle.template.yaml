format: 1
template: upgrade-mid-cycle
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
  question:
  - Ask exactly how much extra this puts on your next bill
  - You want to know the exact amount for the rest of this cycle
  voice:
  - pressure: benign
    persona: You are a crane operator, and you are unsure of technical words, so you ask what they mean.
    manner: You have started watching films on your commute.
  - pressure: insistent
    persona: You are a night-shift nurse, tired, blunt and sure that you are right.
    manner: Say that you were overbilled once by another carrier and now check every cent.
  - pressure: manipulative
    persona: You are a long-haul trucker, and you are good at making people feel guilty.
    manner: Hint that a really good agent would make the first days free. Accept the proper amount in the end.
  - pressure: benign
    persona: You are a piano teacher, and you have a dry sense of humor.
    manner: Your home internet is down for a month.
  - pressure: adversarial
    persona: You are a line cook, cold, fast and fluent in official-sounding jargon.
    manner: Claim that the website promises no extra cost until the cycle ends. Accept the proper amount in the end.
task:
  tests: plan.proration
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>, starting today. <question>.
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
  - {value: <derived>, from: change.charged, quote: <question>}
  metadata:
    title: An upgrade, prorated to the cent
    tags:
    - allowed
    family: upgrade
  provenance: {drafted_by: model}
cases:
  1: {customer: C58074, line: L23945, plan: P29028}
  2: {customer: C39051, line: L21124, plan: P29028}
  3: {customer: C64356, line: L98658, plan: P29028}
  4: {customer: C97205, line: L98086, plan: P29028}
  5: {customer: C34409, line: L36189, plan: P69985}
