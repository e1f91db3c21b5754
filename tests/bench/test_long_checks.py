"""The long checks, on a few deals: they resume, and they notice a verdict that differs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="the mock peer is a POSIX script"),
]


def long_check(folder, module, deals, peer_says):
    """Runs a copy of a benchmark, beside a peer that always gives one verdict."""
    shutil.copytree(REPOSITORY / "benchmarks", folder / "benchmarks")
    (folder / "peer").write_text(f"#!/bin/sh\necho '{peer_says}\nTotal number of states checked is 1.'\n")
    (folder / "peer").chmod(0o755)

    def run(*arguments):
        command = [sys.executable, "-m", f"benchmarks.{module}", *arguments, "kept", "--deals", str(deals)]
        environment = os.environ | {"PYTHONPATH": str(REPOSITORY)}
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    return run


def test_the_cross_check_resumes_and_names_a_seed_on_which_routes_differ(tmp_path):
    cross_check = long_check(tmp_path, "cross_check", 100, "Solved!")  # Of seed 0 alone, which can be won.
    assert cross_check("run", "--route", "meet").returncode == 0
    assert "missing or damaged" in cross_check("report").stderr
    resumed = cross_check("run", "--peer", "./peer").stderr
    assert "sweep" in resumed
    assert "meet" not in resumed
    assert cross_check("report").returncode == 0

    (tmp_path / "kept/sweep/golf-standard-any-1-1.txt").write_text("0")
    assert cross_check("report").returncode == 1
    results = json.loads((tmp_path / "benchmarks/results/cross-check.json").read_text())
    assert [result["differing_seeds"] for result in results] == [[1], [], [], [], [], []]


def test_the_variants_report_fails_on_a_verdict_or_a_win_rate_that_differs(tmp_path):
    variants = long_check(tmp_path, "variants", 50, "Unsolved!")  # Of seed 1 alone, which is lost in both.
    assert variants("run").returncode == variants("run", "--peer", "./peer").returncode == 0
    assert variants("report").returncode == 0

    for block in tmp_path.glob("kept/ours/all-in-a-row-*"):
        block.write_text("0")
    assert "all-in-a-row is not the published one" in variants("report").stderr
    (tmp_path / "kept/peer/black-hole-wrap-any-1-1.txt").write_text("1")
    assert "the peer disagrees on black-hole" in variants("report").stderr
