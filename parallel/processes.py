"""A pool of local processes.

`ProcessPoolExecutor` would not do: one death ends all its processes' work, and each runs one call at a time, where
trials, which mostly wait for a model, need many.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any


class Processes(Executor):
    """A process that dies fails its own calls with `BrokenExecutor`, and is replaced. All end when their parent does.

    With `fork` they start at once and share what is loaded. It is only for a parent with no threads and no database.
    """

    def __init__(self, processes: int, threads: int = 1, fork: bool = False) -> None:
        self._size, self._threads, self._fork = processes, threads, fork
        self._members: list[_Member] = []
        self._lock, self._numbers = threading.Lock(), count()

    def submit(self, call: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        with self._lock:
            self._fill()
            return min(self._members, key=lambda member: len(member.calls)).send(
                (next(self._numbers), call, arguments, named)
            )

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Abandons the calls under way."""
        for member in self._members:
            member.end()

    def _fill(self) -> None:
        self._members = [member for member in self._members if member.alive]
        old = len(self._members)
        if self._fork:
            gc.freeze()  # A collection in a child would copy every page that it looks at.
        while len(self._members) < self._size:
            inherited = [member.pipe for member in self._members] if self._fork else None
            self._members.append(_Member(self._threads, inherited))
        self._fork = False
        for member in self._members[old:]:
            member.listener.start()


class _Member:
    def __init__(self, threads: int, inherited: list[Connection] | None) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        context: Any = multiprocessing.get_context("spawn" if inherited is None else "fork")
        to_close = [] if inherited is None else [*inherited, self.pipe]
        self._process = context.Process(target=_serve, args=(theirs, threads, to_close), daemon=True)
        self._process.start()
        theirs.close()
        self.calls: dict[int, Future[Any]] = {}
        self.alive, self._lock = True, threading.Lock()
        self.listener = threading.Thread(target=self._listen, daemon=True)

    def send(self, message: tuple[Any, ...]) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        with self._lock:
            if not self.alive:
                future.set_exception(BrokenExecutor())
                return future
            self.calls[message[0]] = future
        with suppress(OSError):  # It has just died, and the listener will say so.
            self.pipe.send(message)
        return future

    def end(self) -> None:
        with suppress(OSError):
            self.pipe.send(None)
        self.listener.join(5)
        self._process.kill()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                number, result, error = self.pipe.recv()
                future = self.calls.pop(number)
                future.set_exception(error) if error else future.set_result(result)
        with self._lock:
            self.alive = False
        for future in self.calls.values():
            future.set_exception(BrokenExecutor())
        self._process.join()


def _serve(pipe: Connection, threads: int, to_close: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in to_close:
        other.close()
    sending, calls = threading.Lock(), SimpleQueue[tuple[Any, ...]]()

    def answer() -> None:
        try:
            while True:
                number, call, arguments, named = calls.get()
                try:
                    reply: tuple[int, Any, Exception | None] = (number, call(*arguments, **named), None)
                except Exception as error:
                    reply = (number, None, error)
                with sending:
                    pipe.send(reply)
        finally:
            os._exit(1)  # After `sys.exit` in a tool, say. Silence would leave the parent waiting for ever.

    for _ in range(threads):
        threading.Thread(target=answer, daemon=True).start()
    with suppress(EOFError, OSError):
        while message := pipe.recv():
            calls.put(message)
