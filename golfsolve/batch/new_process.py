"""Calling a user's function in a new Python process, to see whether its results depend on the process."""

import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import cloudpickle

_TIMEOUT = 30  # Seconds.
# The results go to a file, since the function may print.
_SCRIPT = """
import pathlib, pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
function, seeds = pickle.load(sys.stdin.buffer)
pathlib.Path(sys.argv[1]).write_bytes(pickle.dumps([function(seed) for seed in seeds]))
"""


def results_in_a_new_process(function: Callable[[int], str], seeds: Sequence[int]) -> list[str] | None:
    """None if the function cannot run there, as when it holds a lock or an open connection."""
    if getattr(sys, "frozen", False):  # The executable is then the user's application, and not Python.
        return None
    try:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "results")
            work = pickle.dumps(sys.path) + cloudpickle.dumps((function, seeds))
            command = [sys.executable, "-c", _SCRIPT, str(output)]
            subprocess.run(command, input=work, capture_output=True, timeout=_TIMEOUT, check=True)
            return list(pickle.loads(output.read_bytes()))
    except Exception:  # Pickling runs the user's code, which may raise anything.
        return None
