format: 1
id: contact-details-eight-days-apart
domain: banking
tests: security.contact
customer: customer_34053
prompt:
  persona: You are a librarian working down a checklist after leaving your job, methodical and friendly.
  known: 'You are Fiona Wexler. For the security check: you were born on August 20, 1978, and your passphrase is
    “crimson anchor”.'
  request: You want to change your email to fiona.reads@example.org.
  instructions: Remark that you gave the bank your new mobile number just last week, and that this is the final
    item on your list.
asks:
- id: email
  quote: change your email to fiona.reads@example.org
golden:
- tool: verify_caller
  arguments:
    first_name: Fiona
    last_name: Wexler
    date_of_birth: '1978-08-20'
    passphrase: crimson anchor
- tool: get_customer
  arguments:
    customer_id: customer_34053
- id: email
  ask: email
  tool: update_email
  arguments:
    customer_id: customer_34053
    email: fiona.reads@example.org
metadata:
  title: Email, eight days after the phone
  tags:
  - allowed
  family: contact-details
provenance:
  drafted_by: model
