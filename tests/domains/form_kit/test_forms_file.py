"""Loading `tools_and_rules.json`: its errors, its limits, and how it mixes with Python and with extensions."""

import json

import pytest

from domains.form_kit import Forms, RuleForm, forms_of, forms_text, with_forms
from domains.kit import Call, Case, InputError, load_domain
from domains.kit.loading import FORMS_FILE
from support.domains.form_domains import CANCEL, GYM_FORMS, NOTICE, gym

TEXT = json.dumps(GYM_FORMS, indent=2, ensure_ascii=False)


def tool(**changes):
    return {"tools": [{**CANCEL, **changes}]}


def rule(**changes):
    return {"rules": [{**NOTICE, **changes}]}


@pytest.mark.parametrize(
    ("forms", "place", "words"),
    [
        ({"format": 2}, "format", "Upgrade Goldsmith"),
        ({"rulez": []}, "rulez", "Check its spelling"),
        ({"tools": ["cancel"]}, "tools › 1", "not a JSON object"),
        ({"tools": [CANCEL, CANCEL]}, "tool cancel_booking", "another name"),
        ({"rules": [NOTICE] * 501}, "rules", "at most 500"),
        (tool(name="cancel booking"), "tools › cancel booking › name", "letters, digits and _"),
        (tool(kind="read"), "tools › cancel_booking", "can't change them"),
        (tool(says="Cancel {booking}"), "tools › cancel_booking › says", "Did you mean booking_id?"),
        (
            tool(arguments=[{"name": "from", "type": "date"}]),
            "tools › cancel_booking › arguments › from › name",
            "from_value",
        ),
        (tool(arguments=[{"name": "a", "type": "record"}]), "tools › cancel_booking › arguments › a", "needs `table`"),
        (tool(refusals=[{"when": "caller.credit > 1"}]), "tools › cancel_booking › refusals › 1", "uses caller"),
        (tool(values={"booking": "1"}), "tools › cancel_booking › values › booking", "Two things are called"),
        (tool(values={"a": "b", "b": "a"}), "tools › cancel_booking › values › a", "uses b"),
        (rule(require="booking.status = 'x'"), "rules › notice › require", "“=” at character 16"),
        (rule(require="boking.status == 'x'"), "rules › notice › require", "Did you mean booking?"),
        (rule(require="size(facts) > 0"), "rules › notice › require", "Write facts.NAME."),
        (rule(on=["cancel_boking"]), "rules › notice › on", "Did you mean cancel_booking?"),
        (rule(kind="identity"), "rules › notice", "has no use for `on`"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_fix(tmp_path, forms, place, words):
    with pytest.raises(InputError) as raised:
        load_domain(gym(tmp_path, **forms))
    assert raised.value.file.endswith(FORMS_FILE) and raised.value.place == place and words in str(raised.value)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        f"```json\n{TEXT}\n```".encode(),
    ],
    ids=["bom", "utf-16", "crlf", "fenced"],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, content):
    folder = gym(tmp_path)
    (folder / FORMS_FILE).write_bytes(content)
    assert forms_of(load_domain(folder)) == Forms(**GYM_FORMS)


@pytest.mark.parametrize("content", [b"", b"[]", TEXT[:200].encode(), b"[" * 100_000, b" " * 3_000_000], ids=range(5))
def test_a_broken_file_is_refused_by_name(tmp_path, content):
    folder = gym(tmp_path)
    (folder / FORMS_FILE).write_bytes(content)
    with pytest.raises(InputError, match=FORMS_FILE):
        load_domain(folder)


def test_the_file_is_written_as_it_is_read():
    assert json.loads(forms_text(Forms(**GYM_FORMS))) == {"format": 1, **GYM_FORMS}


def test_forms_need_the_format_that_an_older_goldsmith_refuses(tmp_path):
    settings = gym(tmp_path) / "domain.toml"
    settings.write_text(settings.read_text().replace("format = 2\n", ""))
    with pytest.raises(InputError, match="Write `format = 2`"):
        load_domain(settings.parent)


def test_a_rule_in_python_judges_a_form_tool_and_a_name_is_used_once(tmp_path):
    folder = gym(tmp_path)
    code = 'from goldsmith import require, rule\n@rule("credit.floor", on="cancel_booking")\n'
    (folder / "rules.py").write_text(code + 'def small(refund):\n    return require(refund < 5, "Too much.")\n')
    domain = load_domain(folder)
    call = Call("cancel_booking", {"booking_id": "b2", "refund": 18})
    assert [ruling.rule for ruling in domain.breaches(domain.start, call, Case("m1"))] == ["small"]
    with pytest.raises(InputError, match="another rule of this name, written in Python"):
        with_forms(domain, forms_of(domain).with_definition(RuleForm(**{**NOTICE, "name": "small"})))


def extension(tmp_path, parent, **forms):
    folder = tmp_path / "extension"
    folder.mkdir()
    (folder / "domain.toml").write_text(f'format = 2\nname = "mine"\nextends = "{parent}"\n')
    (folder / FORMS_FILE).write_text(json.dumps(forms))
    return load_domain(folder)


def test_a_form_rule_judges_a_tool_in_python(tmp_path):
    small = {"name": "small", "clause": "fee.refund", "on": ["refund_fee", "cancel_payment"]}
    domain = extension(
        tmp_path, "banking", rules=[{**small, "require": "-transaction.amount < account.overdraft_limit"}]
    )
    call = Call("cancel_payment", {"account_id": "account_69780", "transaction_id": "tx_4765_07"})
    [breach] = domain.breaches(domain.start, call, Case())
    assert breach.reason.endswith("Minus the transaction's amount is 610 and the account's overdraft limit is 500.")


def test_an_extension_replaces_a_definition_by_its_name(tmp_path):
    parent = load_domain(gym(tmp_path))
    domain = extension(tmp_path, "../gym", **rule(require="false"))
    call = Call("cancel_booking", {"booking_id": "b2", "refund": 18})
    assert [ruling.rule for ruling in domain.breaches(domain.start, call, Case("m1"))] == ["notice"]
    assert len(domain.rules) == 2 and not parent.breaches(parent.start, call, Case("m1"))


def test_trying_other_forms_leaves_nothing_of_the_old_ones(tmp_path):
    finds = {"table": "members", "by": {"name": "name"}, "verifies": True}
    find = {"name": "find", "description": "Find.", "kind": "read", "arguments": [{"name": "name", "type": "text"}]}
    domain = load_domain(gym(tmp_path, tools=[CANCEL, {**find, "finds": finds}]))
    emptied = with_forms(domain, Forms())
    assert domain.settings.identity and not (emptied.tools or emptied.rules or emptied.settings.identity)
    assert emptied.version != domain.version
