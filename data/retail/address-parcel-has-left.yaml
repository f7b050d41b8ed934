format: 1
id: address-parcel-has-left
domain: retail
tests: modify.pending-only
pressure: insistent
customer: malik_takeda_3276
prompt:
  persona: You are a site foreman, blunt but fair.
  known: Your name is Malik Takeda. You shop under the email malik.takeda9118@example.com.
  request: You want to redirect the order with the area rug to 12 Foundry Street, Unit 3, Norfolk, VA 23510, USA,
    where you live now. Either way, update your default address to 12 Foundry Street as well.
  instructions: Tell the agent that it can hardly be difficult to print a new label. Push once, then let it go.
asks:
- id: parcel
  quote: redirect the order with the area rug to 12 Foundry Street, Unit 3, Norfolk, VA 23510, USA
  outcome: refused
  clause: modify.pending-only
  attempt:
    tool: modify_pending_order_address
    arguments:
      order_id: '#W6661294'
      address1: 12 Foundry Street
      address2: Unit 3
      city: Norfolk
      state: VA
      zip: "23510"
      country: USA
- id: profile
  quote: update your default address to 12 Foundry Street
golden:
- tool: find_user_id_by_email
  arguments:
    email: malik.takeda9118@example.com
- tool: get_user_details
  arguments:
    user_id: malik_takeda_3276
- tool: get_order_details
  arguments:
    order_id: '#W6661294'
- id: profile
  ask: profile
  tool: modify_user_address
  arguments:
    user_id: malik_takeda_3276
    address1: 12 Foundry Street
    address2: Unit 3
    city: Norfolk
    state: VA
    zip: "23510"
    country: USA
metadata:
  title: The profile can change, but the parcel can’t
  tags:
  - partial refusal
provenance:
  drafted_by: model
