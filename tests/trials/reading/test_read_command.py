"""`goldsmith read` and `check --readings`, through litellm against the scripted server."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from authoring.starter_tasks import STARTER_FOLDER
from support.trials.readers import answer_of, reader
from support.trials.scripted_server import calls, fault
from support.validation.starters import domain_named, starters
from validation.readings.files import read_readings

RETAIL = domain_named("retail")
TASKS = [starters("retail")[id] for id in ("cancel-one-of-two", "exchange-like-for-like", "transfer-injury-claim")]


def right_answer(case):
    [task] = [task for task in TASKS if json.dumps(task.prompt.known.strip(), ensure_ascii=False) in case]
    return answer_of(task, RETAIL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GOLDSMITH_CACHE", str(tmp_path / "cache"))
    (tmp_path / "tasks").mkdir()
    for task in TASKS:
        shutil.copy(STARTER_FOLDER / "retail" / f"{task.id}.yaml", tmp_path / "tasks")
    return tmp_path / "tasks"


@pytest.fixture
def read(command, server, folder):
    def run(*more, model="reader"):
        return command("read", folder, "--model", f"openai/{model}", "--api-base", server.url, "--workers", 1, *more)

    return run


@pytest.fixture
def witnesses(command, folder):
    def run(*more):
        done = command("check", folder, "--json", "--cores", 1, *more)
        return [json.loads(line)["witness"] for line in done.stdout.splitlines()]

    return run


def lines_of(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def write_lines(file, values):
    file.write_text("".join(f"{json.dumps(value)}\n" for value in values))
    return file


def test_unread_tasks_are_one_calm_line_and_fail_only_when_a_witness_is_required(command, folder, tmp_path):
    junit = tmp_path / "report.xml"
    done = command("check", folder, "--strict", "--junit", junit)
    assert (done.returncode, done.stdout.count("Checks pass; not yet read: 3 tasks")) == (0, 1)
    assert "UNDECIDED" not in done.stdout and ElementTree.parse(junit).getroot().get("failures") == "0"
    assert command("check", folder, "--require-witness", "--junit", junit).returncode == 1
    assert ElementTree.parse(junit).getroot().get("failures") == "3"


@pytest.mark.slow
def test_readings_are_kept_found_resumed_and_lapse(command, server, folder, read, witnesses):
    server.play(reader=reader(right_answer), second=reader(right_answer))
    assert witnesses() == [None] * 3
    assert read().returncode == 0
    checked = command("check", folder, "--require-witness")
    assert (checked.returncode, checked.stderr) == (0, "") and "3 valid" in checked.stdout
    asked = len(server.requests)
    assert "already read 3 of 3" in read().stderr and len(server.requests) == asked
    assert witnesses("--readers", 2) == [None] * 3
    read(model="second")
    assert witnesses("--readers", 2) == ["model"] * 3
    file = folder / "transfer-injury-claim.yaml"
    file.write_text(file.read_text("utf-8").replace("shaken", "calm"), "utf-8")
    assert "Changed since they were read: transfer-injury-claim (the prompt)." in command("check", folder).stdout
    assert "Kept 1 reading" in read().stdout and witnesses() == ["model"] * 3
    assert len(read_readings(folder / "goldsmith-readings.jsonl")) == 6


@pytest.mark.slow
def test_a_rival_that_the_reader_cannot_rule_out_is_a_question(command, server, folder, read):
    server.play(reader=reader(right_answer, rules_out=lambda label: "the reason is" not in label))
    read("--task", "cancel-one-of-two")
    done = command("check", folder / "cancel-one-of-two.yaml", "--json")
    [finding] = [finding for finding in json.loads(done.stdout)["findings"] if finding["severity"] != "note"]
    golden, rival = (finding["evidence"][side]["calls"][0]["arguments"] for side in ("golden", "rival"))
    assert finding["code"] == "reading-rival"
    assert golden["reason"] != rival["reason"] and golden["order_id"] == rival["order_id"]


@pytest.mark.slow
def test_a_reader_may_look_things_up_and_mend_its_reply_but_not_change_data_or_sign_for_another(server, folder, read):
    task = TASKS[2]
    asks = calls(("get_user_details", {"user_id": task.customer}), ("modify_user_address", {}))
    answer = answer_of(task, RETAIL, reader="person:boss", read={"prompt": "x", "setting": "y"})
    server.play(reader=[asks, "I would transfer them.", f"```json\n{json.dumps(answer)}\n```"])
    assert read("--task", task.id).returncode == 0
    *_, found, refused, _, told = (message.get("content") for message in server.requests[-1]["messages"])
    assert task.customer in found and "only look things up" in refused and "no JSON object" in told
    assert {RETAIL.kind_of(tool["function"]["name"]) for tool in server.requests[0]["tools"]} == {"read"}
    [reading] = read_readings(folder / "goldsmith-readings.jsonl")
    assert (reading.reader, reading.read.customer) == ("model:openai/reader", task.customer)


@pytest.mark.slow
@pytest.mark.parametrize("script", [lambda _: "No idea.", lambda _: fault(500), lambda _: calls(("calculate", {}))])
def test_a_model_that_gives_no_reading_is_no_witness(server, read, witnesses, script):
    server.play(reader=script)
    done = read("--retries", 0)
    assert done.returncode == 1 and "Not read: 3 tasks" in done.stderr and witnesses() == [None] * 3


@pytest.mark.slow
def test_the_cap_stops_the_run_and_keeps_what_was_read(server, read, witnesses):
    server.play(reader=reader(right_answer))
    done = read("--max-cost", 0.0002, "--price", "1,1")
    assert done.returncode == 1 and "the cap is" in done.stderr and witnesses() == ["model", None, None]
    assert read().returncode == 0 and witnesses() == ["model"] * 3


def test_cases_are_answered_by_key(command, folder, tmp_path, witnesses):
    assert command("read", folder, "--cases", tmp_path / "cases.jsonl").returncode == 0
    cases = lines_of(tmp_path / "cases.jsonl")
    assert not any(task.id in json.dumps(cases) for task in TASKS)
    answers = [
        {"case": c["case"], "reader": "tester", **answer_of(t, RETAIL)} for c, t in zip(cases, TASKS, strict=True)
    ]
    file = write_lines(tmp_path / "answers.jsonl", answers)
    assert (witnesses("--readings", file), witnesses()) == (["person"] * 3, [None] * 3)
    assert command("read", folder, "--readings", file).returncode == 0 and witnesses() == ["person"] * 3


def test_a_batch_goes_out_and_comes_back(command, folder, tmp_path, witnesses):
    assert command("read", folder, "--model", "gpt-4o", "--requests", tmp_path / "requests.jsonl").returncode == 0
    requests = lines_of(tmp_path / "requests.jsonl")
    assert len({request["body"]["messages"][0]["content"] for request in requests}) == 1
    results = []
    for request in requests:
        content = json.dumps(right_answer(request["body"]["messages"][1]["content"]))
        body = {"model": "gpt-4o", "choices": [{"message": {"content": content}}]}
        results.append({"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}})
    results[0]["response"]["body"]["choices"][0]["message"]["content"] = "Sorry."
    file = folder / "transfer-injury-claim.yaml"
    file.write_text(file.read_text("utf-8").replace("shaken", "calm"), "utf-8")
    done = command("read", folder, "--results", write_lines(tmp_path / "results.jsonl", results))
    assert done.returncode == 2 and "line 1: Task cancel-one-of-two was not read" in done.stderr
    assert "line 3: Task transfer-injury-claim or its domain has changed" in done.stderr
    assert witnesses() == [None, "model", None]


def test_bad_readings_are_named_and_hide_no_others(command, folder, tmp_path):
    good = {"task": TASKS[0].id, "reader": "model", **answer_of(TASKS[0], RETAIL)}
    file = write_lines(tmp_path / "r.jsonl", [{"task": "a", "reader": "model"}, 7, {**good, "task": "gone"}, good])
    done = command("check", folder, "--readings", file)
    assert done.returncode == 2 and "1 valid" in done.stdout
    for words in ("line 1: This is not a reading (writes: it is missing)", "line 2: ", "matches 1 reading: gone"):
        assert words in done.stderr


def test_no_file_of_the_users_is_overwritten(command, folder, read, server):
    task_file, kept = folder / "cancel-one-of-two.yaml", folder / "goldsmith-readings.jsonl"
    before = task_file.read_bytes()
    assert command("read", folder, "--cases", task_file).returncode == 2 and task_file.read_bytes() == before
    kept.write_text("my notes\n")
    assert (read().returncode, kept.read_text(), server.requests) == (2, "my notes\n", [])
