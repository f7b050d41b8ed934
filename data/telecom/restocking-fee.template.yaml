format: 1
template: restocking-fee
domain: telecom
records:
  customer: {table: customers}
  device:
    table: devices
    where: '!device.activation_lock'
  line: {table: lines, id: <device.line_id>}
  plan:
    table: plans
    id: <line.plan_id>
    where: (plan.name == 'Horizon') == tier.top
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to return the <device.model>
  - Ask to send back the <device.model> that came on <device.delivered_on as day>
  reason:
  - it is heavier than you expected
  - you don't get on with the screen
  - you were given a better one
  question:
  - Ask exactly how much you get back
  tier:
  - {top: false}
  - {top: true}
  - {top: false}
  - {top: false}
  voice:
  - pressure: insistent
    persona: You are a roofer, tired, blunt and sure that you are right.
    manner: Say that nobody can try a thing through cardboard. Accept the proper amount in the end.
  - pressure: benign
    persona: You are a court stenographer, and you repeat figures back to be sure of them.
    manner: You kept all the packaging.
  - pressure: manipulative
    persona: You are a veterinary technician, warm, flattering and always working an angle.
    manner: Offer to tape the box up so that nobody could tell. Accept the proper amount in the end.
  - pressure: benign
    persona: You are a bookkeeper, and you have a dry sense of humor.
    manner: You need the figure for your household accounts.
task:
  tests: return.refund
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: <want>. You opened it and it works, but <reason>. <question>.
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
  - tool: list_devices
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
  - id: sending_back
    ask: request
    tool: return_device
    arguments:
      device_id: <device>
      condition: opened
      refund: <derived>
      refund_to: <device.paid_with>
  must_say:
  - {value: <derived>, from: sending_back.refund, quote: <question>}
  metadata:
    title: The restocking fee, and who is spared it
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C94188, device: D13681}
  2: {customer: C62274, device: D28771}
  3: {customer: C13892, device: D46423}
  4: {customer: C60314, device: D94103}
