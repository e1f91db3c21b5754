"""What this machine has to work with: cores and memory."""

import os

from golfsolve.arguments import whole_number

MOST_JOBS = 1024
DEFAULT_MEMORY = 10  # Gigabytes for the exact odds. No opening can need more.


def usable_cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(jobs: object) -> int:
    """The threads that a caller's `jobs` asks for. None is one for each usable core."""
    return usable_cores() if jobs is None else whole_number(jobs, "jobs", 1, MOST_JOBS)


def physical_gigabytes() -> float | None:
    """The machine's memory, or None on a system that does not say."""
    try:
        pages = os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, OSError, ValueError):
        return None
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e9 if pages > 0 else None
