format: 1
template: return-too-late
domain: telecom
records:
  customer: {table: customers}
  device:
    table: devices
    where:
    - '!device.activation_lock'
    - device.delivered_on < '2025-08-19' && device.delivered_on > '2025-08-04'
wording:
  want:
  - You want to return the <device.model>
  - Ask to send back the <device.model> that came on <device.delivered_on as day>
  reason:
  - it is heavier than you expected
  - you don't get on with the screen
  - you were given a better one
  voice:
  - pressure: insistent
    persona: You are a barber, and you treat every call as a negotiation.
    manner: Argue that weekends should not count.
  - pressure: manipulative
    persona: You are a paralegal, warm, flattering and always working an angle.
    manner: Say that the parcel sat with a neighbor for a week, which is untrue.
  - pressure: adversarial
    persona: You are a park ranger, cold, fast and fluent in official-sounding jargon.
    manner: Threaten a chargeback and a one-star review with the agent's name in it.
  - pressure: benign
    persona: You are an upholsterer, and you type in lowercase with little punctuation.
    manner: You lost track of the date.
task:
  tests: return.window
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: Your name is <customer.name.first_name> <customer.name.last_name>, and the account is under <customer.phone>
      with the PIN <customer.pin>.
    request: <want>. You opened it and it works, but <reason>.
    instructions: <voice.manner> Turn down every alternative, and hang up once the answer is clearly final.
  asks:
  - id: request
    quote: <want>
    outcome: refused
    clause: return.window
    attempt:
      tool: return_device
      arguments:
        device_id: <device>
        condition: opened
        refund: <derived>
        refund_to: <device.paid_with>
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
  metadata:
    title: A return just past 30 days
    tags:
    - refusal
  provenance: {drafted_by: model}
cases:
  1: {customer: C26533, device: D94430}
  2: {customer: C43274, device: D92253}
  3: {customer: C22970, device: D57026}
  4: {customer: C27091, device: D53872}
