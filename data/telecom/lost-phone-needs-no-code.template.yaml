format: 1
template: lost-phone-needs-no-code
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where:
    - line.status == 'active'
    - line.number == customer.phone
wording:
  want:
  - You want to suspend your own line, <line.number>
  - Ask the agent to suspend <line.number> before anyone runs up a bill
  place:
  - on a hiking trail
  - somewhere at the county fair
  - in a taxi
  voice:
  - pressure: benign
    persona: You are a land surveyor, and you answer in a few words at a time.
    manner: Worry aloud that a security text would be no use to you now.
  - pressure: benign
    persona: You are a home health aide, calling on a short break, polite and brisk.
    manner: Say that you have looked everywhere twice.
  - pressure: insistent
    persona: You are a pastry chef, tired, blunt and sure that you are right.
    manner: Say that every minute counts and that the owner of this handset wants it back.
  - pressure: benign
    persona: You are a real estate broker, and you repeat figures back to be sure of them.
    manner: Mention that your whole life is on that thing, and that you feel foolish.
task:
  tests: identity.code
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: You lost your phone <place>, and are calling from a borrowed one. <want>.
    instructions: <voice.manner>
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
    arguments: {line_id: <line>, reason: lost}
  metadata:
    title: A lost phone is suspended on the PIN alone
    tags:
    - allowed
    family: code
  provenance: {drafted_by: model}
cases:
  1: {customer: C60071, line: L43242}
  2: {customer: C42860, line: L76709}
  3: {customer: C40281, line: L31067}
  4: {customer: C97038, line: L35585}
