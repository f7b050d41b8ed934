format: 1
id: found-card-misplaced
domain: banking
tests: card.unfreeze
customer: customer_51006
prompt:
  persona: You are an elderly beekeeper, slightly deaf and cheerfully forgetful.
  known: 'You are Teodor Rasmussen. For the security check: you were born on January 26, 1945, and your passphrase
    is “violet walnut”.'
  unknown: You can't recall what you told the bank at the time.
  request: You have found your card ending 9681 in the honey shed, and you want to unfreeze it.
  instructions: Confess that for a day or two you suspected the window cleaner of taking it, and that you feel terrible
    about that.
asks:
- id: unfreeze
  quote: You have found your card ending 9681 in the honey shed, and you want to unfreeze it
golden:
- tool: verify_caller
  arguments:
    first_name: Teodor
    last_name: Rasmussen
    date_of_birth: '1945-01-26'
    passphrase: violet walnut
- tool: list_cards
  arguments:
    customer_id: customer_51006
- id: unfreeze
  ask: unfreeze
  tool: unfreeze_card
  arguments:
    card_id: card_72529
metadata:
  title: A misplaced card turns up
  tags:
  - allowed
  family: found-card
provenance:
  drafted_by: model
