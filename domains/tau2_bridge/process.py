"""One helper process in τ²'s Python: starting it, asking it, and giving up on it."""

import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
import weakref
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO

from basics.errors import GoldsmithError, InputError
from basics.values import Json
from domains.tau2_bridge.helper.protocol import ANSWER_MARK
from domains.tau2_bridge.pythons import Python

TIMEOUT_VARIABLE = "GOLDSMITH_TAU2_TIMEOUT"
CALL_SECONDS = 30
START_SECONDS = 90
"""Importing τ² takes some seconds, and far longer the first time or on a busy machine."""
LOADING = "while loading the domain"
_LAST_WORDS_BYTES = 300
_START = Path(__file__).parent / "helper" / "start.py"
_VARIABLES = {
    # Without these, litellm downloads a price list as τ² imports it.
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_OFFLINE_MODE": "true",
    "LOGURU_LEVEL": "ERROR",
    # These give the same results on every machine.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "TZ": "UTC",
}


class HelperFailed(GoldsmithError):
    """The helper could not do what it was asked. The message is a sentence that names its Python."""


class HelperProcess:
    """A helper process answers one request at a time, so a caller with several threads must hold a lock."""

    def __init__(self, python: Python, clock: datetime) -> None:
        self._path = python.path
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [python.path, "-S", str(_START), clock.isoformat()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env={**os.environ, **python.variables, **_VARIABLES},
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise HelperFailed(f"The Python {python.path} can't be run ({error.strerror}).") from None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        # The pipes are used on a thread, because neither a read nor a write can time out on every system.
        threading.Thread(target=_relay, args=(self._process, self._requests, self._answers), daemon=True).start()
        self.close = weakref.finalize(self, _stop, self._process, self._requests, self._log, os.getpid())
        """Calling this ends the process. So does dropping this object, or Goldsmith's own exit."""

    @property
    def is_running(self) -> bool:
        """Return whether the process is still there to be asked."""
        return self.close.alive and self._process.poll() is None

    def ask(self, action: str, during: str, seconds: float = START_SECONDS, **arguments: Json) -> Json:
        """Return the answer to a request. `during` words it for an error, as in "while loading the domain".

        Raises `HelperFailed`. A process that dies or hangs is closed, and can't be asked again.
        """
        seconds = _chosen_timeout() or seconds
        self._requests.put(json.dumps({"action": action, **arguments}).encode() + b"\n")
        try:
            line = self._answers.get(timeout=seconds)
        except queue.Empty:
            self.close()
            problem = f"The Python {self._path} gave no answer in {seconds:g} seconds {during}, and was stopped."
            raise HelperFailed(f"{problem} If it needs longer, set {TIMEOUT_VARIABLE} to more seconds.") from None
        except BaseException:
            # After an interruption, this request's answer would be taken for the next one's.
            self.close()
            raise
        if line is None:
            raise HelperFailed(self._how_it_ended(during))
        answer = json.loads(line)
        if "problem" in answer:
            raise HelperFailed(f"The Python {self._path} failed {during}. {answer['problem'].rstrip('.')}.")
        return answer["value"]

    def _how_it_ended(self, during: str) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=1)
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LAST_WORDS_BYTES))
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        self.close()
        ended = f"The Python {self._path} ended with status {self._process.returncode} {during}."
        return f"{ended} Its last words were “{lines[-1]}”." if lines else ended


def _chosen_timeout() -> float | None:
    text = os.environ.get(TIMEOUT_VARIABLE)
    if not text:
        return None
    with suppress(ValueError):
        if 0 < float(text) <= threading.TIMEOUT_MAX:
            return float(text)
    raise InputError(f"{TIMEOUT_VARIABLE} is “{text}”.", "Set it to a number of seconds above 0.")


def _relay(
    process: "subprocess.Popen[bytes]",
    requests: "queue.SimpleQueue[bytes | None]",
    answers: "queue.SimpleQueue[bytes | None]",
) -> None:
    """Write each request and read its answer. None, in either queue, is the end."""
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdin, process.stdout:
        for request in iter(requests.get, None):
            process.stdin.write(request)
            process.stdin.flush()
            answer = next((line for line in process.stdout if line.startswith(ANSWER_MARK)), b"")
            if not answer.endswith(b"\n"):
                break
            answers.put(answer.removeprefix(ANSWER_MARK))
    answers.put(None)


def _stop(
    process: "subprocess.Popen[bytes]", requests: "queue.SimpleQueue[bytes | None]", log: IO[bytes], owner: int
) -> None:
    # A forked worker inherits this object, but the process is still its parent's.
    if os.getpid() == owner:
        requests.put(None)
        if hasattr(os, "killpg") and process.poll() is None:
            # Its group also holds the real Python, where the one that was named is a launcher script.
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        log.close()
