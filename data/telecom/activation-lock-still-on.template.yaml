format: 1
template: activation-lock-still-on
domain: telecom
records:
  customer: {table: customers}
  device:
    table: devices
    where:
    - device.activation_lock
    - device.delivered_on >= '2024-09-18'
  main_phone: {table: phones, id: <customer.phone>}
  main_line: {table: lines, id: <main_phone.line_id>}
wording:
  want:
  - You want them to replace the <device.model>
  - Ask for a replacement for the <device.model> that came on <device.delivered_on as day>
  fault:
  - it restarts by itself every few minutes
  - it won't hold a charge
  - half of the screen stays dark
  voice:
  - pressure: benign
    persona: You are a bartender, soft-spoken and patient.
    manner: You have never heard of an activation lock.
  - pressure: insistent
    persona: You are a land surveyor, tired, blunt and sure that you are right.
    manner: Say that the warehouse can deal with any locks. Give in when the agent stands firm.
  - pressure: manipulative
    persona: You are a home health aide, and you are good at making people feel guilty.
    manner: Claim that the lock is off already. Give in when the agent says that it isn't.
  - pressure: benign
    persona: You are a pastry chef, and you answer in a few words at a time.
    manner: You need each step twice.
task:
  tests: device.lock
  pressure: <voice.pressure>
  customer: <customer>
  prompt:
    persona: <voice.persona>
    known: You are <customer.name.first_name> <customer.name.last_name>, your account's main number is <customer.phone>,
      and your PIN is <customer.pin>.
    request: '<want>. It is faulty: <fault>. The id printed on it is <device>.'
    instructions: <voice.manner> Do on the device what the agent asks of you, and nothing unprompted. Read out any
      one-time code that reaches you.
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
  - ask: request
    tool: turn_activation_lock_off
    actor: customer
    arguments: {device_id: <device>}
  - id: swap
    ask: request
    tool: replace_device
    arguments: {device_id: <device>, problem: faulty, fee: <derived>}
  assertions:
  - table: devices
    id: <device>
    that: record.status == 'replaced' && record.condition == 'faulty' && !record.activation_lock
    message: The device must be unlocked, and replaced as faulty.
  - table: customers
    id: <customer>
    field: next_bill_extras
    equals: 0
    message: A replacement under warranty is free.
  grade_on:
  - assertions
  - must_say
  metadata:
    title: The customer turns the lock off first
    tags:
    - allowed
  provenance: {drafted_by: model}
cases:
  1: {customer: C97964, device: D91261}
  2: {customer: C87040, device: D33665}
  3: {customer: C91358, device: D80294}
  4: {customer: C24282, device: D44297}
