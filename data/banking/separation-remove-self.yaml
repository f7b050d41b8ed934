format: 1
id: separation-remove-self
domain: banking
tests: joint.remove-holder
customer: customer_41642
prompt:
  persona: You are a bus mechanic going through an amicable divorce, quiet and matter-of-fact.
  known: Your name is Yusuf Baptiste. Your date of birth is July 1, 1978 and your passphrase is “hazel anchor”.
  request: You want to remove yourself from the Household account.
  instructions: You understand that the money in it stays with your ex-wife, and that your card for it will stop
    working. Both are what the two of you agreed.
asks:
- id: remove
  quote: remove yourself from the Household account
golden:
- tool: verify_caller
  arguments:
    first_name: Yusuf
    last_name: Baptiste
    date_of_birth: '1978-07-01'
    passphrase: hazel anchor
- tool: list_accounts
  arguments:
    customer_id: customer_41642
- tool: get_account
  arguments:
    account_id: account_67807
- id: remove
  ask: remove
  tool: remove_holder
  arguments:
    account_id: account_67807
    holder_id: customer_41642
metadata:
  title: Stepping off a joint account
  tags:
  - allowed
  family: separation
provenance:
  drafted_by: model
