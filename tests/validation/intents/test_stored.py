"""What users have stored must verify for ever. If a test here fails, mend the code: never edit what it expects."""

from pathlib import Path

import pytest

from basics.english.phrasings import STYLES, filled
from domains.kit import load_domain
from support.paths import ROOT
from task_format import read_tasks
from task_format.intent import Intent
from validation.intents import prompt_of, verify_intent
from validation.subject import Subject

HERE = Path(__file__).parent
WRITTEN = [
    ("{x:day}", "2024-05-01", "May 1"),
    ("{x:day}", "2024-12-31T23:59:00", "December 31"),
    ("{x:date}", "2024-02-29", "February 29, 2024"),
    ("{x:money}", 1204.5, "1,204.50"),
    ("{x:money}", 35.0, "35"),
    ("{x:money}", -4.2, "-4.20"),
    ("{x:number}", 1200.0, "1,200"),
    ("{x:number}", 1200.25, "1,200.25"),
    ("{x:lower}", "USB Desk Lamp 4K T-Shirt iPad", "USB desk lamp 4K t-shirt iPad"),
    ("{x:title}", "american express", "American Express"),
    ("{x:spaced}", "basic_economy", "basic economy"),
    ("{x}", 7.0, "7"),
    ("{x}", [True, False], "yes and no"),
    ("{x}", ["a", "b", "c"], "a, b and c"),
    ("{x}", ["a, b", "c"], "a, b, and c"),
    ("{x}", ["a, b", "c", "d"], "a, b; c; and d"),
    ("{x}", ["a (b, c)", "d, e"], "a (b, c) and d, e"),
    ("{x.1.y}", [{}, {"y": "{x}"}], "{x}"),
]


@pytest.mark.parametrize(("phrasing", "value", "text"), WRITTEN)
def test_a_slot_is_filled_as_it_always_was(phrasing, value, text):
    assert filled(phrasing, {"x": value}) == text


def test_every_style_is_pinned():
    assert {f"{{x:{style}}}" for style in STYLES} <= {phrasing for phrasing, _, _ in WRITTEN}


def test_an_intent_is_rendered_and_sealed_as_it_always_was():
    picks = {
        "old": [{"words": "the {name:lower}", "facts": {"name": name}} for name in ("Lamp", "Mug")],
        "new": [
            {"words": "For {entry}, {called}.", "called": "the red one"},
            {"words": "{entry}: {label}.", "label": "big"},
        ],
        "days": {"words": "{value:day}", "value": ["2024-05-01", "2024-05-02"]},
    }
    request = {
        "id": "r1",
        "tool": "swap",
        "picks": picks,
        "limit": {"amount": "result.fee", "at_most": 1500, "words": "At most ${at_most:money}."},
        "question": {"amount": "result.fee", "words": "Ask for the fee."},
        "words": "swap {old} on {days}",
        "paragraph": "You want to {the request}. {new} {facts.ill} {the limit} {the question}",
    }
    intent = Intent(
        knows={"born": "1990-03-13"},
        facts={"ill": {"value": True, "words": "You are ill."}},
        requests=[request],
        wording={"known": "Born {knows.born:date}.", "request": "{requests.r1}"},
    )
    prompt = prompt_of(intent)
    assert prompt.known == "Born March 13, 1990."
    assert prompt.request == (
        "You want to swap the lamp and the mug on May 1 and May 2. For the lamp, the red one. the mug: big. "
        "You are ill. At most $1,500. Ask for the fee."
    )
    assert intent.due_seal == "7cc06fa394a44133"


@pytest.mark.parametrize(
    ("file", "count", "folder"),
    [
        ("composed-format-1.jsonl", 15, None),
        ("composed-without-phrasings-format-1.jsonl", 5, ROOT / "support" / "domains" / "vet_clinic"),
    ],
)
def test_stored_tasks_still_have_their_prompts_and_their_witness(file, count, folder):
    tasks = [entry.task for entry in read_tasks(HERE / file).entries]
    assert len(tasks) == count
    for task in tasks:
        assert prompt_of(task.intent) == task.prompt, task.id
        verification = verify_intent(Subject(task, load_domain(folder or task.domain)))
        assert verification.is_witness, (task.id, verification.findings)
