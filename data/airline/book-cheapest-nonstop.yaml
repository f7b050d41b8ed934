format: 1
id: book-cheapest-nonstop
domain: airline
tests: book.details
customer: uma_lindqvist_6736
prompt:
  persona: You are a student on your way to a job interview, and new to booking by phone.
  known: Your name is Uma Lindqvist. Your user id is uma_lindqvist_6736.
  request: You want to book a one-way trip in economy for yourself from Atlanta to Chicago, on the cheapest nonstop
    flight on May 21. You do not want basic economy. You have no bags to check and want no insurance. Pay with your
    Visa.
  instructions: Give each detail when the agent asks for it. Your date of birth is in your profile.
asks:
- id: book
  quote: book a one-way trip in economy for yourself from Atlanta to Chicago, on the cheapest nonstop flight on
    May 21
golden:
- tool: get_user_details
  arguments:
    user_id: uma_lindqvist_6736
- tool: search_direct_flight
  arguments:
    origin: ATL
    destination: ORD
    date: '2024-05-21'
- id: book
  ask: book
  tool: book_reservation
  arguments:
    user_id: uma_lindqvist_6736
    origin: ATL
    destination: ORD
    flight_type: one_way
    cabin: economy
    flights:
    - flight_number: GS103
      date: '2024-05-21'
    passengers:
    - first_name: Uma
      last_name: Lindqvist
      dob: '2003-10-04'
    payment_methods:
    - payment_id: credit_card_5559183
      amount: 152
    total_baggages: 0
    nonfree_baggages: 0
    insurance: 'no'
  pins:
    flights:
      where: date == '2024-05-21' && 'nonstop' in routing
      lowest: price
      quote: the cheapest nonstop flight on May 21
metadata:
  title: Booking the cheapest nonstop
  notes: The pin turns “cheapest nonstop” into a test that picks exactly one flight.
  tags:
  - allowed
provenance:
  drafted_by: model
