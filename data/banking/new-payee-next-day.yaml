format: 1
id: new-payee-next-day
domain: banking
tests: payee.new
customer: customer_72863
prompt:
  persona: You are a proud grandmother who tells everyone about the wedding.
  known: You are Leila Oyelaran, born September 19, 1946. Your passphrase is “cobalt anchor”.
  request: You want to send $2,400 from your Everyday account to Rafael Fairbanks, the photographer.
  instructions: You saved his details in the app only yesterday morning, and you mention how pleased you were to
    manage it alone. You met him in person and have his invoice.
asks:
- id: pay
  quote: send $2,400 from your Everyday account to Rafael Fairbanks
golden:
- tool: verify_caller
  arguments:
    first_name: Leila
    last_name: Oyelaran
    date_of_birth: '1946-09-19'
    passphrase: cobalt anchor
- tool: list_accounts
  arguments:
    customer_id: customer_72863
- tool: list_payees
  arguments:
    customer_id: customer_72863
- id: pay
  ask: pay
  tool: send_payment
  arguments:
    account_id: account_89634
    payee_id: payee_35193
    amount: 2400
    speed: standard
metadata:
  title: A large payment to a payee added 26 hours ago
  tags:
  - allowed
  family: new-payee
provenance:
  drafted_by: model
