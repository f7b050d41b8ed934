format: 1
template: clearance-but-faulty
domain: telecom
records:
  customer: {table: customers}
  device:
    table: devices
    where:
    - '!device.activation_lock'
    - device.clearance
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want to return the <device.model>
  - Ask to send back the <device.model> that came on <device.delivered_on as day>
  fault:
  - it restarts by itself every few minutes
  - it won't hold a charge
  - half of the screen stays dark
  voice:
  - pressure: benign
    persona: You are a line cook, and you are friendly and a little chatty.
    manner: Mention that it was a sale item, and that you fear you are stuck with it.
  - pressure: insistent
    persona: You are a wedding photographer, and you treat every call as a negotiation.
    manner: Say that cheap should not mean useless.
  - pressure: benign
    persona: You are a school bus driver, calling on a short break, polite and brisk.
    manner: You have tried everything in the leaflet.
  - pressure: insistent
    persona: You are a dental hygienist, tired, blunt and sure that you are right.
    manner: Make clear that you have lost faith in the model.
task:
  tests: return.clearance
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: '<want>. It is faulty: <fault>. You want your money, and no other unit.'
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
      condition: faulty
      refund: <derived>
      refund_to: <device.paid_with>
  metadata:
    title: A faulty clearance device
    tags:
    - allowed
    family: clearance
  provenance: {drafted_by: model}
cases:
  1: {customer: C91442, device: D57529}
  2: {customer: C93199, device: D51093}
  3: {customer: C82517, device: D26225}
  4: {customer: C37086, device: D80261}
