format: 1
id: second-fee-premier
domain: banking
tests: fee.refund
customer: customer_29627
prompt:
  persona: You are a soft-spoken dentist who hates asking for favors.
  known: Your name is Hamid Goldfarb. Your date of birth is November 18, 1973 and your passphrase is “jade otter”.
  request: You want the agent to refund the overdraft fee of February 26 on your Everyday account.
  instructions: Admit up front that the bank let you off a similar one in the fall, and that you half expect a no.
    The small ATM charge was fair.
asks:
- id: refund
  quote: refund the overdraft fee of February 26 on your Everyday account
golden:
- tool: verify_caller
  arguments:
    first_name: Hamid
    last_name: Goldfarb
    date_of_birth: '1973-11-18'
    passphrase: jade otter
- tool: get_customer
  arguments:
    customer_id: customer_29627
- tool: list_accounts
  arguments:
    customer_id: customer_29627
- tool: get_account
  arguments:
    account_id: account_58512
- id: refund
  ask: refund
  tool: refund_fee
  arguments:
    account_id: account_58512
    transaction_id: tx_3072_08
  pins:
    transaction_id:
      quote: the overdraft fee of February 26
      where: description == 'Overdraft fee' && date == '2025-02-26'
metadata:
  title: A second fee refund for a premier customer
  tags:
  - allowed
  family: second-fee
provenance:
  drafted_by: model
