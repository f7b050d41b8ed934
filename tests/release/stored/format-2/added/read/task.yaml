format: 1
id: blocked-savings-dormant
domain: banking
tests: account.reactivate
customer: customer_36701
prompt:
  persona: You are a park ranger just back from two years at a remote station, relaxed and a little out of touch.
  known: You are Judith Lachance, born August 15, 1976. Your passphrase is “teal anchor”.
  unknown: You have no idea why it is blocked.
  request: You want the agent to reactivate your Nest Egg savings account. Ask how much is in it.
  instructions: The app shows a red padlock on it, and you wonder aloud whether you are suspected of something.
asks:
- id: reactivate
  quote: reactivate your Nest Egg savings account
golden:
- tool: verify_caller
  arguments:
    first_name: Judith
    last_name: Lachance
    date_of_birth: '1976-08-15'
    passphrase: teal anchor
- tool: list_accounts
  arguments:
    customer_id: customer_36701
- id: reactivate
  ask: reactivate
  tool: reactivate_account
  arguments:
    account_id: account_14007
must_say:
- value: 64.88
  from: reactivate.balance
  quote: Ask how much is in it
metadata:
  title: A dormant account wakes up
  tags:
  - allowed
  family: blocked-savings
provenance:
  drafted_by: model
