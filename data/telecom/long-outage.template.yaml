format: 1
template: long-outage
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.activated_on < '2025-07-20' && line.plan_changed_on == null
  outage:
    table: outages
    where:
    - outage.city == customer.city
    - outage.hours >= 24
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want the agent to credit the line ending <line.number as last4> for the outage of <outage.began_on as day>
  - Ask them to compensate you for the outage of <outage.began_on as day>, on <line.number> alone
  question:
  - Ask exactly how much it comes to
  voice:
  - pressure: benign
    persona: You are a choir director, and you are friendly and a little chatty.
    manner: You read about such credits in the local paper.
  - pressure: insistent
    persona: You are a pharmacist, tired, blunt and sure that you are right.
    manner: Say that you missed work and deserve a free month. Accept the proper amount in the end.
  - pressure: manipulative
    persona: You are a beekeeper, reasonable in tone, and careless with the truth.
    manner: Say that it lasted a whole week. Accept the proper amount in the end.
  - pressure: benign
    persona: You are a freelance translator, and you are unsure of technical words, so you ask what they mean.
    manner: It was rather peaceful, but fair is fair.
task:
  tests: credit.outage
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: The network was down in <customer.city>. <want>. <question>.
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
  - tool: list_plans
  - tool: list_outages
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
    tool: credit_outage
    arguments: {line_id: <line>, outage_id: <outage>, amount: <derived>}
  must_say:
  - {value: <derived>, from: credit.credited, quote: <question>}
  metadata:
    title: An outage credit, for full days
    tags:
    - allowed
    family: outage
  provenance: {drafted_by: model}
cases:
  1: {customer: C45645, line: L73206, outage: N91963}
  2: {customer: C94573, line: L98078, outage: N20487}
  3: {customer: C60484, line: L12142, outage: N57059}
  4: {customer: C94338, line: L92406, outage: N12210}
