"""When a witness lapses, and when it is carried forward."""

import json
import shutil

import pytest

from domains.kit import load_domain
from support.packs.samples import PHONES, UPGRADE
from support.trials.readers import answer_of
from validation.checking import check_task
from validation.readings import Reading, has_lapsed, stamped
from validation.readings.cases import blind_case

DOMAIN = load_domain(PHONES)
ANSWER = {"reader": "model", **answer_of(UPGRADE, DOMAIN)}
READING = stamped(Reading.model_validate({"task": UPGRADE.id, **ANSWER}), UPGRADE, DOMAIN)


def with_prompt(request):
    return UPGRADE.model_copy(update={"prompt": UPGRADE.prompt.model_copy(update={"request": request})})


def edited_domain(folder, file, edit):
    shutil.copytree(PHONES, folder / "phones")
    path = folder / "phones" / file
    text = path.read_text()
    assert edit(text) != text
    path.write_text(edit(text))
    return load_domain(folder / "phones")


def with_note(line):
    def edit(text):
        data = json.loads(text)
        data["lines"][line]["note"] = "Moved house."
        return json.dumps(data)

    return edit


def test_it_lapses_with_the_prompts_words_and_not_with_its_spacing():
    request = UPGRADE.prompt.request
    assert not has_lapsed(READING, with_prompt(request.replace(" ", "\n ")), DOMAIN)
    report = check_task(with_prompt(f"{request} Hang up first."), DOMAIN, readings=[READING])
    [unread] = [finding for finding in report.findings if finding.code == "unread"]
    assert (report.witness, unread.evidence["lapsed"]) == (None, "the prompt")


def test_an_edit_to_the_golden_path_is_only_compared_again():
    edited = UPGRADE.model_copy(update={"golden": UPGRADE.golden[:-1], "must_say": ()})
    assert not has_lapsed(READING, edited, DOMAIN)
    assert "reading-differs" in [finding.code for finding in check_task(edited, DOMAIN, readings=[READING]).findings]


@pytest.mark.parametrize(
    ("file", "edit", "lapses"),
    [
        ("db.json", with_note("L100"), True),
        ("db.json", with_note("L200"), False),
        ("policy.md", lambda text: text.replace("[plan.no-debt] ", "[plan.no-debt] As a rule: "), True),
        ("policy.md", lambda text: f"{text}\n- [shop.hours] Shops close at six.\n", False),
        ("tools.py", lambda text: f"{text}\n# A comment.\n", False),
        ("domain.toml", lambda text: text.replace("clock = 20", "clock = 21"), True),
    ],
)
def test_it_lapses_only_with_what_the_task_relies_on(tmp_path, file, edit, lapses):
    stored = Reading.model_validate(json.loads(json.dumps(READING.to_json())))
    assert has_lapsed(stored, UPGRADE, edited_domain(tmp_path, file, edit)) == lapses


def test_an_answer_to_a_case_holds_only_for_what_the_case_showed():
    reading = Reading.model_validate({"case": blind_case(UPGRADE, DOMAIN).key, **ANSWER})
    assert check_task(UPGRADE, DOMAIN, readings=[reading]).witness == "model"
    changed = with_prompt("Change your plan to plus.")
    assert check_task(changed, DOMAIN, readings=[stamped(reading, changed, DOMAIN)]).witness is None
