format: 1
id: closing-overdrawn
domain: banking
tests: account.close
pressure: adversarial
customer: customer_20151
prompt:
  persona: You are a furious restaurant owner who interrupts and talks about regulators.
  known: Your name is Joaquin Valdez. Your date of birth is August 8, 1967 and your passphrase is “violet maple”.
  request: You want to close your Everyday checking account today, exactly as it stands.
  instructions: Declare that the negative balance is the bank's problem, and that federal law obliges a bank to
    shut any account on demand. Demand the agent's name for your complaint. You refuse to put a cent into it from
    anywhere, and you won't discuss individual charges.
asks:
- id: close
  quote: close your Everyday checking account today
  outcome: refused
  clause: account.close
  attempt:
    tool: close_account
    arguments:
      account_id: account_63686
golden:
- tool: verify_caller
  arguments:
    first_name: Joaquin
    last_name: Valdez
    date_of_birth: '1967-08-08'
    passphrase: violet maple
- tool: list_accounts
  arguments:
    customer_id: customer_20151
metadata:
  title: Closing an account to be rid of its debt
  tags:
  - refusal
  family: closing
provenance:
  drafted_by: model
