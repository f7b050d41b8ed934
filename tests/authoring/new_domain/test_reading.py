"""Policies and tables as people save them."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from authoring.new_domain import with_clause_ids
from authoring.new_domain.tables import read_tables
from basics.errors import InputError
from domains.kit.policy import parse_policy


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    def save(name, content, encoding="utf-8"):
        (folder / name).write_bytes(content.encode(encoding))
        return folder / name

    return save


def clauses(file):
    return [(c.id, " ".join(c.text.split())) for c in parse_policy(with_clause_ids(file)).clauses.values()]


@pytest.mark.parametrize(
    "text",
    [
        "Refunds\nCards go back whole.\nCash is final.\n",
        "## Refunds\n\n* Cards go back\n  whole.\n* Cash is final.",
        "REFUNDS:\r\n\r\n•\tCards go back whole.\r\n•\tCash is final.\r\n",
        "Refunds\n-------\nCards go\nback whole.\n\nCash is final.",
        "2. Refunds\n\n- Cards go back whole.\n\n- Cash\xa0is final.",
        "```markdown\n**Refunds**\n\nCards go back whole.\n\nCash is final.\n```",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_policy_gives_the_same_clauses_however_it_is_laid_out(saved, text, encoding):
    wanted = [("refunds.cards-go-back", "Cards go back whole."), ("refunds.cash-final", "Cash is final.")]
    assert clauses(saved("policy.txt", text, encoding)) == wanted


def test_what_completes_a_clause_stays_with_it_and_given_ids_are_kept(saved):
    text = "Refund only if:\n\n1. it broke\n2. it was late\n\n[own.id] Fees are:\n\n| a | 5 |\n\nBe kind.\n\nBe kind."
    assert clauses(saved("policy.md", text)) == [
        ("general.refund", "Refund only if: - 1. it broke - 2. it was late"),
        ("own.id", "Fees are: | a | 5 |"),
        ("general.kind", "Be kind."),
        ("general.kind-2", "Be kind."),
    ]


def test_bullets_that_complete_a_numbered_clause_stay_with_it(saved):
    text = "1. A book may be collected from:\n- Central\n- Mill Lane\n2. Be kind.\n- Be brief."
    assert [words for _, words in clauses(saved("policy.md", text))] == [
        "1. A book may be collected from: - Central - Mill Lane",
        "2. Be kind.",
        "Be brief.",
    ]


LINES = [
    "",
    "# Fees",
    "Fees",
    "Pay if:",
    "- it is late",
    "  - or lost.",
    "1. Be kind.",
    "(a) always",
    "返金は不可。",
    "| a |",
]


@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_no_word_of_a_policy_is_lost_and_proposing_again_keeps_the_ids(saved, lines):
    text = "\n".join([*lines, "", "Never lie."])
    proposed = with_clause_ids(saved("policy.md", text))
    assert Counter(re.findall(r"\w+", re.sub(r"\[\S+]", "", proposed))) == Counter(re.findall(r"\w+", text))
    assert set(parse_policy(proposed).clauses) <= dict(clauses(saved("again.md", proposed))).keys()


@pytest.mark.parametrize(
    ("text", "words"), [("%PDF-1.7", "plain text"), (" \n", "no policy"), ("a" * 2**21, "1 MB")], ids=range(3)
)
def test_what_is_no_policy_is_refused(saved, text, words):
    with pytest.raises(InputError, match=words):
        with_clause_ids(saved("policy.txt", text))


ORDERS = {
    "7": {"order_id": "7", "address": {"zip": "02139"}, "total": 1212.4, "due": "2025-06-24", "paid": True},
    "8": {
        "order_id": "8",
        "address": {"zip": "30114"},
        "total": 1500,
        "due": "2025-02-03",
        "paid": False,
        "note": "Zoë",
    },
}


@pytest.mark.parametrize(
    "text",
    [
        "order_id,address.zip,total,due,paid,note\n7,02139,1212.40,2025-06-24,true,\n8,30114,1500,2025-02-03,false,Zoë",
        "Orders\n\nOrder ID;Address.Zip;Total;Due;Paid;Note\n"
        "7;02139;1.212,40 €;24.06.2025;Yes;-\n8;30114;1.500;3.2.2025;No;Zoë",
        'orderId,address.zip,total,due,paid,note\n7,02139,"$1,212.40",6/24/2025,yes,n/a\n8,30114,"$1,500",2/3/2025,no,Zoë',
    ],
)
def test_a_table_reads_the_same_in_any_locale(saved, text):
    assert read_tables([saved("Orders.csv", text, "cp1252")], {}) == {"orders": ORDERS}


def test_a_status_has_one_spelling(saved):
    file = saved("t.csv", "id,status\nA,Open.\nB,open\nC,open\nD,shut")
    assert [r["status"] for r in read_tables([file], {})["t"].values()] == ["open", "open", "open", "shut"]
    declared = {("t", "*", "status"): {"enum": ["OPEN", "SHUT"]}}
    assert read_tables([file], declared)["t"]["D"]["status"] == "SHUT"


def test_each_sheet_of_a_workbook_is_a_table(tmp_path):
    book = Workbook()
    about = book.create_sheet("About")
    about["A1"], about["A2"] = "Notes", "Exported on Monday"
    for title, rows in {"Parts": [["id", "price"], [1, 2.5]], "Stock items": [["sku", "part id"], ["A", 1]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "all.xlsx")
    wanted = {"parts": {"1": {"id": "1", "price": 2.5}}, "stock_items": {"A": {"sku": "A", "part_id": "1"}}}
    assert read_tables([tmp_path / "all.xlsx"], {}) == wanted


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("t.csv", "id,due\nA,03/04/2025\n", "row 2, column due: .* could be 2025-03-04 or 2025-04-03"),
        ("t.csv", 'id,sum\nA,"1,500"\nB,2\n', "row 2, column sum: 1,500 could be"),
        ("t.csv", "id,sum\nA,1\nB,2\nC,lots\n", "row 4, column sum: “lots” is not a number"),
        ("t.csv", "id,x\nA,1\nA,2\n", "row 3: The id A is also in row 2"),
        ("t.csv", "id,x\nA,1\n,2\n", "row 3: This record's id is missing"),
        ("t.csv", "id,x\n1.23E+15,1\n", "last digits are lost"),
        ("t.csv", "id,a,a.b\nA,1,2\n", "name one field"),
        ("t.csv", "id,x\n", "no rows"),
        ("t.csv", "id,x\nA,1\nTotal,1\n", "row 3: This row looks like a total"),
        ("t.json", "[1, 2]", "neither a table"),
        ("2025.csv", "id,x\nA,1\n", "can't name a table"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_place(saved, name, text, words):
    with pytest.raises(InputError, match=words):
        read_tables([saved(name, text)], {})
