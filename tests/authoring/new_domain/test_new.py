import json
import re
import runpy

import pytest

from authoring.new_domain import new_domain, replace_tables
from goldsmith import Call, Case, InputError, load_domain

CUSTOMERS = "Customer ID,Name,Email,Tier\nC1001,Ann Lee,ann@example.com,gold\nC1002,Bo Chen,bo@example.com,basic\n"
RENTALS = "Rental ID,Customer ID,Status\nR2001,C1001,reserved\nR2002,C1001,returned\nR2003,C1002,reserved\n"
FILES = {
    "tables/customers.csv": CUSTOMERS,
    "tables/rentals.csv": RENTALS,
    "orders.json": json.dumps([{"id": 71, "item": "desk", "status": "open"}, {"id": 72, "status": "approved"}]),
    "prices.csv": "SKU,Price\nAB-12,3.50\nAB-13,4\n",
    "numbered/users.csv": "id,name,level\n1,Ann Lee,high\n2,Bo Chen,low\n",
    "numbered/tickets.csv": "id,user_id,status\n1,2,open\n2,1,shut\n3,1,open\n",
    "plain.txt": "Refunds\nRefund only what was paid.\n",
    "careful.txt": "Verify the caller first.\nRefund only what was paid.\n",
}


@pytest.fixture
def here(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def passes_its_own_tests(domain):
    (file,) = (domain.folder / "tests").iterdir()
    tests = [test for name, test in runpy.run_path(str(file)).items() if name.startswith("test_")]
    for test in tests:
        test()
    return len(tests) == 2


@pytest.mark.parametrize(
    ("data", "policy", "rules"),
    [
        (None, None, 4),
        (None, "plain.txt", 0),
        ("tables", None, 1),
        ("tables", "plain.txt", 0),
        ("tables", "careful.txt", 1),
        ("numbered", None, 1),
        ("orders.json", None, 0),
        ("prices.csv", None, 0),
    ],
)
def test_a_new_domain_works_as_it_comes(here, data, policy, rules):
    domain = new_domain(here / "mine", data=[here / data] if data else [], policy=policy and here / policy)
    assert passes_its_own_tests(domain)
    assert len(domain.rules) == rules
    code = b"\n".join(content for name, content in domain.files.items() if name.endswith(".py")).decode()
    assert set(re.findall(r"(?m)^(?:from|import) (\w+)", code)) <= {"goldsmith", "typing"}


def test_an_extension_has_its_own_data_clauses_and_rules(here):
    new_domain(here / "gym")
    (here / "classes.csv").write_text(
        "class id,name,date\nC201,Yoga,5 May 2025\nC202,Yoga,2025-06-09\nC203,Judo,2025-06-01"
    )
    (here / "rooms.csv").write_text("room id,seats\nR1,12\n")
    folder = new_domain(here / "more" / "club", extends="gym", data=[here / "classes.csv", here / "rooms.csv"]).folder
    (folder / "policy.md").write_text("- [cancel.notice] Anyone may cancel.\n- [cancel.judo] But never Judo.\n")
    (folder / "rules.py").write_text(
        "from goldsmith import require, rule\n"
        "only_premium_members_cancel_on_the_day = None\n"
        "@rule('cancel.judo', on='cancel_booking')\n"
        "def judo_stays(db, booking_id):\n"
        "    return require(db.classes[db.bookings[booking_id].class_id].name != 'Judo', 'It is Judo.')\n"
    )
    club = load_domain(folder)
    assert club.start.record("rooms", "R1") == {"room_id": "R1", "seats": 12}
    assert club.policy.clauses["cancel.notice"].text == "Anyone may cancel."
    answers = [club.judge(club.start, Call("cancel_booking", {"booking_id": id}), Case()) for id in ("B301", "B302")]
    assert [[(r.clause, r.answer) for r in rulings] for rulings in answers] == [
        [("cancel.judo", "allowed")],
        [("cancel.judo", "broken")],
    ]


def test_an_extension_of_a_built_in_domain_works(here):
    assert passes_its_own_tests(new_domain(here / "my-bank", extends="banking"))


def test_names_and_values_in_the_data_never_become_code(here):
    nasty = '"""\\"); raise SystemExit #{x}\n😀'
    records = {f"A{n}0": {f"{nasty}_status": f"{nasty}{n}", "class": "x", "db": n} for n in (1, 2)}
    (here / "db.json").write_text(json.dumps({"class": records}))
    domain = new_domain(here / "mine", data=[here / "db.json"])
    (write,) = (tool for tool in domain.tools.values() if tool.kind == "write")
    outcome = domain.apply(
        domain.start, Call(write.name, dict(zip(write.arguments, ["A10", f"{nasty}2"], strict=True)))
    )
    assert outcome.result[f"{nasty}_status"] == f"{nasty}2"


def test_tables_are_replaced_by_the_schemas_types(here):
    domain = new_domain(here / "mine", data=[here / "tables"])
    (here / "customers.csv").write_text("Customer ID,Name\nC1001,1234\n")
    assert replace_tables(domain, [here / "customers.csv"]) == {"customers": 1}
    state = load_domain(domain.folder).start
    assert (state.record("customers", "C1001").name, state.record("rentals", "R2003").status) == ("1234", "reserved")
    with pytest.raises(InputError, match="built in"):
        replace_tables(load_domain("retail"), [here / "customers.csv"])


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("My Shop", {}, "can't name a domain"),
        ("retail", {}, "--extends retail"),
        ("tables", {}, "exists already"),
        ("plain.txt/inside", {}, "can't be written"),
        ("mine", {"policy": "gone.txt"}, "can't be read"),
        ("mine", {"data": ["tables"], "customers": "people"}, "The tables are customers, rentals"),
        ("mine", {"data": ["tables", "tables/rentals.csv"]}, "two tables named rentals"),
        ("mine", {"extends": "nothing"}, "There is no domain nothing"),
        ("mine", {"extends": "tau2-retail"}, "no data of its own"),
    ],
)
def test_a_refusal_says_why_and_leaves_nothing(here, name, options, words):
    before = sorted(here.rglob("*"))
    paths = {
        "policy": "policy" in options and here / options["policy"],
        "data": [here / p for p in options.get("data", ())],
    }
    with pytest.raises(InputError, match=words):
        new_domain(here / name, **{**options, **paths, "policy": paths["policy"] or None})
    assert sorted(here.rglob("*")) == before
