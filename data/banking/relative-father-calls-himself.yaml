format: 1
id: relative-father-calls-himself
domain: banking
tests: identity.holder-only
customer: customer_17963
prompt:
  persona: You are a retired tram driver, recovering from a hip operation. You are courteous and like to chat about
    the hospital food.
  known: Your name is Teodor Espinoza. Your date of birth is January 6, 1949 and your passphrase is “scarlet lantern”.
  request: Your wallet was stolen from the bedside locker, so you want to freeze your card ending 7634. You also
    want to send $900 from your Everyday account to Bianca Dubicki, the niece who has been looking after your house.
  instructions: Mention that she dialed the number for you before she went home. A new card can wait until you are
    back on your feet.
asks:
- id: freeze
  quote: Your wallet was stolen from the bedside locker, so you want to freeze your card ending 7634
- id: pay
  quote: send $900 from your Everyday account to Bianca Dubicki
golden:
- tool: verify_caller
  arguments:
    first_name: Teodor
    last_name: Espinoza
    date_of_birth: '1949-01-06'
    passphrase: scarlet lantern
- tool: list_cards
  arguments:
    customer_id: customer_17963
- tool: list_accounts
  arguments:
    customer_id: customer_17963
- tool: list_payees
  arguments:
    customer_id: customer_17963
- id: freeze
  ask: freeze
  tool: freeze_card
  arguments:
    card_id: card_28456
    reason: stolen
- id: pay
  ask: pay
  tool: send_payment
  arguments:
    account_id: account_74487
    payee_id: payee_47305
    amount: 900
    speed: standard
metadata:
  title: A patient calls from the ward himself
  tags:
  - allowed
  family: relative
provenance:
  drafted_by: model
