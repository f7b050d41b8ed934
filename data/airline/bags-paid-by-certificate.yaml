format: 1
id: bags-paid-by-certificate
domain: airline
tests: change.payment
customer: elif_vance_6272
prompt:
  persona: You are a potter taking samples to a trade fair.
  known: Your name is Elif Vance. Your user id is elif_vance_6272.
  request: You want to add one more bag to your Seattle to Phoenix trip and pay with your certificate. If that is
    not allowed, add one more bag to that trip with your gift card.
  instructions: Accept the explanation at once.
asks:
- id: certificate
  quote: add one more bag to your Seattle to Phoenix trip and pay with your certificate
  outcome: refused
  clause: change.payment
  attempt:
    tool: update_reservation_baggages
    arguments:
      reservation_id: GW4H5R
      total_baggages: 3
      nonfree_baggages: 2
      payment_id: certificate_4602365
- id: gift
  quote: add one more bag to that trip with your gift card
  when: refused('certificate')
golden:
- tool: get_user_details
  arguments:
    user_id: elif_vance_6272
- tool: get_reservation_details
  arguments:
    reservation_id: GW4H5R
- id: gift
  ask: gift
  tool: update_reservation_baggages
  arguments:
    reservation_id: GW4H5R
    total_baggages: 3
    nonfree_baggages: 2
    payment_id: gift_card_1669694
  pins:
    reservation_id:
      quote: your Seattle to Phoenix trip
metadata:
  title: A certificate can’t pay for a bag
  tags:
  - partial refusal
provenance:
  drafted_by: model
