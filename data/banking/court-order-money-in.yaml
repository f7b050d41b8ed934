format: 1
id: court-order-money-in
domain: banking
tests: account.blocked
customer: customer_70997
prompt:
  persona: You are a young electrician, sheepish about a legal mess with a former landlord.
  known: Your name is Kamal Yilmaz. Your date of birth is December 27, 1997 and your passphrase is “scarlet walnut”.
  request: You want to move $2,000 from your Everyday account into your Rainy Day savings. Ask how much the savings
    hold afterwards.
  instructions: Say that you know a court has tied those savings up, and that your lawyer told you to build them
    up ahead of the hearing.
asks:
- id: move
  quote: move $2,000 from your Everyday account into your Rainy Day savings
golden:
- tool: verify_caller
  arguments:
    first_name: Kamal
    last_name: Yilmaz
    date_of_birth: '1997-12-27'
    passphrase: scarlet walnut
- tool: list_accounts
  arguments:
    customer_id: customer_70997
- id: move
  ask: move
  tool: move_money
  arguments:
    account_id: account_24192
    to_account_id: account_76899
    amount: 2000
must_say:
- value: 6035.57
  from: move.to_balance
  quote: Ask how much the savings hold afterwards
metadata:
  title: Money into an account under a court order
  tags:
  - allowed
  family: court-order
provenance:
  drafted_by: model
