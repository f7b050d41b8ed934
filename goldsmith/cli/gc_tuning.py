"""Tuning the garbage collector for commands that run through many tasks, and for the server."""

import atexit
import gc


def collect_seldom() -> None:
    """By default it walks the loaded data again and again, and once more at exit, to find next to nothing."""
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)


def collect_seldom_while_serving() -> None:
    """A server runs for weeks, so it must still collect everything now and then."""
    gc.set_threshold(50_000, 10, 10)
