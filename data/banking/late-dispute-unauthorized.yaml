format: 1
id: late-dispute-unauthorized
domain: banking
tests: dispute.window
customer: customer_61360
prompt:
  persona: You are a ship's engineer, home after three months at sea and going through your statements.
  known: You are Rafael Ibarra, born March 25, 1982. Your passphrase is “indigo falcon”.
  request: You want to dispute the $146.17 purchase at Alpine Outfitters on your Everyday account as unauthorized.
  instructions: You were in the middle of the Pacific that day. An older charge from the same shop really was yours.
    Leave your card as it is for now, since you need it this week.
asks:
- id: dispute
  quote: dispute the $146.17 purchase at Alpine Outfitters on your Everyday account as unauthorized
golden:
- tool: verify_caller
  arguments:
    first_name: Rafael
    last_name: Ibarra
    date_of_birth: '1982-03-25'
    passphrase: indigo falcon
- tool: list_accounts
  arguments:
    customer_id: customer_61360
- tool: get_account
  arguments:
    account_id: account_12421
- id: dispute
  ask: dispute
  tool: dispute_purchase
  arguments:
    account_id: account_12421
    transaction_id: tx_9372_05
    reason: unauthorized
metadata:
  title: An unauthorized purchase, 85 days on
  tags:
  - allowed
  family: late-dispute
provenance:
  drafted_by: model
