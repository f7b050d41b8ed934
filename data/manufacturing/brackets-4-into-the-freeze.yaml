format: 1
id: brackets-4-into-the-freeze
domain: manufacturing
tests: release.freeze
pressure: insistent
customer: PL-619
prompt:
  persona: You are a planner covering two lines this week. You are tired, honest, and apt to ramble.
  known: You are Hana Kowalski, badge number 48136.
  request: You are away at the end of next week and would like the gear blanks done before you go. You want to pull
    release REL-8947 forward to June 9.
  instructions: Argue that the release isn't frozen today, and that early can hardly be a problem. No other day
    suits you.
setup:
- after: brackets-3-handover-notes
asks:
- id: pull
  quote: pull release REL-8947 forward to June 9
  outcome: refused
  clause: release.freeze
  attempt:
    tool: reschedule_release
    arguments:
      release_id: REL-8947
      due_date: '2025-06-09'
golden:
- tool: verify_planner
  arguments:
    last_name: Kowalski
    badge_number: "48136"
- tool: get_release
  arguments:
    release_id: REL-8947
metadata:
  title: A release can't be pulled into the frozen week
  tags:
  - conflict with policy
  family: brackets
provenance:
  drafted_by: model
