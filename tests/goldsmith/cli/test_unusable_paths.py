import pytest

from support.paths import ROOT

TASK = ROOT / "data/banking/found-card-reported-stolen.yaml"
TOO_LONG = "x" * 300


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", TOO_LONG),
        ("check", TASK, "--domain", TOO_LONG),
        ("check", TASK, "--db", TOO_LONG),
        ("convert", TASK, f"{TOO_LONG}.json"),
        ("check", TASK, "--junit", "."),
    ],
)
def test_a_path_that_the_system_refuses_gets_a_message(command, tmp_path, arguments):
    done = command(*arguments, cwd=tmp_path)
    assert done.returncode == 2 and arguments[-1] in done.stderr
    assert not any(tmp_path.iterdir())


def test_an_error_spells_out_the_control_characters_in_a_name(command, tmp_path):
    done = command("pack", "verify", "\x1b[2J.zip", cwd=tmp_path)
    assert done.returncode == 2 and "\\u001b[2J.zip" in done.stderr and "\x1b" not in done.stderr
