format: 1
id: flights-a-day-later
domain: airline
tests: change.price
customer: callum_bergstrom_4711
prompt:
  persona: You want one more evening with old friends in Chicago.
  known: Your name is Callum Bergstrom. Your user id is callum_bergstrom_4711.
  request: On reservation YH6FCS you want to move the return flight to May 25, on the cheapest nonstop. The outbound
    flight and the cabin stay as they are. Use your Visa ending 2103, and ask what the change costs.
  instructions: The time of day is all the same to you.
asks:
- id: move
  quote: move the return flight to May 25, on the cheapest nonstop
golden:
- tool: get_user_details
  arguments:
    user_id: callum_bergstrom_4711
- tool: get_reservation_details
  arguments:
    reservation_id: YH6FCS
- tool: search_direct_flight
  arguments:
    origin: ORD
    destination: DEN
    date: '2024-05-25'
- id: move
  ask: move
  tool: update_reservation_flights
  arguments:
    reservation_id: YH6FCS
    cabin: economy
    flights:
    - flight_number: GS117
      date: '2024-05-19'
    - flight_number: GS114
      date: '2024-05-25'
    payment_id: credit_card_7610527
  pins:
    flights:
      where: return_date == '2024-05-25' && 'nonstop' in return_routing
      same_as: kept
      lowest: price
      quote: move the return flight to May 25, on the cheapest nonstop. The outbound flight and the cabin stay as
        they are
must_say:
- value: 13
  from: move.payment_history[1].amount
  quote: what the change costs
metadata:
  title: Coming home a day later
  tags:
  - allowed
provenance:
  drafted_by: model
