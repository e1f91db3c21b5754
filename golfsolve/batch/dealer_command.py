"""A game's own dealing program as a dealer.

The program may hold back its output until its input ends, so it is run afresh for each block of seeds.
Its three streams are temporary files: no pipe can fill up, and no stray grandchild can hold one open.
"""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, SupportsFloat

from golfsolve.arguments import whole_seed
from golfsolve.errors import GolfError, InputError
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_FUNCTION
from golfsolve.messages import counted, quoted

DEFAULT_TIMEOUT = 30.0

_FIRST_BLOCK, _LARGEST_BLOCK, _MOST_GROWTH = 128, 32768, 8
_POLL_SECONDS = 0.02
_BYTES_FOR_EACH_SEED, _SPARE_BYTES = 1024, 1 << 16
_MOST_ERROR_BYTES = 1 << 28
_ERROR_BYTES_SHOWN, _ERROR_LINES_SHOWN = 2000, 12


class DealerCommand:
    """A program that reads seeds, one a line, and writes a card string for each.

    `command` is a command line, which no shell sees, or a list of arguments. The program is stopped if it
    writes nothing for `timeout` seconds.
    """

    label = FROM_FUNCTION
    scan_seeds = range(2**31)
    """The seeds to scan when none are given: those that fit a signed 32-bit integer."""

    def __init__(
        self, command: str | Sequence[str | os.PathLike[str]], timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        if not isinstance(timeout, SupportsFloat) or isinstance(timeout, bool) or not float(timeout) > 0:
            raise InputError(f"the dealer's timeout must be a number of seconds above 0, not {timeout!r}")
        self._arguments = _split(command)
        self._timeout = float(timeout)
        self.block_size = _FIRST_BLOCK
        """How many seeds to pass to `deal_all`. It grows while the program stays well within its timeout."""

    def __repr__(self) -> str:
        return f"DealerCommand({shlex.join(self._arguments)!r})"

    def __call__(self, seed: int) -> Deal:
        return self.deal(seed)

    def check_seed(self, seed: int) -> None:
        """Only the program knows which seeds it takes."""

    def deal(self, seed: int) -> Deal:
        """The deal for `seed`, from a run of its own."""
        return self.deal_all([whole_seed(seed)])[0]

    def deal_all(self, seeds: Sequence[int]) -> list[Deal]:
        """The deals from one run. It is all or none, since a lost line shifts every later one."""
        if not seeds:
            return []
        started = time.monotonic()
        most_bytes = _BYTES_FOR_EACH_SEED * len(seeds) + _SPARE_BYTES
        try:
            with (
                tempfile.TemporaryFile() as given,
                tempfile.TemporaryFile() as out,
                tempfile.TemporaryFile() as err,
            ):
                given.write("".join(f"{seed}\n" for seed in seeds).encode())
                given.seek(0)
                with _running(self._arguments, given, out, err) as process:
                    ending = self._wait(process, out, err, most_bytes)
                out.seek(0)
                output, complaint = out.read(most_bytes), _last_lines(err)
        except OSError as error:
            raise self._error(f"cannot be run for seed {seeds[0]}: {error.strerror or error}") from None
        try:
            deals = _read_deals(output, seeds, ending)
        except InputError as error:
            raise self._error(f"{error}{complaint}") from None
        growth = min(self._timeout / 4 / max(time.monotonic() - started, 1e-3), _MOST_GROWTH)
        self.block_size = min(max(int(len(seeds) * growth), _FIRST_BLOCK), _LARGEST_BLOCK)
        return deals

    def _wait(
        self, process: "subprocess.Popen[bytes]", out: IO[bytes], err: IO[bytes], most_bytes: int
    ) -> str:
        """How the program ended, if not well."""
        written, deadline = 0, time.monotonic() + self._timeout
        while process.poll() is None:
            if _size(out) > most_bytes or _size(err) > _MOST_ERROR_BYTES:
                break
            if _size(out) > written:
                written, deadline = _size(out), time.monotonic() + self._timeout
            if time.monotonic() > deadline:
                return f"stalled for {self._timeout:g} s (--dealer-timeout sets the limit)"
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
        if (status := process.returncode) is None or _size(out) > most_bytes:
            return "wrote far too much"
        return (
            f"was killed by signal {-status}"
            if status < 0
            else f"exited with status {status}"
            if status
            else ""
        )

    def _error(self, cause: str) -> GolfError:
        # Not an InputError, which --skip-invalid would skip and `bank verify` would blame on the bank.
        return GolfError(f"the dealer command `{shlex.join(self._arguments)}` {cause}")


def _split(command: object) -> list[str]:
    if isinstance(command, str):
        try:
            # A backslash in a Windows path is no escape.
            command = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
        except ValueError as error:
            raise InputError(f"cannot read the dealer command: {str(error).lower()}") from None
    if not isinstance(command, Sequence) or not all(isinstance(part, str | os.PathLike) for part in command):
        raise InputError("the dealer command must be a string, or a list of strings")
    arguments = list(map(os.fspath, command))
    if not arguments or not arguments[0] or "\0" in "".join(arguments):
        raise InputError("the dealer command names no program")
    return arguments


def _read_deals(output: bytes, seeds: Sequence[int], ending: str) -> list[Deal]:
    """Raises InputError with the rest of a sentence about the program."""
    lines = output.decode("utf-8-sig", "replace").split("\n")
    if ending:
        lines.pop()  # It may be torn.
    lines = [line for line in lines if line.strip()]
    deals = []
    for seed, line in zip(seeds, lines, strict=False):
        try:
            deals.append(parse_deal(line))
        except InputError as error:
            also = f". It then {ending}" if ending else ""
            raise InputError(
                f"wrote {quoted(line)} for seed {seed}, which is no deal: {error}{also}"
            ) from None
    if len(lines) > len(seeds):
        raise InputError(
            f"wrote too many lines for {counted(len(seeds), 'seed')}: "
            f"{quoted(lines[len(seeds)])} follows the line for the last, seed {seeds[-1]}"
        )
    if len(lines) < len(seeds):
        raise InputError(
            f"{ending or 'ended too soon'}, with {counted(len(lines), 'line')} written for "
            f"{counted(len(seeds), 'seed')} and none for seed {seeds[len(lines)]}"
        )
    if ending:
        raise InputError(f"{ending}, after the line for its last seed, {seeds[-1]}")
    return deals


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _last_lines(file: IO[bytes]) -> str:
    file.seek(max(_size(file) - _ERROR_BYTES_SHOWN, 0))
    lines = file.read(_ERROR_BYTES_SHOWN).decode(errors="replace").expandtabs(4).strip().splitlines()
    shown = "".join(f"\n  {''.join(filter(str.isprintable, line))}" for line in lines[-_ERROR_LINES_SHOWN:])
    return f". Its standard error ends:{shown}" if shown else ""


@contextmanager
def _running(
    arguments: list[str], given: IO[bytes], out: IO[bytes], err: IO[bytes]
) -> Iterator["subprocess.Popen[bytes]"]:
    """The program, in a process group of its own that ends with this block, or with this process."""
    process = subprocess.Popen(arguments, stdin=given, stdout=out, stderr=err, start_new_session=True)

    def end_both(number: int, _: object) -> None:
        _kill_tree(process)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    fatal = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
    may_handle = threading.current_thread() is threading.main_thread()
    handled = [number for number in fatal if may_handle and signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, end_both)
        yield process
    finally:
        _kill_tree(process)
        process.wait()
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _kill_tree(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
