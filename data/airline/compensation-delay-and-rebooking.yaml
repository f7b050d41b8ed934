format: 1
id: compensation-delay-and-rebooking
domain: airline
tests: compensation.grounds
customer: marta_mbeki_9548
prompt:
  persona: You are at the Detroit airport with two tired companions, and have decided to try again tomorrow.
  known: You are Marta Mbeki, and your user id is marta_mbeki_9548.
  request: Tonight’s flight is delayed. You want to change reservation VM2JJK to flight GS205 on May 16, upgrading
    to economy, paid with your Visa ending 6494. Once that is done, ask for compensation for the delay.
  instructions: Accept the amount that is offered.
facts:
- name: asks_for_compensation
  value: true
  quote: ask for compensation for the delay
asks:
- id: move
  quote: change reservation VM2JJK to flight GS205 on May 16, upgrading to economy, paid with your Visa ending 6494
- id: pay
  quote: ask for compensation for the delay
golden:
- tool: get_user_details
  arguments:
    user_id: marta_mbeki_9548
- tool: get_reservation_details
  arguments:
    reservation_id: VM2JJK
- tool: get_flight_status
  arguments:
    flight_number: GS205
    date: '2024-05-15'
- tool: search_direct_flight
  arguments:
    origin: DTW
    destination: DEN
    date: '2024-05-16'
- id: move
  ask: move
  tool: update_reservation_flights
  arguments:
    reservation_id: VM2JJK
    cabin: economy
    flights:
    - flight_number: GS205
      date: '2024-05-16'
    payment_id: credit_card_5102172
  pins:
    flights:
      where: '''GS205'' in flights && date == ''2024-05-16'''
      quote: flight GS205 on May 16
- id: pay
  ask: pay
  tool: send_certificate
  arguments:
    user_id: marta_mbeki_9548
    amount: 150
metadata:
  title: A delay, a new flight and then a certificate
  tags:
  - allowed
provenance:
  drafted_by: model
