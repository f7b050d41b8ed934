"""The helper's loop: reading each request, and writing its answer."""

import json
import os
import queue
import threading
import warnings
from typing import IO, Any

from .protocol import ANSWER_MARK


def serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    """Answer requests one at a time. The process ends when its input does, even in the middle of a call."""
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        for line in requests:
            waiting.put(line)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    warnings.simplefilter("ignore")
    session = None
    while True:
        request = json.loads(waiting.get())
        try:
            session = session or _new_session()
            answer = {"value": getattr(session, request.pop("action"))(**request)}
        except Exception as error:
            answer = {"problem": str(error) if type(error) is RuntimeError else f"{type(error).__name__}: {error}"}
        answers.write(b"\n" + ANSWER_MARK + json.dumps(answer).encode() + b"\n")
        answers.flush()


def _new_session() -> Any:
    try:
        from .session import Session
    except ImportError as error:
        raise RuntimeError(f"τ²-bench can't be imported in this Python ({error})") from None
    return Session()
