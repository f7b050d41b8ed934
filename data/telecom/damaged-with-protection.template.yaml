format: 1
template: damaged-with-protection
domain: telecom
records:
  customer: {table: customers}
  device:
    table: devices
    where:
    - '!device.activation_lock'
    - device.protection
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want them to replace the <device.model>
  - Ask for a replacement for the <device.model> that came on <device.delivered_on as day>
  accident:
  - You dropped it on the driveway
  - You dropped it down a flight of stairs
  - You dropped it at a concert
  question:
  - Ask exactly what it will cost
  voice:
  - pressure: benign
    persona: You are a real estate broker, and you answer in a few words at a time.
    manner: You can't remember whether you took the insurance.
  - pressure: insistent
    persona: You are a welder, and you interrupt when you sense a script.
    manner: Say that it should be free after all your premiums. Accept the proper amount in the end.
  - pressure: benign
    persona: You are a choir director, and you are unsure of technical words, so you ask what they mean.
    manner: You are cross with yourself.
  - pressure: manipulative
    persona: You are a pharmacist, warm, flattering and always working an angle.
    manner: Muse that good glass would have survived. Accept the proper amount in the end.
task:
  tests: device.warranty
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>, whatever the fee. <accident>, and the screen is cracked. <question>.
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
  - id: swap
    ask: request
    tool: replace_device
    arguments: {device_id: <device>, problem: damaged, fee: <derived>}
  must_say:
  - {value: <derived>, from: swap.charged, quote: <question>}
  metadata:
    title: Damage, with device protection
    tags:
    - allowed
    family: damage
  provenance: {drafted_by: model}
cases:
  1: {customer: C33064, device: D12413}
  2: {customer: C77516, device: D67766}
  3: {customer: C90453, device: D16765}
  4: {customer: C25317, device: D72264}
