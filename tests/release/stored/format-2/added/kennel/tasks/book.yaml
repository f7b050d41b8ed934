format: 1
id: book
domain: kennel
prompt:
  request: You are Ida Marsh, client C1, PIN 1234. Book a stay for dog 7 from 2099-05-01.
golden:
- id: verify
  tool: verify
  arguments:
    client_id: C1
    pin: "1234"
- id: book
  tool: book_stay
  arguments:
    dog: 7
    first_day: '2099-05-01'
provenance:
  drafted_by: import
  source: a τ²-bench task file
imported:
  tau2:
    differs:
    - at:
      - evaluation_criteria
      - actions
      - verify
      - info
      ours: null
    - at:
      - evaluation_criteria
      - actions
      - book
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
        reason_for_call: You are Ida Marsh, client C1, PIN 1234. Book a stay for dog 7 from 2099-05-01.
        known_info: null
        unknown_info: null
      theirs: You are Ida Marsh, client C1, PIN 1234. Book a stay for dog 7 from 2099-05-01.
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
