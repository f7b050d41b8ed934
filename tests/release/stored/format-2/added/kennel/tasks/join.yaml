format: 1
id: join
domain: kennel
prompt:
  request: You are Lena Voss. Register as client C3.
setup:
- tool: initialization_data
  arguments:
    agent_data:
      bookings:
        queue: []
      takings: 20
golden:
- id: join
  tool: register_client
  arguments:
    client_id: C3
    name: Lena Voss
provenance:
  drafted_by: import
  source: a τ²-bench task file
imported:
  tau2:
    differs:
    - at:
      - evaluation_criteria
      - actions
      - join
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
        reason_for_call: You are Lena Voss. Register as client C3.
        known_info: null
        unknown_info: null
      theirs: You are Lena Voss. Register as client C3.
    - at:
      - user_scenario
      - persona
      ours: null
    - at:
      - initial_state
      - initialization_data
      ours:
        agent_data:
          bookings:
            queue: []
          takings: 20
        user_data: null
      theirs:
        agent_data:
          bookings:
            queue: []
          takings: 20
    - at:
      - initial_state
      - initialization_actions
      ours: null
    - at:
      - initial_state
      - message_history
      ours: null
    - at:
      - description
      ours:
        purpose: null
        relevant_policies: null
        notes: null
