"""The progress of long work, on standard error: a bar on a terminal, and plain lines in a log file.

Most commands end before they have any to show, so tqdm is imported only then.
"""

import math
import sys
import threading
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Any, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

_DELAY, _BAR_INTERVAL, _LONGEST_LINE_INTERVAL = 1.0, 0.2, 60.0


class Progress:
    """A count of the work done, with the few methods of a tqdm bar that golfsolve uses."""

    def __init__(self, shown: bool, label: str, total: int | None, done: int, unit: str | None) -> None:
        self.n: float = done
        self._postfix, self._has_unit = "", unit is not None
        self._style: dict[str, Any] = {
            "total": total,
            "initial": done,
            "unit": f" {unit}",
            "unit_scale": total is None or total > 100_000,
        }
        self._label, self._started = label, monotonic()
        self._due = self._started + _DELAY if shown else math.inf
        self._lock = threading.Lock()
        self._bar: tqdm[NoReturn] | None = None
        self._has_lines = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._draw_bar().close()
        elif self._has_lines:
            self._write_line()

    def set_postfix_str(self, text: str, refresh: bool = False) -> None:
        """Show `text` after the counts, from the next update on."""
        self._postfix = text

    def update(self, count: float = 1) -> None:
        """Add to the work done. Any thread may."""
        with self._lock:
            self.n += count
            if (now := monotonic()) < self._due:
                return
            if sys.stderr.isatty():
                self._draw_bar()
                self._due = now + _BAR_INTERVAL
            else:
                self._write_line()
                self._due = now + min(2 * (now - self._started), _LONGEST_LINE_INTERVAL)

    def _draw_bar(self) -> "tqdm[NoReturn]":
        if self._bar is None:
            from tqdm import tqdm

            class Bar(tqdm):  # type: ignore[type-arg]
                monitor_interval = 0  # Its watchdog thread is one more that the system could refuse.

            shape = None if self._has_unit else "{l_bar}{bar}| [{elapsed}<{remaining}]"
            pace: dict[str, Any] = {"mininterval": 0, "miniters": 0, "smoothing": 0.2}
            self._bar = Bar(desc=self._label, bar_format=shape, dynamic_ncols=True, **pace, **self._style)
            self._bar.start_t = self._bar.last_print_t = self._bar.start_t - (monotonic() - self._started)
        self._bar.set_postfix_str(self._postfix, refresh=False)
        self._bar.update(self.n - self._bar.n)
        return self._bar

    def _write_line(self) -> None:
        from tqdm import tqdm

        line = tqdm.format_meter(
            self.n,
            elapsed=monotonic() - self._started,
            ncols=0 if self._has_unit else None,  # 0 gives the figures with no bar.
            prefix=self._label,
            postfix=self._postfix,
            bar_format=None if self._has_unit else "{desc}: {percentage:.0f}% [{elapsed}<{remaining}]",
            **self._style,
        )
        self._has_lines = True
        with suppress(OSError):  # A log that is full or gone must not stop the work.
            print(line, file=sys.stderr, flush=True)


def progress_bar(
    shown: bool, label: str, total: int | None, done: int = 0, step: int = 1, unit: str | None = "deals"
) -> Progress:
    """Progress that appears after a second.

    Work that is over in one `step` has none to show. With no `unit`, it shows no counts.
    """
    shown = shown and sys.stderr is not None and (total is None or total > step)
    return Progress(shown, label, total, done, unit)
