format: 1
template: paint
domain: lamps
records:
  lamp:
    table: lamps
    where:
    - lamp.sealed == false
task:
  prompt:
    request: Paint lamp <lamp> red.
  golden:
  - tool: get_lamp
    arguments:
      lamp_id: <lamp>
  - tool: paint
    arguments:
      lamp_id: <lamp>
      colour: red
  provenance:
    drafted_by: model
  metadata:
    family: paint-red
original:
  lamp: L100
cases:
  1: {lamp: L200}
