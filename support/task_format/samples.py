"""Tasks to read and write: a plain one, and any at all."""

from hypothesis import strategies as st

from task_format import parse_tasks, task_from_json

YAML = """\
id: lamp
domain: retail
prompt:
  known: You are Zoë Müller, zip 02134.
  request: Cancel the order.
golden:
  - tool: find_user_id_by_name_zip
    arguments: {first_name: Zoë, last_name: Müller, zip: "02134"}
  - tool: cancel_pending_order
    arguments:
      order_id: "#W1"
      reason: no longer needed
must_say:
  - value: 12.4
"""


def read(content, name, **options):
    loaded = parse_tasks(content.encode() if isinstance(content, str) else content, name, **options)
    assert loaded.errors == [], loaded.errors
    return loaded.tasks


def refusal(content, name, **options):
    [error] = parse_tasks(content.encode() if isinstance(content, str) else content, name, **options).errors
    assert error.file == name
    return str(error)


[TASK] = read(YAML, "lamp.yaml")

_TRAPS = ["no", "null", "~", "007", "1e3", "1E+3", "1,5", "2024-05-24", "=1+1", "'=a", " a ", "a\r\nb", "#W1", "“a”"]
_TRAPS += ["<<", "a: b", "[1]", "_x000D_", "a\xa0b", "\xa0a", "a:\xa0b", "\n", "none", "-", "Retail", "```", "a;b"]
_TRAPS += ["a #W1", "pins", "À"]
_CHARACTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
texts = st.sampled_from(_TRAPS) | st.text(_CHARACTERS, max_size=12) | st.text(" \n\t\"',;:#-=\\“”a1", max_size=8)
names = texts.filter(bool)
numbers = st.integers(-(10**20), 10**20) | st.floats(allow_nan=False, allow_infinity=False)
values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
arguments = st.dictionaries(texts, values, max_size=3)


def _some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


_call = {"tool": st.sampled_from(["look", "get_order_details"]) | names, "arguments": arguments}
_pin = _some({"quote": texts}, where=texts, rank=st.integers(1, 3), prefer=st.lists(_some(lowest=texts), max_size=2))
_step = _some(
    _call,
    actor=st.just("customer"),
    fails=st.booleans(),
    ask=names,
    pins=st.dictionaries(names, _pin | st.lists(_pin, max_size=2), max_size=2),
)
tasks = _some(
    {"id": names, "domain": st.just("shop")},
    tests=texts,
    customer=texts,
    pressure=st.just("insistent"),
    prompt=_some(persona=texts, known=texts, unknown=texts, request=texts, instructions=texts),
    facts=st.lists(_some({"name": names, "value": values}), max_size=1),
    setup=st.lists(_some({"after": names}) | _some(_call) | st.just({"patch": {"t": {"1": None}}}), max_size=2),
    asks=st.lists(_some({"id": names, "quote": texts}, attempt=_some(_call)), max_size=1),
    golden=st.lists(_step, max_size=3),
    must_not_say=st.lists(_some({"value": texts | numbers}, quote=texts), max_size=2),
    must_say=st.lists(_some({"value": texts | numbers}, quote=texts, **{"from": texts}), max_size=3),
    assertions=st.lists(_some({"tool": names, "equals": values}), max_size=1),
    metadata=_some(title=texts, notes=texts, tags=st.lists(texts, max_size=3)),
    imported=_some(sheet=st.dictionaries(st.sampled_from(["Owner", "Action", "Name"]) | texts, texts, max_size=2)),
).map(task_from_json)


FULL_TAU2_TASK = {
    "id": "7",
    "description": {"purpose": "A refund", "relevant_policies": None, "notes": "Ask twice"},
    "ticket": "A lamp is broken",
    "user_scenario": {
        "persona": None,
        "instructions": {"domain": "retail", "reason_for_call": "Return it.", "task_instructions": "Be brief."},
    },
    "initial_state": {
        "initialization_data": {"agent_data": {"users": {"ana": {"name": "Ana"}}}, "user_data": {"signal": 2}},
        "initialization_actions": [{"env_type": "user", "func_name": "switch_off", "arguments": {}}],
        "message_history": [
            {"role": "assistant", "tool_calls": [{"id": "c", "name": "look", "arguments": {"id": "1"}}]},
            {"role": "tool", "id": "c", "content": "{}", "error": False},
        ],
    },
    "evaluation_criteria": {
        "actions": [
            {"action_id": "7_0", "name": "look", "arguments": {"id": "1"}, "compare_args": []},
            {"action_id": "7_0", "name": "switch_on", "arguments": {}, "requestor": "user", "info": "Twice"},
        ],
        "env_assertions": [{"env_type": "user", "func_name": "is_on", "arguments": {}, "assert_value": True}],
        "communicate_info": ["1,000"],
        "nl_assertions": ["The agent is polite."],
        "reward_basis": ["DB", "NL_ASSERTION"],
    },
    "annotations": None,
}
