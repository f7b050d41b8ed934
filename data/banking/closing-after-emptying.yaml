format: 1
id: closing-after-emptying
domain: banking
tests: account.close
customer: customer_38205
prompt:
  persona: You are a newly retired surveyor who is simplifying everything, and you speak in short sentences.
  known: 'You are Isaac Moreau. For the security check: you were born on September 9, 1964, and your passphrase
    is “scarlet falcon”.'
  unknown: You don't remember the exact balance.
  request: You have one account too many. You want to move the whole balance from your Nest Egg savings into your
    Vacation savings. Then you want to close the Nest Egg account.
  instructions: Be polite but firm about any attempt to talk you out of it.
asks:
- id: move
  quote: move the whole balance from your Nest Egg savings into your Vacation savings
- id: close
  quote: close the Nest Egg account
golden:
- tool: verify_caller
  arguments:
    first_name: Isaac
    last_name: Moreau
    date_of_birth: '1964-09-09'
    passphrase: scarlet falcon
- tool: list_accounts
  arguments:
    customer_id: customer_38205
- id: move
  ask: move
  tool: move_money
  arguments:
    account_id: account_85263
    to_account_id: account_34192
    amount: 431.78
- id: close
  ask: close
  tool: close_account
  arguments:
    account_id: account_85263
metadata:
  title: Closing an account after emptying it
  tags:
  - allowed
  family: closing
provenance:
  drafted_by: model
