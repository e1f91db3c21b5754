"""The long cross-check, on a few deals: it resumes, and it notices a verdict that differs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the mock peer is a POSIX script")
def test_it_resumes_and_names_a_seed_on_which_routes_differ(tmp_path):
    shutil.copytree(REPOSITORY / "benchmarks", tmp_path / "benchmarks")
    peer = tmp_path / "peer"  # It is asked about seed 0 alone, which can be won.
    peer.write_text("#!/bin/sh\necho 'Solved!\nTotal number of states checked is 1.'\n")
    peer.chmod(0o755)

    def cross_check(*arguments):
        command = [sys.executable, "-m", "benchmarks.cross_check", *arguments, "kept", "--deals", "100"]
        environment = os.environ | {"PYTHONPATH": str(REPOSITORY)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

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
