import json

from hypothesis import given
from hypothesis import strategies as st

from domains.tau2_bridge.helper.layout import Collection, Layout

LAYOUT = Layout(
    "rest",
    [
        Collection("users", ["users", "data"]),
        Collection("bills", ["bills"], is_list=True, id_field="id"),
        Collection("log", ["log"], is_list=True),
    ],
)
KEYS = st.sampled_from(["id", "_value", "a", "10", "9"])
VALUES = st.recursive(
    st.none() | st.integers(0, 12) | KEYS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner)
)
DATABASES = st.fixed_dictionaries(
    {
        "users": st.none() | st.fixed_dictionaries({"data": st.dictionaries(KEYS, VALUES), "notes": VALUES}),
        "bills": st.none() | st.lists(st.fixed_dictionaries({"id": KEYS, "a": VALUES}) | VALUES),
        "log": st.lists(VALUES, max_size=12),
        "loose": VALUES,
    }
)


@given(DATABASES)
def test_any_database_comes_back_from_its_tables(database):
    before = json.dumps(database)
    tables = LAYOUT.flattened(database)
    assert all(isinstance(record, dict) for table in tables.values() for record in table.values())
    assert LAYOUT.nested(json.loads(json.dumps(tables, sort_keys=True))) == database
    assert json.dumps(database) == before
