"""The compile policy, each time in fresh processes with caches of their own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import golfsolve

from helpers import start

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
    assert sorted(index.name.split(".")[0] for index in tmp_path.rglob("*.nbi")) == ["dealing", "meet"]
    assert "Compiling" not in classify().communicate()[1]
