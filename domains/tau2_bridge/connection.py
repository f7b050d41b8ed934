"""Making calls in a wrapped domain, from any thread, through one helper process that is started when first needed."""

import os
import threading
import time
from dataclasses import asdict
from datetime import datetime
from functools import lru_cache
from weakref import WeakKeyDictionary

from basics.errors import InputError
from basics.values import Json, freeze, sorted_json
from domains.kit.state import Base
from domains.kit.tool_errors import DomainUnavailable
from domains.tau2_bridge.process import CALL_SECONDS, LOADING, HelperFailed, HelperProcess
from domains.tau2_bridge.pythons import python_for
from domains.tau2_bridge.wrapping import Wrapping, data_digest

_ANSWERS_KEPT = 4096
"""The checks make the same few calls many times over, and a call after the same history has the same answer."""
_SECONDS_BEFORE_RETRY = 10
"""A helper that could not start is not tried again for each task of a run."""
_CONNECT = "goldsmith domain connect FOLDER --python PATH"


class Connection:
    """A connection is the way to one τ² domain at one clock. A helper that dies is replaced at the next call."""

    def __init__(self, wrapping: Wrapping, clock: datetime) -> None:
        self._wrapping, self._clock = wrapping, clock
        self._lock = threading.Lock()
        self._helper: HelperProcess | None = None
        self._data_sent: set[str] = set()
        self._data_keys: WeakKeyDictionary[Base, str] = WeakKeyDictionary()
        self._failed_start: tuple[float, DomainUnavailable] | None = None
        self.call = lru_cache(maxsize=_ANSWERS_KEPT)(self._call)

    def adopt(self, helper: HelperProcess) -> None:
        """Use a helper that is running already, and so spare the start of another."""
        with self._lock:
            self._open(helper)
            self._failed_start = None

    def close(self) -> None:
        """End the helper, if there is one."""
        with self._lock:
            if self._helper:
                self._helper.close()

    def _call(self, base: Base, history: tuple[str, ...], step: str, tool: str) -> Json:
        """Return the helper's answer to a step, taken on this data after this history. Raises `DomainUnavailable`."""
        with self._lock:
            helper = self._running_helper()
            if base not in self._data_keys:
                self._data_keys[base] = data_digest(base.tables)
            key = self._data_keys[base]
            try:
                if key not in self._data_sent:
                    helper.ask("use_data", "while taking the data", key=key, tables=base.tables)
                    self._data_sent.add(key)
                during = f"during a call to {tool}"
                return freeze(helper.ask("call", during, CALL_SECONDS, data=key, history=history, step=step))
            except HelperFailed as error:
                helper.close()
                raise self._unavailable(str(error), "Try again, or ask the domain's owner to mend it.") from None

    def _running_helper(self) -> HelperProcess:
        if self._helper and self._helper.is_running:
            return self._helper
        if self._failed_start and time.monotonic() < self._failed_start[0] + _SECONDS_BEFORE_RETRY:
            raise self._failed_start[1].with_traceback(None)
        try:
            return self._start()
        except DomainUnavailable as error:
            self._failed_start = (time.monotonic(), error)
            raise

    def _start(self) -> HelperProcess:
        fix = f"Name a Python that has this domain: {_CONNECT}"
        try:
            if python := python_for(self._wrapping):
                return self._open(HelperProcess(python, self._clock))
        except DomainUnavailable:
            raise
        except HelperFailed as error:
            raise self._unavailable(str(error), fix) from None
        except InputError as error:
            raise self._unavailable(str(error), "") from None
        raise self._unavailable("No Python has been named for it on this machine.", fix)

    def _open(self, helper: HelperProcess) -> HelperProcess:
        wrapping = self._wrapping
        layouts = {side: asdict(layout) for side, layout in wrapping.layouts.items()}
        try:
            code = helper.ask("open", LOADING, name=wrapping.name, options=wrapping.options, layouts=layouts)
            if code != wrapping.code:
                fix = f"To use the code as it is now, run: {_CONNECT}"
                raise self._unavailable("Its code there is not the code that was wrapped.", fix)
        except BaseException:
            helper.close()
            raise
        self._helper, self._data_sent = helper, set()
        return helper

    def _unavailable(self, problem: str, fix: str) -> DomainUnavailable:
        return DomainUnavailable(f"τ²-bench's domain {self._wrapping.name} can't be run. {problem}", fix)


_connections: dict[tuple[object, ...], Connection] = {}


def connection_to(wrapping: Wrapping, clock: datetime) -> Connection:
    """Return this process's connection to a domain. Every copy of the domain shares it."""
    # A forked worker has its own id, and so never uses its parent's pipes or locks.
    key = (os.getpid(), wrapping.name, wrapping.code, wrapping.data, sorted_json(wrapping.options), clock)
    return _connections.get(key) or _connections.setdefault(key, Connection(wrapping, clock))


def close_connections() -> None:
    """End this process's helpers and forget their answers, so that the next call looks for its Python afresh."""
    for key in list(_connections):
        if key[0] == os.getpid():
            _connections.pop(key).close()
