"""A small hand-written template."""

from authoring.templates import expand_template
from basics.errors import InputError
from support.paths import ROOT

DATA = ROOT / "data"
TEXT = """\
# Upgrades, for the spring pack.
template: upgrade
domain: telecom
records:
  customer: {table: customers}
  line:
    table: lines
    where: line.number == customer.phone
  old_plan: {table: plans, id: <line.plan_id>}
  plan:
    table: plans
    where: plan.price > old_plan.price  # dearer
values:
  more: plan.price - old_plan.price
wording:
  want:
  - You want to upgrade <line.number> to the <plan.name> plan
  - Ask the agent to move the line ending <line.number as last4> to the <plan.name> plan
task:
  customer: <customer>
  prompt:
    known: You are <customer.name.first_name>, your number is <customer.phone> and your PIN is <customer.pin>.
    request: <want>, starting today. Ask what it costs now.
  asks:
  - {id: upgrade, quote: <want>}
  golden:
  - {tool: verify_caller, arguments: {phone_number: <customer.phone>, pin: <customer.pin>}}
  - {tool: text_code, ask: upgrade, arguments: {line_id: <line>}}
  - {id: inbox, tool: read_texted_code, actor: customer, arguments: {phone_number: <line.number>}}
  - {tool: check_code, arguments: {customer_id: <customer>, code: <inbox.code>}}
  - id: change
    ask: upgrade
    tool: change_plan
    arguments: {line_id: <line>, plan_id: <plan>, starts: today, charge: <derived>}
  must_say:
  - {value: <derived>, from: change.charged, quote: Ask what it costs now}
  metadata:
    notes: <more as money> more a month, born <customer.date_of_birth as date>, 1 <<b> 2 < 3
"""


def expand(text):
    """The tasks, and the errors as text."""
    items = list(expand_template(text if isinstance(text, bytes) else text.encode(), "t.template.yaml"))
    errors = [str(item) for item in items if isinstance(item, InputError)]
    return [item.task for item in items if not isinstance(item, InputError)], errors
