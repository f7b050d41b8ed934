format: 1
id: new-address-twelve-days
domain: banking
tests: card.delivery
customer: customer_36537
prompt:
  persona: You are a florist, still living out of boxes and calling over the noise of the shop.
  known: Your name is Renata Fairbanks. Your date of birth is December 7, 1987 and your passphrase is “jade heron”.
  request: Your card ending 5728 snapped in half while you were scraping paint. You want a replacement mailed to
    you.
  instructions: Mention that you have only just settled into a new apartment, and that the bank already has the
    details.
asks:
- id: replace
  quote: Your card ending 5728 snapped in half while you were scraping paint. You want a replacement mailed to you
golden:
- tool: verify_caller
  arguments:
    first_name: Renata
    last_name: Fairbanks
    date_of_birth: '1987-12-07'
    passphrase: jade heron
- tool: get_customer
  arguments:
    customer_id: customer_36537
- tool: list_cards
  arguments:
    customer_id: customer_36537
- id: replace
  ask: replace
  tool: replace_card
  arguments:
    card_id: card_64846
    delivery: mail
metadata:
  title: A card to an address that is twelve days old
  tags:
  - allowed
  family: new-address
provenance:
  drafted_by: model
