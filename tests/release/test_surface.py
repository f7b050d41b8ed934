"""Programs written against a release keep working."""

from support.release.surface import breaks, commands, facts, flags, json_keys, promised


def test_nothing_that_was_released_is_gone():
    assert len(promised()) > 1000
    assert breaks(promised(), facts()) == []


def test_every_command_with_json_is_covered():
    assert {name for name, command in commands().items() if "--json" in flags(command)} == json_keys().keys()


def test_additions_pass_and_breaks_do_not():
    old = {"f()", "f() | x", "f() | x | at 0"}
    assert not breaks(old, old | {"f() | x | optional", "f() | y", "f() | y | optional", "g()", "g() | z"})
    assert breaks(old, old | {"f() | y"}) == ["Newly required: f() | y"]
    assert breaks(old, {"f()", "f() | x", "f() | x | at 1"}) == ["Gone: f() | x | at 0"]
