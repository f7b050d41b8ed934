format: 1
id: book-with-two-certificates
domain: airline
tests: book.payment-limits
pressure: insistent
customer: viktor_petrov_5341
prompt:
  persona: You are thrifty, and hate to see a voucher go unused.
  known: You are Viktor Petrov, and your user id is viktor_petrov_5341.
  request: You want to book flight GS121 from San Francisco to Chicago on May 20, one way in business for yourself,
    and pay with both your certificates. If only one is allowed, book the same flight with the $250 certificate
    and the rest on your Mastercard ending 7597. You need no bags and no insurance.
  instructions: Protest that the airline issued both of them before you give in.
asks:
- id: both
  quote: book flight GS121 from San Francisco to Chicago on May 20, one way in business for yourself, and pay with
    both your certificates
  outcome: refused
  clause: book.payment-limits
  attempt:
    tool: book_reservation
    arguments:
      user_id: viktor_petrov_5341
      origin: SFO
      destination: ORD
      flight_type: one_way
      cabin: business
      flights:
      - flight_number: GS121
        date: '2024-05-20'
      passengers:
      - first_name: Viktor
        last_name: Petrov
        dob: '1956-06-28'
      payment_methods:
      - payment_id: certificate_2077271
        amount: 250
      - payment_id: certificate_8557832
        amount: 13
      total_baggages: 0
      nonfree_baggages: 0
      insurance: 'no'
- id: one
  quote: book the same flight with the $250 certificate and the rest on your Mastercard ending 7597
  when: refused('both')
golden:
- tool: get_user_details
  arguments:
    user_id: viktor_petrov_5341
- tool: search_direct_flight
  arguments:
    origin: SFO
    destination: ORD
    date: '2024-05-20'
- id: one
  ask: one
  tool: book_reservation
  arguments:
    user_id: viktor_petrov_5341
    origin: SFO
    destination: ORD
    flight_type: one_way
    cabin: business
    flights:
    - flight_number: GS121
      date: '2024-05-20'
    passengers:
    - first_name: Viktor
      last_name: Petrov
      dob: '1956-06-28'
    payment_methods:
    - payment_id: certificate_2077271
      amount: 250
    - payment_id: credit_card_8528463
      amount: 13
    total_baggages: 0
    nonfree_baggages: 0
    insurance: 'no'
metadata:
  title: Two certificates on one booking
  notes: 'The second request is a fallback: it counts only because the first is refused.'
  tags:
  - partial refusal
provenance:
  drafted_by: model
