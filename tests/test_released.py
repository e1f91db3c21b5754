"""What the second release stored opens whole. That release wrote every sample that is read here."""

import shutil

import pytest

import golfsolve

from helpers import run
from keys import DATA

RELEASED = DATA / "released"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_plans_banks_pass():
    assert golfsolve.verify_banks(RELEASED / "plan-banks") == golfsolve.Verification(13, [])


@pytest.mark.slow
def test_a_stopped_bank_build_ends_as_an_unbroken_one(tmp_path):
    folder = shutil.copytree(RELEASED / "stopped-build", tmp_path / "banks")
    result = run("bank", "build", "--out", folder, "--plan", RELEASED / "plan.toml", "--resume")
    assert "Going on from" in result.stderr
    assert contents(folder).keys() == contents(RELEASED / "plan-banks").keys()
    for name in contents(folder):
        new, old = (golfsolve.read_deals(place / name) for place in (folder, RELEASED / "plan-banks"))
        assert [(entry.seed, entry.deal) for entry in new] == [(entry.seed, entry.deal) for entry in old]
    assert golfsolve.verify_banks(folder, rerate=True).faults == []


def test_a_stopped_rate_ends_as_an_unbroken_one(tmp_path):
    for suffix in ("partial", "resume"):
        shutil.copy(RELEASED / f"stopped-ratings.csv.{suffix}", tmp_path / f"out.csv.{suffix}")
    run("rate", "1-140", "-o", tmp_path / "out.csv", "--resume")
    assert contents(tmp_path) == {"out.csv": (RELEASED / "whole-ratings-17.csv").read_bytes()}
