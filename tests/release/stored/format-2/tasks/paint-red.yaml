format: 1
id: paint-red
domain: lamps
prompt:
  request: Paint lamp L100 red.
golden:
- tool: get_lamp
  arguments:
    lamp_id: L100
- tool: paint
  arguments:
    lamp_id: L100
    colour: red
provenance:
  drafted_by: model
