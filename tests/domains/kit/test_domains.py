"""Loading a user's domain by its path, and running its tools and rules."""

import jsonschema
import pytest

from basics.errors import InputError
from domains.kit import Call, Case, Ref, load_domain

FILES = {
    "domain.toml": 'name = "jars"\nclock = 2025-01-01T00:00:00\n[tables]\njars = {}\n',
    "policy.md": "# Jars\n\n- [fill.small] Add at most five.\n- [be.kind] Be kind.\n",
    "db.json": '{"jars": {"j1": {"sweets": 1}}}',
    "tools.py": '''
from typing import Annotated, Literal
from domains.kit import Ref, ToolError, tool

@tool("write")
def fill(db, jars: Annotated[list[Annotated[str, Ref("jars")]], "Which."], count: int,
        then: Literal["", "refuse", "keep", "crash"] = ""):
    """Add sweets."""
    for id in jars:
        db.jars.edit(id).sweets += count
    if then:
        raise KeyError if then == "crash" else ToolError("No.", keep_changes=then == "keep")
    return db.now.year

@tool("read", actor="customer")
def peek(db):
    return db.jars["j1"]

@tool("setup")
def smash(db):
    db.jars.delete("j1")
''',
    "rules.py": """
from domains.kit import require, rule

@rule("fill.small", on="fill")
def small(db, jars, count):
    return require(db.jars[jars[0]] and count <= 5, "Too many.", "count")
""",
}


def folder_with(folder, files=FILES, **changed):
    folder.mkdir(exist_ok=True)
    for name, text in {**files, **{name.replace("_", "."): text for name, text in changed.items()}}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def jars(tmp_path_factory):
    return load_domain(folder_with(tmp_path_factory.mktemp("jars")))


def fill(**arguments):
    return Call("fill", {"jars": ["j1"], "count": 2, **arguments})


def test_a_call_makes_a_new_state_and_sees_the_fixed_clock(jars):
    outcome = jars.apply(jars.start, fill(count=2.0))
    assert (outcome.result, outcome.read) == (2025, {("jars", "j1")})
    assert [state.record("jars", "j1").sweets for state in (outcome.before, outcome.after)] == [1, 3]


@pytest.mark.parametrize(
    ("call", "kind", "argument"),
    [
        (Call("empty"), "unknown_tool", None),
        (Call("peek"), "unknown_tool", None),
        (Call("smash"), "unknown_tool", None),
        (Call("fill", {"jars": []}), "bad_arguments", "count"),
        (fill(colour="red"), "bad_arguments", "colour"),
        (fill(count="2"), "invalid_value", "count"),
        (fill(count=True), "invalid_value", "count"),
        (fill(jars=["j1", "j9"]), "jar_not_found", "jars"),
        (fill(then="refuse"), "refused", None),
        (fill(then="crash"), "crash", None),
    ],
)
def test_a_failed_call_changes_nothing(jars, call, kind, argument):
    outcome = jars.apply(jars.start, call)
    assert (outcome.failure.kind, outcome.failure.argument) == (kind, argument)
    assert outcome.after is jars.start


def test_a_refusal_can_opt_out_of_atomicity(jars):
    assert jars.apply(jars.start, fill(then="keep")).after.record("jars", "j1").sweets == 3


def test_customer_and_set_up_tools_are_open_to_their_own_callers(jars):
    assert jars.apply(jars.start, Call("peek", actor="customer")).ok
    assert jars.apply(jars.start, Call("smash"), setup=True).after.record("jars", "j1") is None


def test_the_schema_comes_from_the_signature(jars):
    tool = jars.tools["fill"]
    assert tool.schema["required"] == ["jars", "count"]
    assert tool.schema["properties"]["jars"] == {"type": "array", "items": {"type": "string"}, "description": "Which."}
    assert list(tool.references({"jars": ["a", "b"]})) == [("jars", Ref("jars"), "a"), ("jars", Ref("jars"), "b")]


@pytest.mark.parametrize("name", ["retail", "airline"])
def test_built_in_tools_have_valid_schemas_and_descriptions(name):
    for tool in load_domain(name).tools.values():
        jsonschema.Draft202012Validator.check_schema(tool.schema)
        assert tool.description and "$ref" not in str(tool.schema) and "x-ref" not in str(tool.schema)


def test_a_rule_answers_allowed_broken_or_unknown(jars):
    calls = (fill(count=5), fill(count=6), fill(jars=["j9"]), fill(jars=[]))
    rulings = [ruling for call in calls for ruling in jars.judge(jars.start, call, Case())]
    assert [(r.answer, r.crashed) for r in rulings] == [
        ("allowed", False),
        ("broken", False),
        ("unknown", False),
        ("unknown", True),
    ]
    assert {ruling.clause for ruling in rulings} == {"fill.small"}
    assert [clause.id for clause in jars.clauses_for_people] == ["be.kind"]


def test_an_edit_takes_effect_and_changes_the_version(tmp_path):
    first = load_domain(folder_with(tmp_path))
    assert load_domain(tmp_path) is first
    (tmp_path / "rules.py").write_text(FILES["rules.py"].replace("<= 5", "<= 50"))
    second = load_domain(tmp_path)
    assert second.version != first.version
    assert second.judge(second.start, fill(count=6), Case())[0].answer == "allowed"


def test_an_extension_inherits_and_overrides(tmp_path):
    folder_with(tmp_path / "jars")
    files = {
        "domain.toml": 'name = "tins"\nextends = "../jars"\n',
        "policy.md": "- [be.kind] Be brisk.\n",
        "tools.py": 'from domains.kit import tool\n@tool("read")\ndef peek(db):\n    return "tin"\n',
    }
    tins = load_domain(folder_with(tmp_path / "tins", files))
    assert tins.apply(tins.start, Call("peek")).result == "tin" and tins.apply(tins.start, fill()).ok
    assert [clause.text for clause in tins.policy.clauses.values()] == ["Add at most five.", "Be brisk."]


@pytest.mark.parametrize(
    ("changed", "file", "said"),
    [
        ({"domain_toml": "name = "}, "domain.toml", "not TOML"),
        ({"domain_toml": 'name = "x"'}, "domain.toml", "clock"),
        ({"domain_toml": "format = 99"}, "domain.toml", "newer format"),
        ({"domain_toml": 'name = "x"\nextends = "."'}, "domain.toml", "extends itself"),
        ({"policy_md": "[a.b] One.\n[a.b] Two."}, "policy.md", "line 2"),
        ({"tools_py": "x = 1\ndef broken(:"}, "tools.py", "line 2"),
        ({"rules_py": "\n\n1 / 0"}, "rules.py", "line 3"),
        ({"db_json": '{"jars": {'}, "db.json", "line 1"),
        ({"db_json": '{"jars": []}'}, "db.json", "jars"),
    ],
)
def test_a_broken_domain_names_the_file_the_place_and_a_fix(tmp_path, changed, file, said):
    with pytest.raises(InputError) as caught:
        load_domain(folder_with(tmp_path, **changed)).start.data()
    assert caught.value.file.endswith(file) and said in str(caught.value) and caught.value.fix


def test_an_unknown_domain_and_missing_data_say_what_to_do():
    with pytest.raises(InputError, match="retail"):
        load_domain("retial")
    with pytest.raises(InputError, match="--db"):
        load_domain("tau2-retail").start.data()
