"""Reading τ-bench's `tasks_*.py`. The file is parsed and never run, so only what is written out in it can be read.

It holds a list of tasks, each a dict or a call such as `Task(user_id=..., actions=[Action(name=..., kwargs=...)])`.
"""

import ast
import warnings
from collections.abc import Iterator

from basics.errors import InputError
from basics.json_text import too_deep
from basics.values import Json
from task_format.documents import Document

_CLASSES = ("Task", "Action", "dict")
"""A call of one of these stands for the dict of its keywords."""
_FIX = "Goldsmith reads Python without running it. Write the value out, or save the tasks as JSON."


class _NotALiteral(Exception):
    def __init__(self, node: ast.AST, problem: str = "This is code, and not a value that is written out.") -> None:
        self.place, self.problem = f"line {getattr(node, 'lineno', 1)}", problem


def python_documents(text: str, file: str) -> Iterator[Document]:
    """Yield a document for each task in a Python file. One that can't be read has a fault, and keeps its position."""
    for node in _task_list(_parsed(text, file), file):
        place = f"line {node.lineno}"
        try:
            yield Document(_value(node), file, place)
        except _NotALiteral as error:
            yield Document(None, file, place, faults={(): InputError(error.problem, _FIX, file, error.place)})


def _parsed(text: str, file: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        place = f"line {error.lineno or 1}"
        raise InputError(f"This is not Python: {error.msg}.", "Correct it there.", file, place) from None
    except (RecursionError, MemoryError):
        raise too_deep(file) from None
    except ValueError as error:
        raise InputError(f"This is not Python: {error}.", "Check that it was saved as text.", file) from None


def _task_list(module: ast.Module, file: str) -> list[ast.expr]:
    """Return the entries of the file's one list of tasks. Code that might change that list is refused."""
    lists: list[ast.List | ast.Tuple] = []
    code: list[ast.stmt] = []
    for statement in module.body:
        value = statement.value if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr) else None
        if isinstance(value, ast.List | ast.Tuple) and any(isinstance(e, ast.Dict | ast.Call) for e in value.elts):
            lists.append(value)
        elif lists and not isinstance(statement, ast.Import | ast.ImportFrom) and not isinstance(value, ast.Constant):
            code.append(statement)
    if not lists:
        fix = "A τ-bench file holds one list, as in TASKS = [Task(...), Task(...)]."
        raise InputError("There is no list of tasks in this Python file.", fix, file)
    if len(lists) > 1:
        problem = "This is a second list, and τ-bench numbers tasks by their position in one."
        raise InputError(problem, "Put each list in a file of its own.", file, f"line {lists[1].lineno}")
    if code:
        raise InputError("This code may change the list of tasks.", _FIX, file, f"line {code[0].lineno}")
    for entry in lists[0].elts:
        if isinstance(entry, ast.Starred):
            raise InputError("This adds an unknown number of tasks.", _FIX, file, f"line {entry.lineno}")
    return lists[0].elts


def _value(node: ast.expr) -> Json:
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(entry) for entry in node.elts]
    if isinstance(node, ast.Dict):
        keys = [_value(key) if key else None for key in node.keys]
        return _object(node, keys, node.values)
    if isinstance(node, ast.Call) and _name_of(node.func) in _CLASSES and not node.args:
        return _object(node, [word.arg for word in node.keywords], [word.value for word in node.keywords])
    if isinstance(node, ast.Constant | ast.UnaryOp):
        try:
            value = ast.literal_eval(node)
        except ValueError:
            raise _NotALiteral(node) from None
        if value is None or isinstance(value, str | int | float):
            return value
    raise _NotALiteral(node)


def _object(node: ast.expr, keys: list[Json], values: list[ast.expr]) -> dict[str, Json]:
    if not all(isinstance(key, str) for key in keys):
        raise _NotALiteral(node, "Each key here must be text that is written out.")
    # Of a key that is given twice the last counts, as it does when τ-bench runs the file.
    return {key: _value(value) for key, value in zip(keys, values, strict=True)}


def _name_of(function: ast.expr) -> str:
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""
