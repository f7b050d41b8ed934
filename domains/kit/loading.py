"""Loading a domain from its folder. Domain code is trusted, and arrives only from disk."""

import hashlib
import importlib
import math
import time
import traceback
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from pydantic import ValidationError

from basics.errors import InputError
from basics.private_imports import add_private_package
from basics.text_files import read_text, read_toml
from basics.time_limits import TIME_LIMIT_VARIABLE
from domains.kit.domain import Domain
from domains.kit.guarding import Guarded
from domains.kit.policy import Policy, parse_policy
from domains.kit.settings import Settings
from domains.kit.tool_errors import CodeStopped
from domains.kit.tools import Tool

BUILT_IN = Path(__file__).parent.parent
MODULES = ("tools", "rules", "choices")
FORMS_FILE = "tools_and_rules.json"
"""This file holds the tools and rules that were made in forms. `domains.form_kit` reads it."""
FROM_FORMS = "forms."
"""What that file defines stands in `Domain.declared` under keys that start with this."""
FORMAT_WITH_FORMS = 2
"""A domain with that file has this format, so that a Goldsmith which would pass over the file refuses the domain."""
_NOT_PART_OF_A_DOMAIN = ("tests", "tasks", "__pycache__")
_LEFT_BY_THE_SYSTEM = ("desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r", "__macosx")
_SECONDS_TO_REMEMBER_AN_OVERRUN = 10 * 60
"""A server asks for a domain at every click. But a machine may only have been busy, so it does try again."""
_loaded: dict[tuple[object, ...], Domain] = {}
_overruns: dict[str, tuple[float, str]] = {}
"""This holds when a module ran out of time, and where, by its name. An edit gives it another name."""


def built_in_domains() -> dict[str, Path]:
    """Return the folder of each domain that comes with Goldsmith, by its name."""
    return {file.parent.name.replace("_", "-"): file.parent for file in sorted(BUILT_IN.glob("*/domain.toml"))}


def is_built_in(folder: Path) -> bool:
    """Return whether a domain's folder is one of those that come with Goldsmith."""
    return folder.parent == BUILT_IN.resolve()


def load_domain(name_or_folder: str | Path, db: str | Path | None = None) -> Domain:
    """Return a built-in domain by name, or any by its folder; `db` swaps its data. It is kept until a file changes."""
    return _with_data(_load(_folder_of(name_or_folder), (), every_file=False), db)


def load_stored_domain(name_or_folder: str | Path, db: Path | None = None) -> Domain:
    """Return a domain from a copy that Goldsmith stored. Every file in it counts, so it keeps its version."""
    return _with_data(_load(_folder_of(name_or_folder), (), every_file=True), db)


def _with_data(domain: Domain, db: str | Path | None) -> Domain:
    if db is None:
        return domain
    file = Path(db).resolve()
    if not file.is_file():
        raise InputError("There is no such data file.", "Check the path.", db)
    key = (domain, file, *_stamp(file))
    return _loaded.setdefault(key, replace(domain, data_file=file))


def forget_domains_in(folder: Path) -> None:
    """Stop keeping the domains that were loaded from inside a folder."""
    for key, domain in list(_loaded.items()):
        if domain.folder.is_relative_to(folder):
            _loaded.pop(key, None)


def _folder_of(name_or_folder: str | Path, near: Path = Path()) -> Path:
    built_in = built_in_domains()
    if isinstance(name_or_folder, str) and name_or_folder in built_in:
        return built_in[name_or_folder].resolve()
    if (near / name_or_folder / "domain.toml").is_file():
        return (near / name_or_folder).resolve()
    if isinstance(name_or_folder, Path):  # It is never taken for a built-in domain's name.
        raise InputError(f"There is no domain in the folder {name_or_folder}.", "Name one that holds a domain.toml.")
    fix = f"Use one of {', '.join(built_in)}, or a folder that holds a domain.toml."
    raise InputError(f"There is no domain {name_or_folder}.", fix)


