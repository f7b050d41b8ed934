"""Whatever is wrong with a task, checking it gives a verdict and no crash."""

from random import Random

import pytest

from domains.kit import load_domain
from support.paths import ROOT
from support.validation.depot import standing
from task_format import Task, read_tasks
from validation.checking import check_task

DATA = ROOT / "data"
ODD = [None, "", "x", 0, -1, 2.5, 10**30, True, [], [[]], [None], ["x", "x"], {}, {"a": []}, [{"a": 1}]]
WORDS = ["if", "not", ",", ".", "(", ":", "all", "to be", "only", "cheapest", "$5", "2 more", "same", "want to", "or"]


def damaged(random, task):
    fields = task.to_json()
    for _ in range(random.randint(1, 3)):
        golden, harm = fields.setdefault("golden", []), random.randrange(6)
        calls = [*golden, *(ask["attempt"] for ask in fields.get("asks", ()) if "attempt" in ask)]
        arguments = random.choice(calls).get("arguments", {}) if calls else {}
        if harm == 0 and arguments:
            arguments[random.choice(list(arguments))] = random.choice(ODD)
        elif harm == 1 and arguments:
            del arguments[random.choice(list(arguments))]
        elif harm == 2 and golden:
            golden.insert(random.randrange(len(golden)), {**random.choice(golden), "id": ""})
        elif harm == 3:
            fields["customer"] = random.choice([None, "nobody"])
        elif harm == 4 and golden:
            golden.pop(random.randrange(len(golden)))
        else:
            words = task.prompt.text.split()[: random.randrange(80)]
            for _ in range(6):
                words.insert(random.randint(0, len(words)), random.choice(WORDS))
            fields["prompt"] = {"request": " ".join(words[random.randrange(len(words) + 1) :])}
    return Task.model_validate(fields)


@pytest.mark.slow
def test_a_damaged_task_gets_a_verdict():
    tasks = [task for name in ("retail", "airline", "banking") for task in read_tasks(DATA / name).tasks]
    random = Random(0)
    verdicts = [standing(check_task(damaged(random, task), load_domain(task.domain))) for task in tasks * 3]
    assert set(verdicts) == {"passes", "undecided", "invalid"}
