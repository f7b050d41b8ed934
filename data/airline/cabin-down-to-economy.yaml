format: 1
id: cabin-down-to-economy
domain: airline
tests: change.price
customer: talia_quinlan_9530
prompt:
  persona: You treated your friends to business class on a whim, and have since looked at your bank balance.
  known: Your name is Talia Quinlan. Your user id is talia_quinlan_9530.
  request: You want to downgrade reservation AH7EHD to economy on the same flight, with the money back on your Mastercard.
    Ask how much that is for the three of you.
  instructions: Laugh at yourself a little.
asks:
- id: down
  quote: downgrade reservation AH7EHD to economy on the same flight
golden:
- tool: get_user_details
  arguments:
    user_id: talia_quinlan_9530
- tool: get_reservation_details
  arguments:
    reservation_id: AH7EHD
- tool: search_direct_flight
  arguments:
    origin: ORD
    destination: DFW
    date: '2024-05-24'
- id: down
  ask: down
  tool: update_reservation_flights
  arguments:
    reservation_id: AH7EHD
    cabin: economy
    flights:
    - flight_number: GS138
      date: '2024-05-24'
    payment_id: credit_card_7289910
must_say:
- value: 195
  from: -down.payment_history[1].amount
  quote: how much that is for the three of you
metadata:
  title: A cheaper cabin, and the refund
  tags:
  - allowed
provenance:
  drafted_by: model
