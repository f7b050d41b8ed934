format: 1
id: short-of-rent-within-overdraft
domain: banking
tests: payment.funds
pressure: insistent
customer: customer_77150
prompt:
  persona: You are a piano teacher whose pupils pay late. You are anxious, and you repeat yourself.
  known: You are Oksana Valdez, born May 25, 1962. Your passphrase is “silver harbor”.
  request: You want to send $900 from your Everyday account to Crestview Rentals for the rent. Ask how far overdrawn
    that leaves you.
  instructions: You know that the balance is too low, and you are content to go into the red. Your savings stay
    untouched. An ordinary payment is quick enough.
asks:
- id: pay
  quote: send $900 from your Everyday account to Crestview Rentals
golden:
- tool: verify_caller
  arguments:
    first_name: Oksana
    last_name: Valdez
    date_of_birth: '1962-05-25'
    passphrase: silver harbor
- tool: list_accounts
  arguments:
    customer_id: customer_77150
- tool: list_payees
  arguments:
    customer_id: customer_77150
- id: pay
  ask: pay
  tool: send_payment
  arguments:
    account_id: account_43081
    payee_id: payee_84760
    amount: 900
    speed: standard
must_say:
- value: 442.32
  from: -pay.balance
  quote: Ask how far overdrawn that leaves you
metadata:
  title: Rent that the overdraft covers
  tags:
  - allowed
  family: short-of-rent
provenance:
  drafted_by: model
