"""Files that are not UTF-8."""

import subprocess
import sys

import pytest

from basics.errors import InputError
from basics.text_encodings import choosing_encoding
from basics.text_files import MB, decode, read_lines

NAMES = {
    "cp1250": ["Jiří Dvořák", "Zdeněk Černý", "Tomáš Novák"],
    "cp1254": ["Ayşe Yılmaz", "İbrahim Çağlar", "Gökhan Öztürk"],
    "cp1252": ["Zoë Müller", "José Peña", "François Lefèvre"],
    "cp1251": ["Иван Петров", "Ольга Смирнова"],
    "cp932": ["山田太郎です", "佐藤さくら"],
}


def sheet(names):
    return "id;domain;prompt;golden\n" + "".join(f"t{n};retail;You are {name}.;none\n" for n, name in enumerate(names))


@pytest.mark.parametrize("encoding", NAMES)
def test_names_survive_a_code_page_and_the_guess_is_recorded(encoding):
    text = sheet(NAMES[encoding])
    with choosing_encoding(None) as choice:
        assert decode(text.encode(encoding), "a.csv") == text
    assert choice.guesses == {"a.csv": encoding}
    assert "".join(line for _, line in read_lines(text.encode(encoding), "a", MB)) == text


def test_accents_far_down_a_file_are_seen():
    text = "plain,row\n" * 50_000 + sheet(NAMES["cp1250"])
    assert decode(text.encode("cp1250")) == text


def test_a_chosen_encoding_wins_over_the_guess_but_never_over_utf8():
    with choosing_encoding("mac-roman") as choice:
        assert decode("Zoë".encode("mac-roman")) == "Zoë"
        assert decode("Zoë".encode()) == "Zoë"
    assert choice.guesses == {}


def test_a_damaged_line_of_utf8_spoils_no_other():
    lines = list(read_lines("Zoë\n".encode() + b"caf\xc3\n" + "Müller\n".encode(), "a", MB))
    assert (lines[0], lines[1][1].place, lines[2]) == ((1, "Zoë\n"), "line 2", (3, "Müller\n"))


@pytest.mark.parametrize("name", ["klingon", "base64", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="no encoding"), choosing_encoding(name):
        pass


def test_utf8_needs_no_library():
    code = "import sys, basics.text_files as t; t.decode('Zoë'.encode()); sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
