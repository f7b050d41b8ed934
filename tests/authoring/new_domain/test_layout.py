"""Correcting what was guessed about tables, replacing personal details, and growing a table."""

import json
from datetime import date

import pytest

from authoring.conformance.data import data_faults
from authoring.new_domain.growing import grown
from authoring.new_domain.layout import Corrections, read_layout
from authoring.new_domain.made_up import with_made_up_details
from basics.errors import InputError
from domains.kit import load_domain

CUSTOMERS = """Customer ID,Name,Email,Phone,DOB,Smoker,Badge
ana_ruiz_1,Ana Ruiz,ana@mail.test,555-010-2233,1980-02-03,Y,11
nan_null_2,Nan Null,nan@mail.test,555-010-9911,1951-07-30,N,12
"""
CLAIMS = """Row,Ref,Holder,Opened,Closed,Contact name,Note
1,C-09,ana_ruiz_1,2025-03-01,2025-03-11,Ana Ruiz,Ana rang from 555-010-2233 in May.
2,C-10,nan_null_2,2025-04-01,,Nan Null,Write to nan@mail.test.
"""


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "customers.csv").write_text(CUSTOMERS)
    (folder / "claims.csv").write_text(CLAIMS)
    return [folder]


@pytest.fixture
def layout(data):
    return read_layout(data, Corrections(ids={"claims": "ref"}))


def column(layout, table, field):
    return next(column for column in layout.columns()[table] if column.field == field)


def test_the_only_table_of_people_holds_the_customers_whatever_its_name(tmp_path):
    (tmp_path / "boaters.csv").write_text(CUSTOMERS)
    (tmp_path / "boats.csv").write_text("Boat,Name\nB1,Petrel\n")
    assert read_layout([tmp_path]).customers == "boaters"
    (tmp_path / "skippers.csv").write_text(CUSTOMERS)
    assert read_layout([tmp_path]).customers == ""


def test_a_date_keeps_its_time_of_day(tmp_path):
    rows = ["S1,2026-05-08T14:30:00,08/05/2026 2:30 PM", "S2,2026-05-09 09:00,13/05/2026 0:15", "S3,,14/05/2026 0:00"]
    (tmp_path / "stays.csv").write_text("\n".join(["Stay,Arrival,Departure", *rows]))
    layout = read_layout([tmp_path], Corrections(types={("stays", "departure"): "date"}))
    assert [column(layout, "stays", field).type for field in ("arrival", "departure")] == ["date", "date"]
    assert column(layout, "stays", "departure").examples == ("2026-05-08T14:30:00", "2026-05-13T00:15:00", "2026-05-14")


def test_the_guesses_are_shown(data):
    layout = read_layout(data)
    assert layout.customers == "customers" and column(layout, "claims", "row").is_id
    assert column(layout, "claims", "holder").link == "customers"
    assert column(layout, "customers", "smoker").examples == (True, False)
    assert [column(layout, "customers", field).type for field in ("dob", "badge")] == ["date", "number"]


def test_each_guess_can_be_corrected(data):
    types = {("customers", "badge"): "text", ("customers", "smoker"): "one-of", ("customers", "dob"): "text"}
    layout = read_layout(data, Corrections(types, {"claims": "ref"}, {("claims", "holder"): ""}, ""))
    assert list(layout.tables["claims"]) == ["C-09", "C-10"] and not layout.links and not layout.customers
    assert {key: column(layout, *key).type for key in types} == types
    assert column(layout, "customers", "badge").examples == ("11", "12")


@pytest.mark.parametrize(
    ("corrections", "words"),
    [
        (Corrections(types={("claims", "note"): "number"}), "row 2, column Note"),
        (Corrections(types={("claims", "notes"): "text"}), "no column notes"),
        (Corrections(ids={"claims": "closed"}), "closed is missing"),
        (Corrections(links={("claims", "ref"): "customers"}), "is an id in customers"),
        (Corrections(customers="people"), "no table people"),
    ],
)
def test_a_correction_that_the_data_does_not_fit_is_refused(data, corrections, words):
    with pytest.raises(InputError, match=words):
        read_layout(data, corrections)


