"""The prompts and the values of a domain that has no phrasings."""

import json
import random
import shutil
from datetime import date

import pytest

from authoring.composing import Wish, compose, moment_after, offers_for
from authoring.composing.destinations import Destination, destinations_of
from authoring.composing.sampling import Sampler, askable_tools
from domains.kit import Call, load_domain
from domains.kit.loading import FORMS_FILE
from support.paths import ROOT
from validation.checking import check_task

FOLDER = ROOT / "support" / "domains" / "vet_clinic"
VET = load_domain(FOLDER)
APPOINTMENTS = VET.start.base.tables["appointments"]
ID, BOOKED = next((id, one) for id, one in APPOINTMENTS.items() if one.status == "booked" and one.date > "2025-06-09")
OWNER = BOOKED.owner_id


def requests(tool, arguments, domain=VET, seeds=8):
    wish = Wish(Call(tool, arguments), by_id=False)
    tasks = [compose(domain, OWNER, [wish], seed=seed) for seed in range(seeds)]
    assert check_task(tasks[0], domain).verdict == "valid"
    return [task.prompt.request for task in tasks]


def drawn(tool, argument, **fixed):
    sampler, moment = Sampler(VET, random.Random(0)), moment_after(VET, OWNER)
    return [sampler.call(VET.tools[tool], moment, fixed).arguments[argument] for _ in range(40)]


def test_the_field_that_a_value_ends_up_in_is_found_whatever_the_argument_is_called():
    assert destinations_of(VET, "update_weight") == {"kilos": Destination("pets", ("weight_kg",))}
    assert destinations_of(VET, "top_up_credit") == {"amount": Destination("owners", ("credit",), is_added=True)}
    assert destinations_of(VET, "book_appointment")["day"] == Destination("appointments", ("date",))


def test_a_measure_stays_near_its_present_value():
    weight = VET.start.record("pets", BOOKED.pet_id).weight_kg
    assert all(0.85 < kilos / weight < 1.15 for kilos in drawn("update_weight", "kilos", pet_id=BOOKED.pet_id))


def test_amounts_are_round_and_fall_on_both_sides_of_the_policys_figure():
    amounts = drawn("top_up_credit", "amount")
    assert all(amount % 5 == 0 and 10 <= amount <= 400 for amount in amounts)
    assert min(amounts) < 200 < max(amounts)


def test_a_date_moves_to_a_day_nearby_and_never_into_the_past():
    for day in map(date.fromisoformat, drawn("reschedule_appointment", "new_date", appointment_id=ID)):
        assert day > VET.settings.clock.date()
        assert 0 < abs((day - date.fromisoformat(BOOKED.date)).days) <= 21


def test_a_text_is_like_those_of_its_field():
    addresses = {owner.address for owner in VET.start.base.tables["owners"].values()}
    assert set(drawn("update_address", "new_address")) <= addresses


def test_records_are_described_and_no_id_or_name_from_code_is_spoken():
    vet = next(id for id in VET.start.base.tables["vets"] if id != BOOKED.vet_id)
    for text in requests("change_vet", {"appointment_id": ID, "vet_id": vet}):
        assert f"change the vet of your {BOOKED.kind.replace('_', ' ')} appointment" in text
        assert f" to {VET.start.record('vets', vet).name}" in text
        assert "_" not in text


def test_money_has_the_policys_currency_and_a_yes_turns_something_on():
    assert "top up your credit by £50" in requests("top_up_credit", {"owner_id": OWNER, "amount": 50}, seeds=1)[0]
    is_on = VET.start.record("owners", OWNER).reminders
    [text] = requests("set_reminders", {"owner_id": OWNER, "enabled": not is_on}, seeds=1)
    assert f"turn {'off' if is_on else 'on'} reminders" in text


def test_a_remark_is_to_be_passed_on_word_for_word():
    for text in requests("add_note", {"appointment_id": ID, "text": "She bites when she is scared."}):
        assert "“She bites when she is scared.”" in text
        assert "exactly these words" in text or "word for word" in text


def test_a_form_can_give_its_own_reasons(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "vet")
    forms = json.loads((folder / FORMS_FILE).read_text("utf-8"))
    next(tool for tool in forms["tools"] if tool["name"] == "top_up_credit")["reasons"] = [
        "your {dog} is accident-prone"
    ]
    (folder / FORMS_FILE).write_text(json.dumps(forms), "utf-8")
    for text in requests("top_up_credit", {"owner_id": OWNER, "amount": 50}, load_domain(folder), seeds=3):
        assert "our dog is accident-prone." in text


@pytest.mark.parametrize(("clause", "is_asked"), [("", False), ("- [else] Transfer any other matter.\n", True)])
def test_a_person_is_asked_for_only_where_the_policy_foresees_it(tmp_path, clause, is_asked):
    folder = shutil.copytree(FOLDER, tmp_path / "vet")
    (folder / "policy.md").write_text((FOLDER / "policy.md").read_text("utf-8") + f"\n{clause}", "utf-8")
    assert any(tool.kind == "handoff" for tool in askable_tools(load_domain(folder))) == is_asked


def test_no_offer_shows_a_made_up_id():
    retail = load_domain("retail")
    offers = [offer for seed in range(6) for offer in offers_for(retail, "jonas_rahimi_3763", seed=seed)]
    assert any("a payment method that is not on record" in offer.words for offer in offers)
    assert not any("0000000" in offer.words for offer in offers)


def test_a_short_id_is_not_used_as_an_adjective(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "vet")
    data = json.loads((folder / "db.json").read_text("utf-8"))
    data["appointments"]["A7"] = {"ref": "A7", **data["appointments"].pop(ID), "appointment_id": "A7"}
    (folder / "db.json").write_text(json.dumps(data), "utf-8")
    for text in requests("add_note", {"appointment_id": "A7", "text": "She bites."}, load_domain(folder)):
        assert "your A7" not in text
