"""Type checkers see the public names as they really are, and every imported library is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import goldsmith
from goldsmith.shared_names import LAYERS
from support.paths import ROOT

PACKAGES = ("goldsmith", *LAYERS)


def test_type_checkers_are_shown_the_names_that_load():
    tree = ast.parse((ROOT / "goldsmith" / "__init__.py").read_text("utf-8"))
    [block] = [node for node in tree.body if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"]
    shown = {alias.asname: statement.module for statement in block.body for alias in statement.names}
    assert shown == goldsmith._HOME_OF


def test_every_package_is_marked_as_typed():
    assert [name for name in PACKAGES if not (ROOT / name / "py.typed").is_file()] == []


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def test_every_installed_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = list(project["dependencies"])
    for extra in project["optional-dependencies"].values():
        requirements += extra
    declared = {normalised(re.match(r"[\w.-]+", requirement)[0]) for requirement in requirements}

    modules = {name for package in PACKAGES for file in (ROOT / package).rglob("*.py") for name in imported_by(file)}
    # What is not installed is imported only by code that an export carries into another framework.
    installed = packages_distributions()
    libraries = (modules & installed.keys()) - sys.stdlib_module_names - set(PACKAGES)
    assert [name for name in sorted(libraries) if not declared & set(map(normalised, installed[name]))] == []
