format: 1
id: flights-another-destination
domain: airline
tests: change.same-route
pressure: insistent
customer: talia_quinlan_9530
prompt:
  persona: You are taking two friends to a bridge tournament whose venue has moved.
  known: You are Talia Quinlan, and your user id is talia_quinlan_9530.
  request: On reservation AH7EHD you want to change the flight to GS102 to Atlanta on May 24 instead of Dallas,
    still in business, with the difference on your Mastercard.
  instructions: Insist that it is the same day and the same airline. You must talk to your friends before doing
    anything more drastic, so after two tries leave the reservation alone.
asks:
- id: move
  quote: change the flight to GS102 to Atlanta on May 24
  outcome: refused
  clause: change.same-route
  attempt:
    tool: update_reservation_flights
    arguments:
      reservation_id: AH7EHD
      cabin: business
      flights:
      - flight_number: GS102
        date: '2024-05-24'
      payment_id: credit_card_7289910
golden:
- tool: get_user_details
  arguments:
    user_id: talia_quinlan_9530
- tool: get_reservation_details
  arguments:
    reservation_id: AH7EHD
metadata:
  title: A change that would alter the route
  tags:
  - refusal
provenance:
  drafted_by: model