def test_personal_details_are_replaced_everywhere_and_consistently(layout):
    tables = with_made_up_details(layout).tables
    text = json.dumps(tables).lower()
    assert [real for real in ("ruiz", "null", '"ana ', "mail.test", "2233", "1980-02-03") if real in text] == []
    claim = tables["claims"]["C-09"]
    holder = tables["customers"][claim["holder"]]
    first_name = holder["name"].split()[0]
    assert claim["contact_name"] == holder["name"] and holder["email"].startswith(first_name.lower())
    assert claim["note"] == f"{first_name} rang from {holder['phone']} in May."
    assert holder["dob"].startswith("1980-") and holder["customer_id"] == claim["holder"]
    assert tables == with_made_up_details(layout).tables


@pytest.fixture
def library(tmp_path):
    (tmp_path / "members.csv").write_text("Card No.,Name\n2041,Ann Ward\n2042,Bob Reid\n")
    (tmp_path / "loans.csv").write_text("Ref,Card No.,Pages\nL1,2042,2041\nL2,2042,2042\nL3,2041,2041\n")
    (tmp_path / "holds.csv").write_text("Ref,Member\nH1,2042\n")
    return [tmp_path]


def test_numbers_are_links_if_their_column_is_named_after_a_table_or_its_id(library):
    layout = read_layout(library)
    assert layout.links == {("loans", "card_no"): "members", ("holds", "member"): "members"}
    assert layout.tables["holds"]["H1"]["member"] == "2042"
    assert column(layout, "loans", "card_no").examples == ("2042", "2041")
    for corrections in (Corrections(links={("holds", "member"): ""}), Corrections({("holds", "member"): "number"})):
        corrected = read_layout(library, corrections)
        assert ("holds", "member") not in corrected.links and corrected.tables["holds"]["H1"]["member"] == 2042


@pytest.mark.parametrize("tables_chosen", [("members", "loans"), ("members",), ("loans",)])
def test_links_hold_when_a_short_id_is_a_personal_detail(library, tables_chosen):
    tables = with_made_up_details(read_layout(library), {(name, "card_no"): "number" for name in tables_chosen}).tables
    _, bob = tables["members"]
    assert (bob != "2042") == ("members" in tables_chosen)
    assert (
        tables["members"][bob]["card_no"] == tables["loans"]["L1"]["card_no"] == tables["holds"]["H1"]["member"] == bob
    )


def test_customers_grow_with_records_of_their_own(layout):
    tables = grown(layout, "customers", 300).tables
    assert len(tables["customers"]) == len(tables["claims"]) == 300
    assert len({customer["email"] for customer in tables["customers"].values()}) == 300
    assert layout.tables["claims"].items() <= tables["claims"].items()
    for id, claim in tables["claims"].items():
        assert claim["ref"] == id and claim["contact_name"] == tables["customers"][claim["holder"]]["name"]
        if "closed" in claim:
            assert (date.fromisoformat(claim["closed"]) - date.fromisoformat(claim["opened"])).days == 10


def test_another_table_grows_for_the_same_customers(layout):
    tables = grown(layout, "claims", 5).tables
    assert list(tables["claims"]) == ["C-09", "C-10", "C-11", "C-12", "C-13"]
    assert tables["customers"] == layout.tables["customers"]
    assert tables["claims"]["C-11"]["contact_name"] == "Ana Ruiz"


def test_the_command_makes_a_sound_domain_of_them(data, command, tmp_path):
    flags = ("--id", "claims=ref", "--type", "customers.badge=text", "--made-up", "--grow", "customers=20")
    done = command("domain", "new", tmp_path / "home", "--data", *data, *flags)
    assert "ref (its id)" in done.stdout and "Replaced with made-up details" in done.stdout
    domain = load_domain(tmp_path / "home")
    assert len(domain.start.base.tables["claims"]) == 20 and list(data_faults(domain)) == []
