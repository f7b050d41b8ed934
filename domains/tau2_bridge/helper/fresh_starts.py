"""Giving a domain a fresh start, quickly, however it was written.

A factory may read and validate large files, so its first environment is pickled and each later one is unpickled. A
domain may also keep state in its modules and classes, such as a counter of ids, which no factory has to put back. That
is noted once, and whatever has changed is put back for each start, so that no task depends on those before it.
"""

import io
import pickle
from collections.abc import Callable, Iterator
from enum import Enum
from types import ModuleType
from typing import Any, TypeAlias

from pydantic import BaseModel

from . import repeatability
from .describing import modules_of

Variable: TypeAlias = tuple[Any, str]
"""A variable is a module or a class, and a name in it."""

_IMMUTABLE = (str, bytes, int, float, tuple, frozenset, type(None))


def pickled(value: Any) -> bytes | None:
    """Return a value's pickle, or None if it can't have one."""
    try:
        return pickle.dumps(value)
    except Exception:
        return None


class FreshStarts:
    """This makes environments of one domain that are each as the first one was."""

    def __init__(self, factory: Callable[[], Any]) -> None:
        self._factory = factory
        first = self._from_factory()
        self._variables = [variable for module in modules_of(first) for variable in _variables_in(module)]
        self._first_values = self.variables()
        self._pickle: bytes | None = None
        try:
            self._pickle = self._pickled_environment(first)
            self._unpickled_environment()
        except Exception:
            self._pickle = None

    def variables(self) -> dict[Variable, bytes | None]:
        """Return the variables of the domain's modules and classes as they are now, pickled."""
        return {variable: pickled(_value_of(variable)) for variable in self._variables}

    def environment(self) -> Any:
        """Return a fresh environment. Any earlier one must not be used again."""
        for variable, now in self.variables().items():
            first = self._first_values[variable]
            if first is not None and now != first:
                _put_back(variable, pickle.loads(first))
        return self._unpickled_environment() if self._pickle else self._from_factory()

    def _from_factory(self) -> Any:
        with repeatability.seeded("start"):
            return self._factory()

    def _pickled_environment(self, environment: Any) -> bytes:
        # An object that the environment shares with a module must stay shared, so only its number is written.
        shared = {}
        for number, variable in enumerate(self._variables):
            if not isinstance(_value_of(variable), _IMMUTABLE):
                shared[id(_value_of(variable))] = number

        class Pickler(pickle.Pickler):
            def persistent_id(self, value: Any) -> int | None:
                return shared.get(id(value))

        stream = io.BytesIO()
        Pickler(stream).dump(environment)
        return stream.getvalue()

    def _unpickled_environment(self) -> Any:
        variables = self._variables

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, number: int) -> Any:
                return _value_of(variables[number])

        return Unpickler(io.BytesIO(self._pickle or b"")).load()


def _variables_in(holder: Any) -> Iterator[Variable]:
    for name, value in vars(holder).items():
        if name.startswith("__") or isinstance(value, ModuleType | property | classmethod):
            continue
        if isinstance(value, type):
            is_defined_here = isinstance(holder, ModuleType) and value.__module__ == holder.__name__
            if is_defined_here and not issubclass(value, BaseModel | Enum):
                yield from _variables_in(value)
        elif not callable(value) and pickled(value) is not None:
            yield holder, name


def _value_of(variable: Variable) -> Any:
    holder, name = variable
    return vars(holder).get(name)


def _put_back(variable: Variable, first: Any) -> None:
    """Give a variable its first value. A container is refilled, since others may hold it too."""
    now = _value_of(variable)
    if isinstance(now, list) and isinstance(first, list):
        now[:] = first
    elif isinstance(now, dict | set) and type(now) is type(first):
        now.clear()
        now.update(first)
    else:
        setattr(*variable, first)
