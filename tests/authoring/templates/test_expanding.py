import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from authoring.templates.blanks import Blanks, escaped
from authoring.templates.files import read_template, template_text
from authoring.templates.finding import find_more
from domains.kit import load_domain
from support.authoring.shop import TEXT, expand
from validation.checking import check_task
from validation.readings import passes_checks

TELECOM = load_domain("telecom")


def read(text):
    return read_template(text.encode(), "t.template.yaml")


@pytest.fixture(scope="module")
def filled():
    return read(TEXT).with_cases(find_more(read(TEXT).template, TELECOM, 3).cases)


def test_each_case_is_a_valid_task_with_its_own_records_wording_and_amounts(filled):
    tasks, errors = expand(filled)
    assert errors == [] and [task.id for task in tasks] == ["upgrade-01", "upgrade-02", "upgrade-03"]
    assert [task.prompt.request.split()[0] for task in tasks] == ["You", "Ask", "You"]
    assert len({task.customer for task in tasks}) == 3
    for task in tasks:
        assert passes_checks(check_task(task, TELECOM))
        assert (task.metadata.family, task.provenance.source) == ("upgrade", "template upgrade")
        arguments, customer = task.golden[-1].arguments, TELECOM.start.record("customers", task.customer)
        old = TELECOM.start.record("lines", arguments["line_id"]).plan_id
        more = TELECOM.start.record("plans", arguments["plan_id"]).price - TELECOM.start.record("plans", old).price
        began, ends = (date.fromisoformat(customer[key]) for key in ("cycle_began", "cycle_ends"))
        share = ((ends - date(2025, 9, 18)).days + 1) / ((ends - began).days + 1)
        assert task.must_say[0].value == arguments["charge"] == pytest.approx(more * share, abs=0.0051)
        born = date.fromisoformat(customer.date_of_birth)
        assert task.metadata.notes == f"{more} more a month, born {born:%B} {born.day}, {born.year}, 1 <b> 2 < 3"


def test_finding_is_repeatable_and_keeps_the_authors_text(filled):
    assert filled.startswith(TEXT)
    more = find_more(read(filled).template, TELECOM, 4)
    assert more.added == [4] and more.cases == find_more(read(TEXT).template, TELECOM, 4).cases
    assert read(filled).with_cases(more.cases).startswith(filled)


def test_cases_need_not_come_last(filled):
    moved = filled.removeprefix(TEXT) + TEXT
    cases = read(filled).template.cases
    rewritten = read(moved).with_cases({2: cases[2]})
    assert rewritten.endswith(TEXT) and expand(rewritten)[0] == expand(filled)[0][1:2]


def test_a_written_template_reads_back_the_same(filled):
    assert read(template_text(read(filled).template)).template == read(filled).template


@pytest.mark.parametrize("saved", [lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"), lambda t: t.encode("utf-16")])
def test_a_file_from_another_editor_reads_like_a_clean_one(filled, saved):
    assert expand(saved(filled)) == expand(filled)


def test_a_case_that_no_longer_fits_is_named_and_replaced_and_hides_no_other(filled):
    stale = re.sub(r"(  2: \{customer: )\w+", r"\1C404", filled)
    tasks, [error] = expand(stale)
    assert len(tasks) == 2 and "line 41 (cases > 2): There is no customer C404" in error
    found = find_more(read(stale).template, TELECOM, 3)
    assert (list(found.dropped), list(found.cases)) == ([2], [1, 3, 4])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("wording:", "wordings:", "line 15 (wordings): There is no key “wordings”. Did you mean “wording”?"),
        ("table: lines", "table: line", "line 7 (records > line > table): telecom has no table “line”. Did you mean"),
        ("table: lines", "inside: bill.charges", "“bill.charges” is not a field of an earlier record"),
        ("    table: lines\n", "", "A record needs either `table` or `inside`"),
        ("line.number ==", "line.numbr ==", "line 8 (records > line > where): “line.numbr == customer.phone” can't be"),
        ("plan.price >", "plan.price <", "does not meet “plan.price < old_plan.price”"),
        ("<want>, starting", "<wnat>, starting", "line 23 (task > prompt > request): Nothing fills <wnat> here. Did"),
        ("<customer.pin>.", "<customer.pim>.", "<customer.pim> leads nowhere: there is no “pim”. The fields there are"),
        ("<customer.name.first_name>", "<customer.name>", "<customer.name> is not one word or number"),
        ("as money", "as cash", "There is no style “cash”"),
        ("as money", "as date", "can't be written as date"),
        ("You want to upgrade", "<want> upgrade", "The wording “want” is inside itself"),
        ("  more:", "  plan:", "The name “plan” is taken"),
        ("id: change", "id: plan", "The name “plan” is taken"),
        ("starts: today", "starts: <derived>", "The domain can't work out the starts of change_plan"),
        ("  customer: <customer>\n", "  id: mine\n", "The template gives each task its id"),
        ("  customer: <customer>\n", "  presure: benign\n", "line 20 (presure): There is no key “presure”"),
        ("  customer: <customer>\n", "  setup: [{after: other}]\n", "A template can't start after a task"),
        ("  - {id: upgrade, quote: <want>}", "  - upgrade", "This must be a list of keys and values"),
        ("actor: customer, ", "", "Step 3 fails. The agent has no tool read_texted_code"),
        ("domain: telecom", "domain: telekom", "line 3 (domain)"),
        ("domain: telecom", "domain: telecom\nformat: 2", "newer than this Goldsmith reads"),
        ("  1: {", "  first: {", "“first” is not a case number"),
        ("  1: {", "  1: {old_plan: P1, ", "A case does not choose “old_plan”"),
    ],
)
def test_a_fault_names_its_place_and_its_fix(filled, old, new, message):
    assert old in filled
    _, errors = expand(filled.replace(old, new))
    assert errors and errors[0].startswith("t.template.yaml") and message in errors[0]


@pytest.mark.parametrize("text", ["", "- a list", "a: [", "template: a\n---\ntemplate: b", TEXT])
def test_a_file_that_stands_for_no_tasks_is_one_error(text):
    tasks, errors = expand(text)
    assert (tasks, len(errors)) == ([], 1)


def test_wording_that_multiplies_is_refused(filled):
    layers = "".join(f"  w{n}: [{f'<w{n + 1}>' * 50}]\n" for n in range(7))
    text = filled.replace("wording:\n", f"wording:\n{layers}  w7: [words]\n").replace("<want>,", "<w0>,")
    assert "over 100,000 characters" in expand(text)[1][0]


@given(st.text(alphabet="<>a. =_", max_size=12), st.text(alphabet="<>a. =_", max_size=12))
def test_escaped_text_comes_back_as_it_was_and_so_does_what_fills_a_blank(text, value):
    blanks = Blanks({})
    blanks.known["a"] = value
    assert blanks.text(f"{escaped(text)}<a>{escaped(text)}", ()) == text + value + text
