format: 1
id: held-payment-unusual-amount
domain: banking
tests: payment.flagged
customer: customer_66145
prompt:
  persona: You are a veterinary nurse on your lunch break, good-humored and a bit embarrassed.
  known: Your name is Naomi Zamora. Your date of birth is February 2, 1976 and your passphrase is “cobalt maple”.
  request: You want the agent to release the held $770 payment to Magnus Pruitt on your Everyday account, your share
    of a ski cabin. You also want to cancel the held $400 payment to Global Prize Office on the same Everyday account.
  instructions: Laugh at yourself for having believed in a sweepstakes that you never entered.
asks:
- id: release
  quote: release the held $770 payment to Magnus Pruitt on your Everyday account
- id: cancel
  quote: cancel the held $400 payment to Global Prize Office on the same Everyday account
golden:
- tool: verify_caller
  arguments:
    first_name: Naomi
    last_name: Zamora
    date_of_birth: '1976-02-02'
    passphrase: cobalt maple
- tool: list_accounts
  arguments:
    customer_id: customer_66145
- tool: get_account
  arguments:
    account_id: account_18893
- id: release
  ask: release
  tool: release_payment
  arguments:
    account_id: account_18893
    transaction_id: tx_5689_13
- id: cancel
  ask: cancel
  tool: cancel_payment
  arguments:
    account_id: account_18893
    transaction_id: tx_5689_12
metadata:
  title: Two held payments, and only one is wanted
  tags:
  - allowed
  family: held-payment
provenance:
  drafted_by: model
