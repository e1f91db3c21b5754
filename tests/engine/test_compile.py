"""The compile policy, each time in fresh processes with caches of their own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import golfsolve

from helpers import start

pytestmark = pytest.mark.slow

# The smallest kernel that calls a step in another file.
PROBE = """
import logging
import golfsolve
from golfsolve.bench.baseline import classify_plainly
from golfsolve.engine.board import boards_of
logging.basicConfig(level=logging.INFO)
print(classify_plainly(boards_of([golfsolve.check(1, dealer="pysol")]), golfsolve.Rules(draw="stuck")))
"""


@pytest.fixture
def copy(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__", "static")
    return shutil.copytree(Path(golfsolve.__file__).parent, tmp_path / "golfsolve", ignore=ignore)


def probe(copy, **variables):
    """The kernel's answer, and whether it had to be compiled."""
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    done = subprocess.run(
        [sys.executable, "-c", PROBE],
        cwd=copy.parent,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip(), "compiling" in done.stderr


def test_an_edit_to_a_callee_in_another_file_is_never_missed(copy):
    assert probe(copy) == ("[False]", True)
    assert probe(copy) == ("[False]", False)
    board = copy / "engine" / "board.py"
    board.write_text(board.read_text().replace("return layout, cards", "return EMPTY_LAYOUT, cards"))
    assert probe(copy) == ("[True]", True)


def test_a_damaged_cache_is_mended(copy):
    probe(copy)
    files = list(copy.rglob("*.nb[ic]"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:20])
    assert probe(copy) == ("[False]", True)
    assert probe(copy) == ("[False]", False)


def test_it_runs_with_no_writable_cache_folder(copy):
    # A file where each folder should be stops even the superuser.
    blocker = copy / "bench" / "__pycache__"
    blocker.touch()
    assert probe(copy, HOME=str(blocker), XDG_CACHE_HOME=str(blocker)) == ("[False]", True)
    assert not list(copy.rglob("*.nbi"))


def test_two_first_runs_at_once_compile_only_what_they_need(tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}

    def classify():
        return start("classify", "1-2", "--dealer", "pysol", env=environment)

    first_runs = [process.communicate() for process in [classify(), classify()]]
    assert [output for output, _ in first_runs] == ["id,winnable\n1,false\n2,true\n"] * 2
    assert max(messages.count("Compiling") for _, messages in first_runs) == 1
    compiled = sorted(index.name.split(".")[0] for index in tmp_path.rglob("*.nbi"))
    assert compiled == ["dealing", "dealing", "meet"]  # One generator, the shuffle, and one search.
    assert "Compiling" not in classify().communicate()[1]


def run_python(program, **variables):
    command = [sys.executable, "-c", program] if isinstance(program, str) else [sys.executable, program]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


# Each overrun stays inside `memory`, so it is harmless when nothing checks it.
OVERRUNS = """
import numpy as np
from golfsolve.engine.runtime.compile import Kernel, step
from golfsolve.engine.runtime.pointers import load, local_like, pointer, store

@step
def touch(array, way, index):
    base = pointer(array)
    if way == 0:
        base[0] = base[index]
    elif way == 1:
        base[index] = 1
    elif way == 2:
        store(base, 0, load(base, index, 4))
    elif way == 3:
        store(base, index, load(base, 0, 4))
    elif way == 4:
        array[index] = 1
    else:
        local_like(base, 10)[index] = 1

def overrun(array, way, index):
    touch(array, way, index)

overrun.__module__ = "golfsolve.engine.runtime.pointers"
kernel, memory = Kernel(overrun), np.zeros(64, np.int64)
for way, indexes in enumerate([(9, 10, -1), (9, 10, -1), (1, 2, -1), (1, 2, -1), (9, 10), (9, 10)]):
    for index in indexes:
        try:
            kernel(memory[16:26], way, index)
            print(end=".")
        except IndexError as error:
            print(end="!" if way == 4 or "touch" in str(error) else "?")
"""


def test_the_checked_mode_catches_each_kind_of_overrun_and_has_its_own_cache(tmp_path):
    program = tmp_path / "overruns.py"
    program.write_text(OVERRUNS)
    cache = str(tmp_path / "cache")
    assert run_python(program, NUMBA_CACHE_DIR=cache, GOLFSOLVE_CHECK_BOUNDS="0") == "." * 16
    assert run_python(program, NUMBA_CACHE_DIR=cache, GOLFSOLVE_CHECK_BOUNDS="1") == ".!!.!!.!!.!!.!.!"
    assert len(list(tmp_path.rglob("*.nbi"))) == 2


FORK = """
import os, signal, sys, threading, time
import golfsolve.engine.runtime.forking
import logging

def first_call():
    from golfsolve.bench.baseline import classify_plainly
    from golfsolve.engine.board import boards_of
    return classify_plainly(boards_of([golfsolve.check(1, dealer="pysol")]), golfsolve.Rules(draw="stuck"))

compiling = threading.Event()
logging.getLogger("golfsolve.compile").setLevel(logging.INFO)
logging.getLogger("golfsolve.compile").addFilter(lambda record: compiling.set())
threading.Thread(target=first_call).start()
while not ({moment}):
    time.sleep(0.001)
if (child := os.fork()) == 0:
    signal.alarm(120)
    os._exit(first_call() != [False])
print(os.waitpid(child, 0)[1])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.parametrize("moment", ["'numba' in sys.modules", "compiling.is_set()"])
def test_a_fork_during_another_threads_first_call_gives_a_working_child(moment, tmp_path):
    assert run_python(FORK.format(moment=moment), NUMBA_CACHE_DIR=str(tmp_path)) == "0\n"


def test_with_the_compiler_switched_off_the_error_says_so():
    process = start("classify", "1", env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    _, messages = process.communicate()
    assert process.returncode == 2
    assert "NUMBA_DISABLE_JIT" in messages
    assert "Traceback" not in messages
