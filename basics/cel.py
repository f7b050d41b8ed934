"""CEL, the Common Expression Language, behind this one module. An expression never runs as Python.

The library is imported on first use, so that an export which has no expressions does not need it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from basics.errors import GoldsmithError
from basics.values import Json

LIBRARY = "cel-expr-python==0.1.4"
"""This is the library as a package installer knows it."""
MAX_LENGTH = 2000
"""An expression that a user wrote may have this many characters."""
_COMPILED_KEPT = 4096


class ExpressionError(GoldsmithError):
    """An ExpressionError says that an expression can't be read or worked out."""


class TooManySteps(ExpressionError):
    """An expression's loops may take 10,000 steps in all, and this one took more."""


@dataclass(frozen=True)
class Overload:
    """An overload lets an expression call a Python function. Its types are CEL's, such as DOUBLE, or DYN for any."""

    name: str
    function: Callable[..., Json]
    takes: Sequence[str]
    gives: str = "DYN"
    is_member: bool = False


class Dialect:
    """A dialect is CEL with some functions added. Its errors give only the reason, for the caller to word."""

    def __init__(self, overloads: Sequence[Overload]) -> None:
        self._overloads = overloads
        self.compiled = lru_cache(maxsize=_COMPILED_KEPT)(self._compile)

    def run(self, program: Any, variables: Mapping[str, Json]) -> Json:
        """Return the value of a compiled expression, or raise `ExpressionError`."""
        try:
            result = program.eval(data=variables)
        except RuntimeError as error:  # This is how the library stops loops that have run for too long.
            raise TooManySteps(f"it was stopped ({_reason(error)})") from None
        if result.type() == self._library.Type.ERROR:
            raise ExpressionError(result.value())
        return result.plain_value()

    def _compile(self, expression: str) -> Any:
        environment = self._environment
        try:
            return environment.compile(expression, disable_check=True)
        except Exception as error:
            raise ExpressionError(_reason(error)) from None

    @cached_property
    def _library(self) -> Any:
        try:
            from cel_expr_python import cel
        except ImportError:
            raise GoldsmithError(f"The CEL library is missing. Install it with: pip install {LIBRARY}") from None
        return cel

    @cached_property
    def _environment(self) -> Any:
        cel = self._library
        by_name: dict[str, list[Any]] = {}
        for one in self._overloads:
            takes = [getattr(cel.Type, name) for name in one.takes]
            gives = getattr(cel.Type, one.gives)
            id = " ".join([one.name, *one.takes])
            overload = cel.Overload(id, gives, takes, is_member=one.is_member, impl=one.function)
            by_name.setdefault(one.name, []).append(overload)
        functions = [cel.FunctionDecl(name, overloads) for name, overloads in by_name.items()]
        return cel.NewEnv(extensions=[cel.CelExtension("goldsmith", functions=functions)])


def _reason(error: Exception) -> str:
    return str(error).splitlines()[0].rpartition(": ")[2]
