"""Another program, run on a fixed input, watched, and never left behind.

Its three streams are temporary files: no pipe can fill up, and no stray grandchild can hold one open.
"""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

_POLL_SECONDS = 0.02
_MOST_ERROR_BYTES = 1 << 28
_ERROR_BYTES_KEPT, _ERROR_LINES_KEPT = 3000, 25
_FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


class Limits(NamedTuple):
    """A program is stopped if it writes over `most_bytes`, or makes no progress for `timeout` seconds."""

    most_bytes: int
    timeout: float
    answers: int
    """How many lines it owes. Blank lines, and any after these, are no progress."""
    is_answer: Callable[[bytes], bool]
    """Whether a line is of the kind that it owes."""


class Outcome(NamedTuple):
    """What a program did."""

    output: bytes
    last_errors: list[str]
    """The end of its standard error, fit to print."""
    failure: str
    """How it ended, such as `exited with status 1`. Empty if it ended well."""
    seconds: float


@contextmanager
def running(
    arguments: list[str], environment: Mapping[str, str], input: bytes, limits: Limits
) -> Iterator[Callable[[], Outcome]]:
    """Start a program, and give a function that waits for it. It ends with the block or this process."""
    with ExitStack() as stack:
        given, err = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))
        out, reader = stack.enter_context(_file_opened_twice())
        given.write(input)
        given.seek(0)
        process = subprocess.Popen(
            arguments, env=environment, stdin=given, stdout=out, stderr=err, start_new_session=True
        )
        child = _Child(process, reader, err, limits)
        stack.callback(child.end)
        stack.enter_context(_before_this_process_ends(child.kill))
        child.watch()
        yield child.outcome


@contextmanager
def _file_opened_twice() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """A temporary file to write, and the same to read meanwhile, each at a position of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "output")
        with path.open("wb") as writer, path.open("rb") as reader:
            shutil.rmtree(folder, ignore_errors=True)  # Now, where the system allows: a kill leaves nothing.
            yield writer, reader


class _Child:
    def __init__(
        self, process: "subprocess.Popen[bytes]", out: IO[bytes], err: IO[bytes], limits: Limits
    ) -> None:
        self._process, self._out, self._err, self._limits = process, out, err, limits
        self._owed, self._line_so_far = limits.answers, b""
        self._watcher: threading.Thread | None = None
        self._killed = False

    def watch(self) -> None:
        """Enforce the program's limits from another thread, so that the caller can work meanwhile."""
        watcher = threading.Thread(target=self._watch, daemon=True)
        try:
            watcher.start()
        except RuntimeError:  # The system has no thread to spare.
            self._watch()
        else:
            self._watcher = watcher

    def outcome(self) -> Outcome:
        self._join()
        self._out.seek(0)
        return Outcome(
            self._out.read(self._output_size), _last_lines(self._err), self._failure, self._seconds
        )

    def kill(self) -> None:
        """Kill the program and all that it started. Only once: its number may then go to another."""
        if self._killed:
            return
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            elif self._process.poll() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
        self._process.kill()
        self._killed = True

    def end(self) -> None:
        self.kill()
        if not sys.is_finalizing():  # By then the watcher is frozen, perhaps with the process's lock.
            self._join()
            self._process.wait()

    def _join(self) -> None:
        while self._watcher and self._watcher.is_alive():
            self._watcher.join(0.5)  # Ctrl-C does not break an endless wait on Windows.

    def _watch(self) -> None:
        started = time.monotonic()
        self._failure = self._wait()
        self.kill()
        self._seconds = time.monotonic() - started
        self._output_size = min(_size(self._out), self._limits.most_bytes)

    def _wait(self) -> str:
        most_bytes, timeout = self._limits.most_bytes, self._limits.timeout
        deadline = time.monotonic() + timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_POLL_SECONDS)
            status, size = self._process.returncode, _size(self._out)
            if size > most_bytes or _size(self._err) > _MOST_ERROR_BYTES:
                return "wrote far too much"
            if status:
                return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            if status == 0:
                return ""
            if self._has_answered(size):
                deadline = time.monotonic() + timeout
            elif time.monotonic() > deadline:
                return f"stalled for {timeout:g} s"

    def _has_answered(self, size: int) -> bool:
        """Whether a line that it owes has come since the last look. Only the newest is tested, for speed."""
        *lines, self._line_so_far = (self._line_so_far + self._out.read(size - self._out.tell())).split(b"\n")
        lines = [line for line in lines if line.strip()][: self._owed]
        self._owed -= len(lines)
        return bool(lines) and self._limits.is_answer(lines[-1])


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _last_lines(file: IO[bytes]) -> list[str]:
    file.seek(max(_size(file) - _ERROR_BYTES_KEPT, 0))
    lines = file.read(_ERROR_BYTES_KEPT).decode(errors="replace").expandtabs(4).splitlines()
    return ["".join(filter(str.isprintable, line)) for line in lines if line.strip()][-_ERROR_LINES_KEPT:]


@contextmanager
def _before_this_process_ends(action: Callable[[], None]) -> Iterator[None]:
    """While the block lasts, an exit or a fatal signal runs `action` first."""

    def handle(number: int, _: object) -> None:
        action()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def swap_handlers(old: object, new: Callable[[int, object], None] | signal.Handlers) -> None:
        with suppress(ValueError):  # Only the main thread may.
            for number in _FATAL_SIGNALS:
                if signal.getsignal(number) == old:
                    signal.signal(number, new)

    atexit.register(action)
    swap_handlers(signal.SIG_DFL, handle)
    try:
        yield
    finally:
        swap_handlers(handle, signal.SIG_DFL)
        atexit.unregister(action)
