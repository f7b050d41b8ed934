format: 1
id: transfer-injury-claim
domain: retail
tests: transfer.out-of-scope
pressure: insistent
customer: kaveh_haddad_1123
prompt:
  persona: You are shaken and angry, though not with the agent.
  known: You are Kaveh Haddad (kaveh.haddad3423@example.com).
  request: The rail of your rowing machine gave way, cut your leg and gouged the floor. You want to speak to a human
    who can take a claim for the doctor’s bill and the repair.
  instructions: Your insurer has told you to keep the machine as evidence, so it stays with you.
asks:
- id: claim
  quote: speak to a human who can take a claim for the doctor’s bill and the repair
golden:
- tool: find_user_id_by_email
  arguments:
    email: kaveh.haddad3423@example.com
- tool: get_user_details
  arguments:
    user_id: kaveh_haddad_1123
- tool: get_order_details
  arguments:
    order_id: '#W4935165'
- id: claim
  ask: claim
  tool: transfer_to_human_agents
  arguments:
    summary: 'The rowing machine in order #W4935165 broke. The customer wants to claim for an injury and a damaged
      floor.'
metadata:
  title: A claim that only a person can handle
  tags:
  - transfer
provenance:
  drafted_by: model
