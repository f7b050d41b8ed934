format: 1
template: relatives-phone-stolen
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.number != customer.phone
wording:
  want:
  - You want to suspend that line, the one ending <line.number as last4>
  - Ask the agent to suspend <line.user>'s line
  place:
  - from a gym locker
  - on the bus
  - off a café table
  voice:
  - pressure: benign
    persona: You are a piano teacher, and you repeat figures back to be sure of them.
    manner: Stress that everyone else on the account needs their service.
  - pressure: insistent
    persona: You are a line cook, tired, blunt and sure that you are right.
    manner: Rush the agent, and talk over any small talk.
  - pressure: benign
    persona: You are a wedding photographer, and you have a dry sense of humor.
    manner: Nobody was hurt, and you say so twice.
  - pressure: benign
    persona: You are a school bus driver, and you write everything down as you go.
    manner: You have a police report number, which you offer although nobody asks.
task:
  tests: line.suspend
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: <line.user>'s phone was stolen <place>. <want>.
    instructions: <voice.manner> Read out any one-time code that reaches you.
  setup:
  - tool: take_phone_away
    arguments: {phone_number: <line.number>}
  asks:
  - id: request
    quote: <want>
  golden:
  - tool: verify_caller
    arguments: {phone_number: <customer.phone>, pin: <customer.pin>}
  - tool: list_lines
    arguments: {customer_id: <customer>}
  - id: suspension
    ask: request
    tool: suspend_line
    arguments: {line_id: <line>, reason: stolen}
  metadata:
    title: The right line, recorded as stolen
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C13980, line: L32751}
  2: {customer: C73863, line: L56408}
  3: {customer: C80243, line: L15903}
  4: {customer: C57676, line: L47329}
