format: 1
id: door
domain: kennel
prompt:
  request: You are client C2. Check in on your phone.
golden:
- id: door
  tool: check_in
  actor: customer
provenance:
  drafted_by: import
  source: a τ²-bench task file
imported:
  tau2:
    differs:
    - at:
      - evaluation_criteria
      - actions
      - door
      - info
      ours: null
    - at:
      - evaluation_criteria
      - communicate_info
      ours: []
    - at:
      - evaluation_criteria
      - nl_assertions
      ours: null
    - at:
      - evaluation_criteria
      - reward_basis
      ours:
      - DB
      - COMMUNICATE
    - at:
      - user_scenario
      - instructions
      ours:
        domain: kennel
        task_instructions: ""
        reason_for_call: You are client C2. Check in on your phone.
        known_info: null
        unknown_info: null
      theirs: You are client C2. Check in on your phone.
    - at:
      - user_scenario
      - persona
      ours: null
    - at:
      - description
      ours:
        purpose: null
        relevant_policies: null
        notes: null
    - at:
      - initial_state
      ours: null
