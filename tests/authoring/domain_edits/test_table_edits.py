"""Reshaping a new domain's tables, and replacing, adding and removing those of a draft."""

from datetime import datetime

import pytest

from authoring.conformance import check_domain
from authoring.domain_edits import ChangedMeanwhile, definitions, tables
from authoring.domain_edits.differences import table_changes
from authoring.new_domain.drafted_forms import files_in_forms
from authoring.new_domain.growing import grown
from authoring.new_domain.layout import read_layout
from authoring.new_domain.reshaping import with_names
from authoring.new_domain.uploads import as_files
from basics.errors import InputError
from domains.form_kit import ToolForm
from support.domains import storage


@pytest.fixture
def domain(after):
    return after(None, storage.first_files())


def taken(domain, after, uploads, names=None):
    return after(domain, tables.with_tables(domain, domain, tables.uploaded_tables(domain, uploads, names).tables))


def test_an_invoice_belongs_to_the_customer_of_its_rental(domain):
    assert list(domain.records_of(domain.start, "001", "invoices")) == ["902", "903"]
    assert domain.owners(domain.start, "units", "A-1") == []
    assert domain.tools["list_invoices"].arguments == ("customer_id",)


@pytest.mark.parametrize("header", ["Full Name,Town", "First Name,Surname"])
def test_customers_are_shown_by_name(after, header):
    row = "Ada Roy,Leeds" if "Town" in header else "Ada,Roy"
    with as_files([("customers.csv", f"Ref,{header}\nC1,{row}\n".encode())]) as paths:
        domain = after(None, files_in_forms("shop", "Shop", datetime(2025, 1, 2), storage.POLICY, read_layout(paths)))
    assert domain.label(domain.start, "customers", "C1") == "Ada Roy (C1)"


def test_links_follow_a_renamed_table_and_go_with_one_that_is_left_out():
    layout = with_names(storage.layout(), {"customers": "tenants", "units": ""})
    assert (layout.customers, set(layout.links.values())) == ("tenants", {"tenants", "rentals"})
    with pytest.raises(InputError, match="two tables named units"):
        with_names(storage.layout(), {"rentals": "units"})


def test_the_copy_of_a_rental_gets_a_unit_of_its_own():
    data = grown(storage.layout(), "customers", 20).tables
    units = [rental["unit"] for rental in data["rentals"].values()]
    assert len(set(units)) == 20 and {data["units"][unit]["status"] for unit in units} == {"Taken"}
    assert all(
        one["customer_no"] == data["rentals"][one["rental_ref"]]["customer_no"] for one in data["invoices"].values()
    )


def test_each_downloaded_table_reads_back_the_same(domain):
    for name, records in domain.start.data().items():
        upload = tables.table_file_name(domain, name), tables.table_content(domain, name)
        assert upload[0] == f"{name}.xlsx"
        assert tables.uploaded_tables(domain, [upload]).tables == {name: records}


def test_the_users_own_file_replaces_the_table_that_was_renamed_and_given_owners(domain):
    upload = storage.UPLOADS[-1]
    [(name, records)] = tables.uploaded_tables(domain, [upload]).tables.items()
    assert tables.likely_place(domain, name, records) == "invoices"
    placed = tables.uploaded_tables(domain, [upload], {name: "invoices"})
    assert placed.tables == {"invoices": domain.start.data()["invoices"]}


def test_new_values_columns_and_empty_cells_leave_the_domain_sound(domain, after):
    rows = [f"Taken,A-{number},25" for number in range(8)]
    content = "\n".join(["Status,Unit,Size", *rows, "Flooded,A-8,50", ",B-1,50"]).encode()
    replaced = taken(domain, after, [("units.csv", content)])
    assert check_domain(replaced, calls=5).problems == ()
    changes = table_changes(*(one.start.data()["units"] for one in (domain, replaced)))
    assert "1 new record (B-1)." in changes and "1 removed record (A-9). 1 new column (size)." in changes


def test_an_added_table_has_owners_and_can_be_removed_again(domain, after):
    added = taken(domain, after, [("keys.csv", b"Key,Rental Ref\nK1,R-1\nK2,R-2\n")])
    assert list(added.records_of(added.start, "002", "keys")) == ["K2"]
    assert after(added, tables.without_table(added, added, "keys")).files == domain.files


def test_a_table_goes_with_its_look_ups_unless_something_else_needs_it(domain, after):
    removed = after(domain, tables.without_table(domain, domain, "invoices"))
    assert domain.tools.keys() - removed.tools.keys() == {"get_invoice", "list_invoices"}
    assert check_domain(removed, calls=5).problems == ()
    with pytest.raises(InputError, match="needed by the table rentals"):
        tables.going_with(domain, "units")
    wipe = ToolForm(name="wipe", description="Wipe.", effects=[{"do": "delete", "on": "records('invoices')"}])
    with pytest.raises(InputError, match="needed by the tool wipe"):
        tables.without_table(after(domain, definitions.saved(domain, wipe, None)), domain, "invoices")
    with pytest.raises(ChangedMeanwhile):
        tables.without_table(after(domain, tables.with_grown_table(domain, "invoices", 20)), domain, "invoices")
