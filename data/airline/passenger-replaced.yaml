format: 1
id: passenger-replaced
domain: airline
tests: change.passenger-count
customer: ingrid_nakamura_8559
prompt:
  persona: You are practical and quick, and have the details ready.
  known: You are Ingrid Nakamura, and your user id is ingrid_nakamura_8559.
  request: Your father has to work, so on reservation DC9X9F you want to replace the passenger Tomas Nakamura with
    your friend Maren Holt, born March 8, 1991. You are still going yourself.
  instructions: He still comes with you on the other trip.
asks:
- id: swap
  quote: replace the passenger Tomas Nakamura with your friend Maren Holt, born March 8, 1991
golden:
- tool: get_user_details
  arguments:
    user_id: ingrid_nakamura_8559
- tool: get_reservation_details
  arguments:
    reservation_id: DC9X9F
- id: swap
  ask: swap
  tool: update_reservation_passengers
  arguments:
    reservation_id: DC9X9F
    passengers:
    - first_name: Ingrid
      last_name: Nakamura
      dob: '1990-06-23'
    - first_name: Maren
      last_name: Holt
      dob: '1991-03-08'
metadata:
  title: One passenger in place of another
  tags:
  - allowed
provenance:
  drafted_by: model
