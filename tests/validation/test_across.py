from random import Random

from task_format import Prompt, Task
from validation import across
from validation.across import findings_across, near_duplicate_groups


def task(id, text, domain="retail"):
    return Task(id=id, domain=domain, prompt=Prompt(request=text))


def words(random, count=50):
    return [f"w{random.randrange(3000)}" for _ in range(count)]


def test_one_id_twice_is_an_error_on_both_that_names_the_places():
    tasks = [task("a", "Cancel it."), task("a", "Return the lamp."), task("a", "Fly to Reno.", "airline")]
    first, second, third = findings_across(tasks, ["one.yaml", "two.yaml", "three.yaml"])
    assert first == second and third == []
    assert (first[0].code, first[0].severity) == ("duplicate-id", "error")
    assert "one.yaml; two.yaml" in first[0].message


def test_a_near_duplicate_is_a_note_that_names_the_other():
    text = " ".join(words(Random(1)))
    tasks = [
        task("a", text),
        task("b", text.upper() + " please"),
        task("c", text, "airline"),
        task("d", ""),
        task("e", ""),
    ]
    found = findings_across(tasks)
    assert [[finding.severity for finding in own] for own in found] == [["note"], ["note"], [], [], []]
    assert found[0][0].message.endswith("that of b.")


def test_planted_pairs_are_found_and_nothing_else():
    random, tasks = Random(2), []
    for number in range(300):
        text = words(random)
        tasks.append(task(f"{number}", " ".join(text)))
        tasks.append(task(f"{number}-half", " ".join(text[:25] + words(random, 25))))
        text[random.randrange(50)] = "changed"
        tasks.append(task(f"{number}-twin", " ".join(text)))
    groups = [[task.id for task in group] for group in near_duplicate_groups(tasks)]
    assert groups == [[f"{number}", f"{number}-twin"] for number in range(300)]


def test_a_shared_template_costs_no_all_pairs_work(monkeypatch):
    compared, alike = [], across._alike
    monkeypatch.setattr(across, "_alike", lambda *pair: compared.append(1) or alike(*pair))
    random = Random(3)
    template = words(random, 40)
    tasks = [task(str(number), " ".join(template + words(random, 15))) for number in range(1000)]
    assert near_duplicate_groups(tasks) == []
    assert len(compared) < 50 * len(tasks)
