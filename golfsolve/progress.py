"""The progress bar of long work."""

import sys
from typing import NoReturn

from tqdm import tqdm


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # Its watchdog thread is one more that the system could refuse.


def progress_bar(
    shown: bool, label: str, total: int | None, done: int = 0, step: int = 1, unit: str | None = "deals"
) -> "tqdm[NoReturn]":
    """A bar on standard error that appears after a second. A log file gets fewer updates than a terminal.

    Work that is over in one `step` has no progress to show. With no `unit`, it shows no counts.
    """
    return _Bar(
        desc=label,
        total=total,
        initial=done,
        unit=f" {unit}",
        bar_format=None if unit else "{l_bar}{bar}| [{elapsed}<{remaining}]",
        unit_scale=total is None or total > 100_000,
        delay=1,
        mininterval=0.2 if sys.stderr and sys.stderr.isatty() else 2,
        smoothing=0.2,
        dynamic_ncols=True,
        disable=not shown or sys.stderr is None or (total is not None and total <= step),
    )
