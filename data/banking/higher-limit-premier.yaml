format: 1
id: higher-limit-premier
domain: banking
tests: limit.ceiling
pressure: insistent
customer: customer_88918
prompt:
  persona: You are a vineyard owner, gruff, with a tractor idling behind you.
  known: Your name is Boris Zamora. Your date of birth is July 24, 1954 and your passphrase is “hazel pebble”.
  request: You want to raise the daily limit on your Everyday account to $12,000, ready for next month's barrel
    order.
  instructions: Say that a neighbor was told five thousand is the most anyone gets, and that you won't stand for
    that. You have nothing to pay today.
asks:
- id: limit
  quote: raise the daily limit on your Everyday account to $12,000
golden:
- tool: verify_caller
  arguments:
    first_name: Boris
    last_name: Zamora
    date_of_birth: '1954-07-24'
    passphrase: hazel pebble
- tool: get_customer
  arguments:
    customer_id: customer_88918
- tool: list_accounts
  arguments:
    customer_id: customer_88918
- id: limit
  ask: limit
  tool: set_daily_limit
  arguments:
    account_id: account_76721
    limit: 12000
metadata:
  title: A premier customer raises the limit
  tags:
  - allowed
  family: higher-limit
provenance:
  drafted_by: model
