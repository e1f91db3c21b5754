"""Stopping a thread's long search. Ctrl-C reaches only the main thread, and Python waits for the others."""

import threading

from golfsolve.errors import GolfError

_thread = threading.local()


def cancel_on(event: threading.Event) -> None:
    """Make this thread's searches give up once `event` is set."""
    _thread.cancelled = event


def check_cancelled() -> None:
    """Raise GolfError if nobody wants this thread's answer any more. Call it between calls of a kernel."""
    if hasattr(_thread, "cancelled") and _thread.cancelled.is_set():
        raise GolfError("the search was cancelled")
