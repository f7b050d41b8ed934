"""A Python that is missing, dies or hangs, and a wrapped domain's way to other processes and machines."""

import json
import os
import shutil
import sys

import pytest

from authoring.wrapping import connect_domain, wrap_domain
from basics.errors import GoldsmithError
from domains.kit import Call, load_domain
from domains.kit.tool_errors import DomainUnavailable
from domains.tau2_bridge.connection import close_connections
from support.tau2_bridge.pythons import HERE, KENNEL, wrap_kennel

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests use shell scripts and signals")
VERIFY = Call("verify", {"client_id": "C1", "pin": "1234"})
BOOK = Call("book_stay", {"dog": 7, "first_day": "2099-05-01"})


@pytest.fixture(scope="module")
def kennel(tmp_path_factory):
    return wrap_kennel(tmp_path_factory.mktemp("wrapped") / "kennel").domain


@pytest.fixture(autouse=True)
def no_helper_yet(kennel):
    close_connections()


def script(folder, body):
    file = folder / "python"
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "There is no Python here"),
        ("echo 'bad interpreter' >&2; exit 7", "ended with status 7 while loading the domain.*“bad interpreter”"),
        ("sleep 600", "gave no answer in 0.5 seconds while loading the domain"),
    ],
)
def test_a_python_that_does_not_work_makes_no_folder(tmp_path, monkeypatch, body, message):
    monkeypatch.setenv("GOLDSMITH_TAU2_TIMEOUT", "0.5")
    python = script(tmp_path, body) if body else tmp_path / "absent"
    with pytest.raises(GoldsmithError, match=message):
        wrap_domain(tmp_path / "kennel", "kennel", python)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_a_python_without_tau2_or_the_domain_says_so(tmp_path, monkeypatch):
    with pytest.raises(GoldsmithError, match="τ²-bench can't be imported in this Python"):
        wrap_domain(tmp_path / "kennel", "kennel", sys.executable)
    monkeypatch.setenv("PYTHONPATH", f"{KENNEL}:{HERE / 'stand_in'}")
    talkative = script(tmp_path, f'echo Welcome; "{sys.executable}" "$@"')
    with pytest.raises(GoldsmithError, match=r"no domain cattery\. It has kennel"):
        wrap_domain(tmp_path / "cattery", "cattery", talkative)


def test_a_helper_that_dies_is_reported_and_replaced_with_nothing_lost(kennel):
    verified = kennel.apply(kennel.start, VERIFY).after
    with pytest.raises(DomainUnavailable, match=r"ended with status 3 during a call to die.*Out of biscuits"):
        kennel.apply(verified, Call("die"), setup=True)
    assert kennel.apply(verified, BOOK).ok


def test_a_helper_that_hangs_is_stopped(kennel, monkeypatch):
    process = kennel.apply(kennel.start, Call("process_id"), setup=True).result
    monkeypatch.setenv("GOLDSMITH_TAU2_TIMEOUT", "0.3")
    with pytest.raises(DomainUnavailable, match=r"no answer in 0\.3 seconds during a call to hang"):
        kennel.apply(kennel.start, Call("hang"), setup=True)
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


def test_another_helper_draws_the_same_ids_though_it_cannot_pickle_the_environment(kennel, monkeypatch):
    def booked():
        kennel.apply(kennel.start, Call("move_to_front", {"id": "W2"}))
        return kennel.apply(kennel.apply(kennel.start, VERIFY).after, BOOK).result

    first = booked()
    close_connections()
    monkeypatch.setenv("KENNEL_LOCK", "1")
    assert first and booked() == first


def test_a_copy_on_another_machine_has_the_same_version_and_needs_connecting(kennel, tmp_path, monkeypatch):
    copy = load_domain(shutil.copytree(kennel.folder, tmp_path / "kennel"))
    monkeypatch.setenv("GOLDSMITH_CONFIG", str(tmp_path / "settings"))
    with pytest.raises(DomainUnavailable, match=r"No Python has been named.*goldsmith domain connect"):
        copy.apply(copy.start, VERIFY)
    monkeypatch.setenv("PYTHONPATH", f"{KENNEL}:{HERE / 'stand_in'}")
    assert not connect_domain(copy, sys.executable)
    assert copy.apply(copy.start, VERIFY).ok
    assert load_domain(copy.folder).version == kennel.version


def test_changed_code_is_refused_until_it_is_taken_as_a_new_version(command, tmp_path, monkeypatch):
    source = shutil.copytree(KENNEL, tmp_path / "source")
    monkeypatch.setenv("GOLDSMITH_CONFIG", str(tmp_path / "settings"))
    old = wrap_kennel(tmp_path / "kennel", source=source).domain
    close_connections()
    code = source / "kennel_domain.py"
    code.write_text(code.read_text("utf-8").replace('"Verified."', '"Welcome back."'), "utf-8")
    with pytest.raises(DomainUnavailable, match="not the code that was wrapped"):
        old.apply(old.start, VERIFY)
    monkeypatch.setenv("PYTHONPATH", f"{source}:{HERE / 'stand_in'}")
    with monkeypatch.context() as patch:
        patch.setenv("GOLDSMITH_TAU2_PYTHON", sys.executable)
        foretold = command("domain", "connect", old.folder, "--python", sys.executable, "--dry-run")
    assert "a new version" in foretold.stdout and load_domain(old.folder).version == old.version
    assert "now runs" not in foretold.stdout and "GOLDSMITH_TAU2_PYTHON" in foretold.stdout
    assert connect_domain(old, sys.executable)
    new = load_domain(old.folder)
    assert new.version != old.version
    assert new.apply(new.start, VERIFY).result == "Welcome back."
    assert new.tools["verify"].annotated_schema == old.tools["verify"].annotated_schema


@pytest.mark.slow
def test_the_commands_wrap_a_domain_and_check_it_in_workers(goldsmith, tmp_path, monkeypatch):
    folder = tmp_path / "kennel"
    monkeypatch.setenv("PYTHONPATH", f"{KENNEL}:{HERE / 'stand_in'}")
    made = goldsmith("domain", "new", folder, "--tau2", "kennel", "--python", sys.executable, "--option", "takings=9")
    assert "a write uses the clock or random numbers in 1 task (book)" in made.stdout
    assert json.loads((folder / "db.json").read_text())["agent_data"]["takings"] == {"_value": 9}
    monkeypatch.delenv("PYTHONPATH")
    checked = goldsmith("check", folder / "tasks", "--cores", "2")
    assert "Checked 4 tasks" in checked.stdout
    assert "0 invalid" in checked.stdout
    assert "check-crashed" not in checked.stdout

    monkeypatch.setenv("GOLDSMITH_TAU2_PYTHON", str(tmp_path / "gone"))
    replayed = goldsmith("replay", folder / "tasks/book.yaml")
    assert replayed.returncode == 2
    assert "There is no Python here" in replayed.stderr
    assert "Traceback" not in replayed.stderr
