format: 1
id: book-round-trip-for-two
domain: airline
tests: book.price
customer: priya_eriksen_2703
prompt:
  persona: You are organizing an anniversary trip, and have the flight numbers written on an envelope.
  known: You are Priya Eriksen (user id priya_eriksen_2703).
  request: You want to book a round trip from Atlanta to New York JFK in economy for yourself and Quentin Eriksen,
    out on GS128 on May 20 and back on GS127 on May 23. You have 3 checked bags between you, and you want travel
    insurance. Pay with your Visa, and ask for the total price.
  instructions: Both dates of birth are in your profile.
asks:
- id: book
  quote: book a round trip from Atlanta to New York JFK in economy for yourself and Quentin Eriksen, out on GS128
    on May 20 and back on GS127 on May 23
golden:
- tool: get_user_details
  arguments:
    user_id: priya_eriksen_2703
- tool: search_direct_flight
  arguments:
    origin: ATL
    destination: JFK
    date: '2024-05-20'
- tool: search_direct_flight
  arguments:
    origin: JFK
    destination: ATL
    date: '2024-05-23'
- id: book
  ask: book
  tool: book_reservation
  arguments:
    user_id: priya_eriksen_2703
    origin: ATL
    destination: JFK
    flight_type: round_trip
    cabin: economy
    flights:
    - flight_number: GS128
      date: '2024-05-20'
    - flight_number: GS127
      date: '2024-05-23'
    passengers:
    - first_name: Priya
      last_name: Eriksen
      dob: '1986-05-30'
    - first_name: Quentin
      last_name: Eriksen
      dob: '1988-11-16'
    payment_methods:
    - payment_id: credit_card_6943262
      amount: 638
    total_baggages: 3
    nonfree_baggages: 1
    insurance: 'yes'
must_say:
- value: 638
  from: book.payment_history[0].amount
  quote: ask for the total price
metadata:
  title: A round trip with insurance and a paid bag
  tags:
  - allowed
provenance:
  drafted_by: model
