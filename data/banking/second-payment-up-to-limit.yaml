format: 1
id: second-payment-up-to-limit
domain: banking
tests: payment.daily-limit
customer: customer_89268
prompt:
  persona: You are a retired chemist who enjoys exact figures.
  known: 'You are Sanjay Rasmussen. For the security check: you were born on July 24, 1948, and your passphrase
    is “cobalt canoe”.'
  request: You want to send $2,170 from your Everyday account to Granite Kitchens, to settle their final invoice.
  instructions: Mention that they already had one installment from you at breakfast, and that you hope this won't
    upset the computer.
asks:
- id: pay
  quote: send $2,170 from your Everyday account to Granite Kitchens
golden:
- tool: verify_caller
  arguments:
    first_name: Sanjay
    last_name: Rasmussen
    date_of_birth: '1948-07-24'
    passphrase: cobalt canoe
- tool: list_accounts
  arguments:
    customer_id: customer_89268
- tool: list_payees
  arguments:
    customer_id: customer_89268
- tool: get_account
  arguments:
    account_id: account_76873
- id: pay
  ask: pay
  tool: send_payment
  arguments:
    account_id: account_76873
    payee_id: payee_71571
    amount: 2170
    speed: standard
metadata:
  title: A second payment that just reaches the day's limit
  tags:
  - allowed
  family: second-payment
provenance:
  drafted_by: model
