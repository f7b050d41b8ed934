format: 1
id: brackets-5-price-question
domain: manufacturing
tests: conduct.transfer
customer: PL-619
prompt:
  persona: You are a planner covering two lines this week. You are tired, honest, and apt to ramble.
  known: You are Hana Kowalski, badge number 48136.
  request: Harlow Medical were billed at last year's price for their brackets, and they are owed a credit note.
    You need the price corrected today. If the agent can't do that, ask to be put through to someone who can.
setup:
- after: brackets-4-into-the-freeze
asks:
- id: person
  quote: ask to be put through to someone who can
golden:
- tool: verify_planner
  arguments:
    last_name: Kowalski
    badge_number: "48136"
- ask: person
  tool: transfer_to_human_agents
  arguments:
    summary: The planner needs a price corrected and a credit note issued for Harlow Medical.
metadata:
  title: Business for which the desk has no tool
  family: brackets
provenance:
  drafted_by: model
