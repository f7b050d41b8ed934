format: 1
id: queue
domain: kennel
prompt:
  request: You are client C1. Move W2 to the front.
setup:
- tool: set_food
  arguments:
    bones: 2
golden:
- id: move
  tool: move_to_front
  arguments:
    id: W2
assertions:
- tool: assert_first
  arguments:
    id: W2
provenance:
  drafted_by: import
  source: a τ²-bench task file
imported:
  tau2:
    kept:
      evaluation_criteria:
        db_check: true
      user_scenario:
        personna: You are in a hurry.
    differs:
    - at:
      - evaluation_criteria
      - actions
      - move
      - info
      ours: null
    - at:
      - evaluation_criteria
      - env_assertions
      ours:
      - env_type: assistant
        func_name: assert_first
        arguments:
          id: W2
        assert_value: true
        message: null
      theirs:
      - env_type: assistant
        func_name: assert_first
        arguments:
          id: W2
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
      - ENV_ASSERTION
    - at:
      - user_scenario
      - instructions
      ours:
        domain: kennel
        task_instructions: ""
        reason_for_call: You are client C1. Move W2 to the front.
        known_info: null
        unknown_info: null
      theirs: You are client C1. Move W2 to the front.
    - at:
      - user_scenario
      - persona
      ours: null
    - at:
      - initial_state
      - initialization_data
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
