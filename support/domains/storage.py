"""The tables of a self-storage firm, whose invoices are a customer's only through a rental."""

from datetime import datetime

from authoring.new_domain.drafted_forms import files_in_forms
from authoring.new_domain.layout import read_layout
from authoring.new_domain.reshaping import distant_owners, with_names, with_owner
from authoring.new_domain.uploads import as_files

POLICY = "# Fees\n\n- [own] Act only on the caller's own invoices.\n- [once] Waive one fee in a call.\n"
_SIZE = 8


def _csv(header, row, size=_SIZE):
    return "\n".join([header, *(row(number) for number in range(size))]).encode()


UPLOADS = [
    ("customers.csv", _csv("Customer No,Name,Business", lambda n: f"00{n},Nan {n},{'YN'[n % 2]}")),
    ("units.csv", _csv("Unit,Status", lambda n: f"A-{n},{'Taken' if n < _SIZE else 'Vacant'}", _SIZE + 2)),
    ("rentals.csv", _csv("Rental Ref,Customer No,Unit,Start", lambda n: f"R-{n},00{n},A-{n},2025-01-0{n + 1}")),
    ("Invoices 2026.csv", _csv("Invoice #,Rental Ref,Amount", lambda n: f"{900 + n},R-{n // 2},12.5", 2 * _SIZE)),
]


def layout():
    with as_files(UPLOADS) as paths:
        named = with_names(read_layout(paths), {"invoices_2026": "invoices"})
    [owner] = distant_owners(named)
    return with_owner(named, owner)


def first_files():
    return files_in_forms("storage", "Storage", datetime(2026, 3, 10, 9), POLICY, layout())
