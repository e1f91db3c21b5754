"""That the benchmark reports what it should. How fast anything is belongs in benchmarks/."""

import json
import sys

import pytest

from golfsolve.bench.processes import peak_megabytes

from helpers import run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the mock peer is a POSIX script")

SMALL = ("bench", "--dealer", "pysol", "--deals", 40, "--compared", 2, "--no-processes")


def mock_peer(path, states=197611, winning_starter="2S"):
    """Answers as black-hole-solve does for PySol deals 1 and 2, and notes its arguments."""
    path.write_text(
        f'#!/bin/sh\necho "$@" >> "{path}.log"\nfor board in "$@"; do [ -f "$board" ] || continue\n'
        f'grep -q "Foundations: {winning_starter}" "$board" && echo Solved! || echo Unsolved!\n'
        f'echo "Total number of states checked is {states}."\ndone\n'
    )
    path.chmod(0o755)
    return path


def test_the_baseline_report_as_a_table_and_as_json(tmp_path):
    table = run(*SMALL, "--json", tmp_path / "report.json").stdout
    report = json.loads((tmp_path / "report.json").read_text())
    comparison = report["comparison"]
    assert comparison["name"] in table
    assert report["machine"]["processor"] in table
    assert report["single_solve_ms"]["median"] <= report["single_solve_ms"]["worst"]
    for task, ratio in comparison["ratios"].items():
        assert ratio == pytest.approx(
            comparison["our_deals_a_second"][task] / comparison["deals_a_second"], rel=0.01
        )


def test_the_peer_gets_its_flags_in_order_and_many_boards_at_once(tmp_path):
    peer, sibling = mock_peer(tmp_path / "black-hole-solve"), mock_peer(tmp_path / "multi-bhs-solver")
    output = run(*SMALL, "--peer", peer).stdout
    assert "Every verdict agrees." in output
    assert "Warning" not in output
    last_call = sibling.with_suffix(".log").read_text().splitlines()[-1]
    assert last_call.startswith("--game golf --queens-on-kings ")
    assert last_call.count(".txt") == 2


def test_a_miscompiled_peer_gets_a_warning(tmp_path):
    assert "395,222 states" in run(*SMALL, "--peer", mock_peer(tmp_path / "peer", states=395222)).stdout


def test_a_peer_that_disagrees_or_cannot_run_is_an_error(tmp_path):
    liar = mock_peer(tmp_path / "peer", winning_starter="TH")
    assert "disagree on seeds [1, 2]" in run(*SMALL, "--peer", liar, status=2).stderr
    assert "no `--draw stuck`" in run(*SMALL, "--peer", liar, "--draw", "stuck", status=2).stderr
    assert "not a program" in run(*SMALL, "--peer", tmp_path / "missing", status=2).stderr
    liar.write_text("#!/bin/sh\necho hello\n")
    assert "does not answer as" in run(*SMALL, "--peer", liar, status=2).stderr
    liar.write_text("not a program")
    assert str(liar) in run(*SMALL, "--peer", liar, status=2).stderr


def test_peak_memory_is_the_commands_own():
    assert 5 < peak_megabytes("deal", "1") < peak_megabytes("classify", "1") / 2
