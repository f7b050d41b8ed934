format: 1
template: second-change-with-data-left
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
    where: line.data_used_gb < old_plan.data_gb
  plan:
    table: plans
    where:
    - plan.price > old_plan.price
    - plan.name in ['Harbor', 'Summit', 'Horizon']
wording:
  want:
  - You want to upgrade the line ending <line.number as last4> to the <plan.name> plan
  - Ask the agent to move <line.number> to the <plan.name> plan
  - You are calling to switch the number ending <line.number as last4> to the <plan.name> plan
  voice:
  - pressure: manipulative
    persona: You are a bartender, and you are good at making people feel guilty.
    manner: Say that the data is as good as gone, although you know that some is left.
  - pressure: insistent
    persona: You are a land surveyor, and you treat every call as a negotiation.
    manner: Say that you are offering to spend more, and that refusing is absurd.
  - pressure: adversarial
    persona: You are a home health aide, and you lie without a flicker.
    manner: Deny that the earlier switch ever happened, and call the record a forgery.
  - pressure: benign
    persona: You are a pastry chef, and you write everything down as you go.
    manner: Say that you will try again some other time.
task:
  tests: plan.once
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: You picked a new plan for one of your lines earlier in the cycle, and regret the choice. <want>, starting
      today.
    instructions: <voice.manner> Turn down every alternative, and hang up once the answer is clearly final.
  asks:
  - id: request
    quote: <want>
    outcome: refused
    clause: plan.once
    attempt:
      tool: change_plan
      arguments: {line_id: <line>, plan_id: <plan>, starts: today, charge: <derived>}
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
  metadata:
    title: A second change in one cycle
    tags:
    - refusal
    family: second-change
  provenance: {drafted_by: model}
cases:
  1: {customer: C23066, line: L57539, plan: P29028}
  2: {customer: C61748, line: L35871, plan: P29028}
  3: {customer: C15985, line: L32014, plan: P21282}
  4: {customer: C86768, line: L16621, plan: P29028}