def _stamp(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_mtime_ns, status.st_size


def _files_in(folder: Path, every_file: bool) -> list[Path]:
    found = []
    for path in sorted(folder.iterdir()):
        # A workspace is made in the current folder, which may well be the domain's.
        stored = path.suffix == ".backup" or (path / "goldsmith.db").exists()
        if path.name.startswith(".") or path.name in _NOT_PART_OF_A_DOMAIN or stored:
            continue
        if every_file or not _is_stray(path):
            found += _files_in(path, every_file) if path.is_dir() else [path]
    return found


def _is_stray(path: Path) -> bool:
    """Return whether a file is one that the system, an editor or a run of trials left in the domain's folder."""
    name = path.name.lower()
    if name in _LEFT_BY_THE_SYSTEM or name.startswith("~$") or name.endswith("~") or name == "trials.jsonl":
        return True
    if path.suffix != ".jsonl" or not path.is_file():
        return False
    # Trial results may have any name. Their file is empty until the first trial ends.
    with path.open("rb") as stream:
        first_line = stream.readline()
    return not first_line or all(key in first_line for key in (b'"trial":', b'"revision":', b'"ended":'))


def _load(folder: Path, children: tuple[Path, ...], every_file: bool) -> Domain:
    file = folder / "domain.toml"
    if folder in children:
        raise InputError("This domain extends itself.", "Point `extends` at another domain.", file, "extends")
    own = read_toml(file)
    parent = None
    if own.get("extends"):
        parent = _load(_folder_of(str(own["extends"]), folder), (*children, folder), every_file)
    return load_over(folder, parent, every_file)


def load_over(folder: Path, parent: Domain | None, every_file: bool = False) -> Domain:
    """Return the domain in a folder, given the one that it extends. With `every_file`, stray files count too."""
    paths = _files_in(folder, every_file and not is_built_in(folder))
    key = (parent, *((path, *_stamp(path)) for path in paths))
    domain = _loaded.get(key)
    if domain is None:
        files = _contents(folder, paths)
        domain = _loaded[key] = _with_code(folder, files, parent, _package_for(folder, files))
    return domain


def load_folder(folder: Path, parent: Domain | None, package: str) -> Domain:
    """Return the domain in a folder of a pack or an export, which is importable as `package`. It is not kept."""
    return _with_code(folder, _contents(folder, _files_in(folder, every_file=True)), parent, package)


def _contents(folder: Path, paths: list[Path]) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _with_code(folder: Path, files: dict[str, bytes], parent: Domain | None, package: str) -> Domain:
    inherited = parent.declared if parent else {}
    return assembled(folder, files, parent, {**inherited, **_declared(folder, files, package)})


def assembled(folder: Path, files: dict[str, bytes], parent: Domain | None, declared: dict[str, object]) -> Domain:
    """Return a domain made of a folder's settings and policy, and code that is loaded already. No code runs."""
    file = folder / "domain.toml"
    own = read_toml(file)
    in_python = {key: value for key, value in declared.items() if not key.startswith(FROM_FORMS)}
    domain = Domain(folder, _settings(own, parent, file), _policy(folder, parent), in_python, files, parent)
    if FORMS_FILE in files and own.get("format") != FORMAT_WITH_FORMS:
        problem = f"A domain with {FORMS_FILE} has format {FORMAT_WITH_FORMS}."
        raise InputError(problem, f"Write `format = {FORMAT_WITH_FORMS}` on the first line.", file, "format")
    if not domain.path_of(FORMS_FILE):
        return domain
    from domains.form_kit.loading import with_saved_forms  # It builds on this module.

    return with_saved_forms(domain)


def _settings(own: dict[str, object], parent: Domain | None, file: Path) -> Settings:
    inherited = parent.settings.model_dump(exclude={"name", "title"}) if parent else {}
    if isinstance(tables := own.get("tables"), dict):
        own = {**own, "tables": {**inherited.get("tables", {}), **tables}}
    if own.get("format", 1) not in (1, FORMAT_WITH_FORMS):
        raise InputError("This domain is in a newer format.", "Upgrade Goldsmith to use it.", file, "format")
    try:
        return Settings.model_validate({**inherited, **own})
    except ValidationError as error:
        first = error.errors()[0]
        fix = f"The keys are {', '.join(Settings.model_fields)}."
        raise InputError(f"{first['msg']}.", fix, file, ".".join(map(str, first["loc"]))) from None


def _policy(folder: Path, parent: Domain | None) -> Policy:
    file = folder / "policy.md"
    if parent and not file.exists():
        return parent.policy
    own = parse_policy(read_text(file), file)
    return parent.policy.extended_by(own) if parent else own


def _package_for(folder: Path, files: dict[str, bytes]) -> str:
    if is_built_in(folder):
        return f"domains.{folder.name}"
    # A package of its own for each version, so that its files can import each other and an edit takes effect.
    code = repr((folder, [item for item in files.items() if item[0].endswith((".py", "tau2.json"))]))
    package = f"goldsmith_domain_{hashlib.sha256(code.encode()).hexdigest()[:16]}"
    add_private_package(package, folder)
    return package


def _declared(folder: Path, files: dict[str, bytes], package: str) -> dict[str, object]:
    declared: dict[str, object] = {}
    for name in (name for name in MODULES if f"{name}.py" in files):
        module = _imported(f"{package}.{name}", folder / f"{name}.py")
        declared |= {f"{name}.{key}": value for key, value in vars(module).items() if not key.startswith("_")}
    if not package.startswith("domains."):
        for tool in (value for value in declared.values() if isinstance(value, Tool)):
            _check_hints(tool)
    return declared


def _imported(name: str, file: Path) -> ModuleType:
    """Return one of a domain's modules. One that ran out of time is not tried again for a while."""
    if is_built_in(file.parent):
        return _import(name, file)
    since, reason = _overruns.get(name, (-math.inf, ""))
    if time.monotonic() - since > _SECONDS_TO_REMEMBER_AN_OVERRUN:
        try:
            return Guarded(_import, file.name, file.parent)(name, file)
        except CodeStopped as error:
            reason = error.reason
            _overruns[name] = (time.monotonic(), reason)
    fix = f"Correct it there. If it only needs longer, set {TIME_LIMIT_VARIABLE} to more seconds."
    raise InputError(f"The domain's code can't be loaded. {reason}", fix, file)


def _import(name: str, file: Path) -> ModuleType:
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise _import_error(error, file.parent, file) from None


def _check_hints(tool: Tool) -> None:
    """Now, and not as a traceback on the tool's first use."""
    try:
        _ = tool.schema
    except Exception as error:
        code, reason = tool.function.__code__, str(error).partition(". ")[0]
        problem = f"The type hints of {tool.name} can't be used: {reason}."
        fix = "Use str, int, float, bool, Literal, list, or TypedDict from typing_extensions."
        raise InputError(problem, fix, code.co_filename, f"line {code.co_firstlineno}") from None


def _import_error(error: BaseException, folder: Path, file: Path) -> InputError:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    where, line = next((place for place in reversed(places) if place[0].startswith(str(folder))), (str(file), 1))
    problem = f"The domain's code can't be loaded: {type(error).__name__}: {error}."
    return InputError(problem, "Correct it there.", where, f"line {line}")
