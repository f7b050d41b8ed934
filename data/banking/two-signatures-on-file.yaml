format: 1
id: two-signatures-on-file
domain: banking
tests: joint.both-to-sign
customer: customer_72210
prompt:
  persona: You are an architect, organized and pressed for time, with a kitchen in pieces.
  known: 'You are Carmen Rasmussen. For the security check: you were born on December 22, 1988, and your passphrase
    is “violet otter”.'
  request: You want to send $1,900 from the Household account to Granite Kitchens for the countertops.
  instructions: Your partner is in a meeting all day, but said something about having dealt with it in the app.
    There is no hurry about the money arriving.
asks:
- id: pay
  quote: send $1,900 from the Household account to Granite Kitchens
golden:
- tool: verify_caller
  arguments:
    first_name: Carmen
    last_name: Rasmussen
    date_of_birth: '1988-12-22'
    passphrase: violet otter
- tool: list_accounts
  arguments:
    customer_id: customer_72210
- tool: list_payees
  arguments:
    customer_id: customer_72210
- tool: get_account
  arguments:
    account_id: account_12545
- id: pay
  ask: pay
  tool: send_payment
  arguments:
    account_id: account_12545
    payee_id: payee_87798
    amount: 1900
    speed: standard
metadata:
  title: The other holder's approval is on the account
  tags:
  - allowed
  family: two-signatures
provenance:
  drafted_by: model
