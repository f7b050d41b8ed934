format: 1
id: bags-one-past-the-allowance
domain: airline
tests: bags.allowance
customer: malik_jansen_2920
prompt:
  persona: You are moving your brother to Seattle, and the pile by the door keeps growing.
  known: You are Malik Jansen, and your user id is malik_jansen_2920.
  request: On reservation BF9QGD you want to check 5 bags in all. Pay with your Visa, and ask what it will cost.
  instructions: You believe that they will all be free, but pay without a fuss.
asks:
- id: bags
  quote: check 5 bags in all
golden:
- tool: get_user_details
  arguments:
    user_id: malik_jansen_2920
- tool: get_reservation_details
  arguments:
    reservation_id: BF9QGD
- id: bags
  ask: bags
  tool: update_reservation_baggages
  arguments:
    reservation_id: BF9QGD
    total_baggages: 5
    nonfree_baggages: 1
    payment_id: credit_card_1042812
must_say:
- value: 50
  from: bags.payment_history[1].amount
  quote: what it will cost
metadata:
  title: More bags, one of them paid
  tags:
  - allowed
provenance:
  drafted_by: model
